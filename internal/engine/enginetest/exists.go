package enginetest

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// HasLasso decides whether a lasso of any length satisfies the formula.
//
// On a loop each [] and <> has one value throughout. So it tries every such valuation, keeps the
// components of the graph that bear it out, and computes from there backwards what is true on each path.
func (o *Oracle) HasLasso(formula *system.Formula) bool {
	d := decision{Oracle: o, formula: writeOut(formula)}
	d.operators = ltl.Subformulas([]*system.Formula{d.formula}, ltl.Always, ltl.Eventually)
	for from, targets := range o.successors {
		for _, to := range targets {
			if o.constrained([]system.State{o.States[from], o.States[to]}) {
				d.steps = append(d.steps, step{from, to, edge(o.system, o.States[from], o.States[to])})
			}
		}
	}
	return d.guess(0, 0, d.steps)
}

// writeOut replaces fairness by its definition.
func writeOut(f *system.Formula) *system.Formula {
	recurs := func(f *system.Formula) *system.Formula { return ltl.Apply(ltl.Always, ltl.Apply(ltl.Eventually, f)) }
	switch f.Connective {
	case ltl.WeakFair:
		return ltl.Apply(ltl.Or, recurs(ltl.Apply(ltl.Not, f.Args[0])), recurs(f.Args[1]))
	case ltl.StrongFair:
		return ltl.Apply(ltl.Or, ltl.Apply(ltl.Not, recurs(f.Args[0])), recurs(f.Args[1]))
	default:
		written := &system.Formula{Connective: f.Connective, Atom: f.Atom}
		for _, arg := range f.Args {
			written.Args = append(written.Args, writeOut(arg))
		}
		return written
	}
}

type step struct {
	from, to int
	atoms    term.Valuation
}

// truths has a bit for each operator.
type truths uint64

type decision struct {
	*Oracle
	formula   *system.Formula
	operators []*system.Formula // inner ones first
	steps     []step
}

// holds evaluates a formula on a step, given the values of the operators at the same position.
func (d *decision) holds(f *system.Formula, s step, now truths) bool {
	booleans := ltl.Algebra[bool]{True: true, Not: func(a bool) bool { return !a }, And: func(a, b bool) bool { return a && b }}
	return ltl.Evaluate(f, booleans, func(leaf *system.Formula) bool {
		if leaf.Connective == ltl.Atom {
			return s.atoms.Holds(leaf.Atom)
		}
		return now>>slices.Index(d.operators, leaf)&1 == 1
	})
}

// decides reports whether a step alone makes an Always false, or an Eventually true.
func (d *decision) decides(operator int, s step, now truths) bool {
	f := d.operators[operator]
	return d.holds(f.Args[0], s, now) == (f.Connective == ltl.Eventually)
}

// isDecided reports whether an operator has the value that a single step can give it.
func (d *decision) isDecided(operator int, now truths) bool {
	return (now>>operator&1 == 1) == (d.operators[operator].Connective == ltl.Eventually)
}

// guess tries the values of the operators from one on, in each component of the steps that agrees with the earlier ones.
func (d *decision) guess(operator int, values truths, steps []step) bool {
	return slices.ContainsFunc(components(steps, len(d.States)), func(component []step) bool {
		for i := range operator {
			if d.isDecided(i, values) && !slices.ContainsFunc(component, func(s step) bool { return d.decides(i, s, values) }) {
				return false
			}
		}
		if operator == len(d.operators) {
			return d.leadsBack(component[0].from, values)
		}
		return slices.ContainsFunc([]truths{values, values | 1<<operator}, func(values truths) bool {
			return d.guess(operator+1, values, slices.DeleteFunc(slices.Clone(component), func(s step) bool {
				return !d.isDecided(operator, values) && d.decides(operator, s, values)
			}))
		})
	})
}

// leadsBack reports whether the formula holds at the start of some path to a state, from which on the operators have these values.
func (d *decision) leadsBack(state int, values truths) bool {
	type position struct {
		state  int
		values truths
	}
	seen := map[position]bool{}
	for queue := []position{{state, values}}; len(queue) > 0; queue = queue[1:] {
		for _, s := range d.steps {
			if s.to != queue[0].state {
				continue
			}
			before := position{s.from, queue[0].values}
			for i := range d.operators {
				if d.decides(i, s, before.values) && !d.isDecided(i, before.values) {
					before.values ^= 1 << i
				}
			}
			if d.Depths[s.from] == 0 && d.holds(d.formula, s, before.values) {
				return true
			}
			if !seen[before] {
				seen[before], queue = true, append(queue, before)
			}
		}
	}
	return false
}

// components groups the steps that lie on a loop by their strongly connected component.
func components(steps []step, states int) [][]step {
	leadsTo := make([][]bool, states)
	reach := func(from int) []bool {
		if leadsTo[from] == nil {
			leadsTo[from] = make([]bool, states)
			leadsTo[from][from] = true
			for grew := true; grew; {
				grew = false
				for _, s := range steps {
					if leadsTo[from][s.from] && !leadsTo[from][s.to] {
						leadsTo[from][s.to], grew = true, true
					}
				}
			}
		}
		return leadsTo[from]
	}
	var groups [][]step
	for _, s := range steps {
		if !reach(s.to)[s.from] {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []step) bool { return reach(g[0].from)[s.from] && reach(s.from)[g[0].from] }); i >= 0 {
			groups[i] = append(groups[i], s)
		} else {
			groups = append(groups, []step{s})
		}
	}
	return groups
}
