package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// maxPromises fit into the levels above the state.
const maxPromises = 63

// A product is a machine with a symbolic tableau of one case of a formula (Burch, Clarke, McMillan,
// Dill and Hwang, 1990). A bit for each [] and <> promises that it holds from the present position on,
// and a last one promises the other general conjuncts, at the first position.
//
// There is no next-time operator, so on a loop the promises need not change.
type product struct {
	*machine
	ltl.Case[term.Term]
	atoms     map[term.Term]*predicate
	operators []*system.Formula
	// variables holds the promises, then the state.
	variables []bdd.Level
	// The steps in keeping leave the promises as they are. Those in renewing read the new ones from a
	// second set of variables, which renew then copies.
	keeping, renewing edges
	renew             bdd.Relation
	renewed           bdd.Node
}

func promiseLevel(i int) bdd.Level { return bdd.Level(4 * i) }

func renewedLevel(i int) bdd.Level { return promiseLevel(i) + 2 }

// newProduct returns nil if the case has too many operators.
func (m *machine) newProduct(c ltl.Case[term.Term], atoms map[term.Term]*predicate) *product {
	p := &product{machine: m, Case: c, atoms: atoms, operators: ltl.Subformulas(c.General, ltl.Always, ltl.Eventually)}
	opening := len(p.operators)
	if opening > maxPromises {
		return nil
	}
	var renewed []bdd.Level
	p.renew.Holds = m.Var(promiseLevel(opening) + 1).Not()
	for i := range p.operators {
		p.variables, renewed = append(p.variables, promiseLevel(i)), append(renewed, renewedLevel(i))
		p.renew.Holds = m.And(p.renew.Holds, m.Iff(m.Var(promiseLevel(i)+1), m.Var(renewedLevel(i))))
	}
	p.variables = append(p.variables, promiseLevel(opening))
	p.renewed, p.renew.Writes = m.Cube(renewed), m.Cube(slices.Concat(p.variables, renewed))
	p.variables = append(p.variables, m.stateLevels...)

	allowed := m.restrict(edges{bdd.True, m.withStutter(), m.all}, p.each(c.Invariants)...)
	p.keeping = m.restrict(allowed, append(p.kept(p.tableau(promiseLevel)), p.promise(opening).not())...)
	holds := p.tableau(renewedLevel)
	p.renewing = m.restrict(allowed, append(p.kept(holds), m.either(p.promise(opening).not(), holds(ltl.Apply(ltl.And, c.General...))))...)
	return p
}

func (p *product) promise(i int) predicate { return predicate{state: p.Var(promiseLevel(i))} }

// tableau evaluates formulas on a step, given the variables of the promises from the next position on.
func (p *product) tableau(next func(int) bdd.Level) func(*system.Formula) predicate {
	return ltl.Unfold(p.operators, p.algebra(), p.atom, func(i int) predicate { return predicate{state: p.Var(next(i))} })
}

func (p *product) atom(t term.Term) predicate { return *p.atoms[t] }

// each evaluates formulas that are not temporal.
func (p *product) each(formulas []*system.Formula) []predicate {
	predicates := make([]predicate, len(formulas))
	for i, f := range formulas {
		predicates[i] = ltl.EvaluateWith(f, p.algebra(), p.atom, nil)
	}
	return predicates
}

// kept says of each promise that it is kept.
func (p *product) kept(holds func(*system.Formula) predicate) []predicate {
	predicates := make([]predicate, len(p.operators))
	for i, f := range p.operators {
		predicates[i] = p.either(p.promise(i).not(), holds(f))
	}
	return predicates
}

// promising adds to a set of states the promises with the given indexes, and no others.
func (p *product) promising(set bdd.Node, promises ...int) bdd.Node {
	values := bdd.Assignment{}
	for _, i := range promises {
		values[promiseLevel(i)] = true
	}
	return p.And(p.Minterm(p.variables[:len(p.operators)+1], values), set)
}

// start is the initial states of the product.
func (p *product) start() bdd.Node { return p.promising(p.And(p.initial, p.inside), len(p.operators)) }

// step follows all steps of the product.
func (p *product) step(set bdd.Node, d bdd.Direction) bdd.Node {
	if d == bdd.Forward {
		return p.And(p.Image(p.follow(p.And(set, p.renewing.from), p.renewing, d), p.renew, d), p.inside)
	}
	return p.Exists(p.renewed, p.And(p.follow(p.Image(set, p.renew, d), p.renewing, d), p.renewing.from))
}

// reach finds the reachable states of the product, from those of the machine.
func (p *product) reach(reachable *history, firstSlice int64) *history {
	h := &history{stateGraph{p.Manager, p.variables, p.step}, []bdd.Node{p.start()}}
	// Conjuncts of the form <>f can be put off along any path.
	if len(p.Invariants) == 0 && !slices.ContainsFunc(p.General, func(f *system.Formula) bool { return f.Connective != ltl.Eventually }) {
		var promises []int
		for _, f := range p.General {
			promises = append(promises, slices.Index(p.operators, f))
		}
		h.stages = nil
		for _, stage := range reachable.stages {
			h.stages = append(h.stages, p.promising(stage, promises...))
		}
		if len(p.General) == 0 {
			return h
		}
	}
	within, frontier := p.And(reachable.reached(), p.keeping.from), h.reached()
	for region := p.Region(); frontier != bdd.False; region.Collect(append(bdd.Roots(h.stages), &frontier)...) {
		closure, closed := p.And(frontier, within), false
		for slice := firstSlice; !closed; slice *= 2 {
			closure, closed = p.Saturate(closure, within, p.keeping.changing, bdd.Forward, slice)
			h.add(closure)
		}
		frontier = p.And(p.step(p.Or(frontier, closure), bdd.Forward), h.reached().Not())
		h.add(frontier)
	}
	return h
}
