package enginetest

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// liveness is a random formula, with fairness conditions that call for longer loops.
func (b *builder) liveness() *system.Formula {
	conjuncts := []*system.Formula{b.formula(3)}
	for range b.random.IntN(3) {
		if b.oneIn(2) {
			conjuncts = append(conjuncts, b.fairness())
		} else {
			conjuncts = append(conjuncts, ltl.Apply(ltl.Always, ltl.Apply(ltl.Eventually, b.formula(0))))
		}
	}
	if b.oneIn(4) {
		conjuncts = append(conjuncts, ltl.Apply(ltl.Eventually, conjuncts[0]))
	}
	return ltl.Apply(ltl.And, conjuncts...)
}

// fairness is WF or SF of a change of one variable.
func (b *builder) fairness() *system.Formula {
	v := b.variable()
	enabled := b.test(v.Now)
	taken := b.graph.And(enabled, b.test(v.Next).Not())
	return ltl.Apply(ltl.WeakFair+ltl.Connective(b.random.IntN(2)), ltl.Of(b.graph.And(enabled, b.cube(b.random.IntN(2), b.literal))), ltl.Of(taken))
}

func (b *builder) formula(depth int) *system.Formula {
	switch connective := ltl.Connective(b.random.IntN(int(ltl.StrongFair))); {
	case depth == 0 || connective == ltl.Atom:
		atom := b.literal()
		if v := b.variable(); b.oneIn(3) {
			atom = b.graph.And(b.test(v.Now), b.test(v.Next).Not())
		}
		return ltl.Of(atom)
	case connective == ltl.WeakFair:
		return b.fairness()
	case connective == ltl.And || connective == ltl.Or:
		return ltl.Apply(connective, b.formula(depth-1), b.formula(depth-1))
	default:
		return ltl.Apply(connective, b.formula(depth-1))
	}
}

// A lasso is a path whose last state is followed by the one at index loop.
type lasso struct {
	edges []term.Valuation // from each state to the one after it
	loop  int
}

func edge(sys *system.System, from, to system.State) term.Valuation {
	assignment := map[term.Term]int64{}
	for i, v := range sys.Vars {
		assignment[v.Now], assignment[v.Next] = from[i], to[i]
	}
	return sys.Graph.Valuation(assignment)
}

// holds evaluates the formula from a position on, by its definition.
func (l lasso) holds(f *system.Formula, at int) bool {
	switch f.Connective {
	case ltl.Atom:
		return l.edges[at].Holds(f.Atom)
	case ltl.Not:
		return !l.holds(f.Args[0], at)
	case ltl.And:
		return !slices.ContainsFunc(f.Args, func(arg *system.Formula) bool { return !l.holds(arg, at) })
	case ltl.Or:
		return slices.ContainsFunc(f.Args, func(arg *system.Formula) bool { return l.holds(arg, at) })
	case ltl.Always:
		return !l.comes(f.Args[0], false, at)
	case ltl.Eventually:
		return l.comes(f.Args[0], true, at)
	case ltl.WeakFair:
		return l.comes(f.Args[0], false, l.loop) || l.comes(f.Args[1], true, l.loop)
	default:
		return !l.comes(f.Args[0], true, l.loop) || l.comes(f.Args[1], true, l.loop)
	}
}

// comes reports whether the formula has the value at some position from this one on.
func (l lasso) comes(f *system.Formula, value bool, from int) bool {
	for later := min(from, l.loop); later < len(l.edges); later++ {
		if l.holds(f, later) == value {
			return true
		}
	}
	return false
}
