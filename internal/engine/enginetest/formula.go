package enginetest

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

func apply(connective system.Connective, args ...*system.Formula) *system.Formula {
	return &system.Formula{Connective: connective, Args: args}
}

// liveness is a random formula, with conditions like those of fairness that call for longer loops.
func (b *builder) liveness() *system.Formula {
	conjuncts := []*system.Formula{b.formula(3)}
	for range b.random.IntN(3) {
		conjuncts = append(conjuncts, apply(system.Always, apply(system.Eventually, b.formula(0))))
	}
	if b.oneIn(4) {
		conjuncts = append(conjuncts, apply(system.Eventually, conjuncts[0]))
	}
	return apply(system.And, conjuncts...)
}

func (b *builder) formula(depth int) *system.Formula {
	switch connective := system.Connective(b.random.IntN(5)); {
	case depth == 0 || connective == system.Atom:
		atom := b.literal()
		if v := b.variable(); b.oneIn(3) {
			atom = b.graph.And(b.test(v.Now), b.test(v.Next).Not())
		}
		return &system.Formula{Atom: atom}
	case connective == system.And || connective == system.Or:
		return apply(connective, b.formula(depth-1), b.formula(depth-1))
	default:
		return apply(connective, b.formula(depth-1))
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
	case system.Atom:
		return l.edges[at].Holds(f.Atom)
	case system.And:
		return !slices.ContainsFunc(f.Args, func(arg *system.Formula) bool { return !l.holds(arg, at) })
	case system.Or:
		return slices.ContainsFunc(f.Args, func(arg *system.Formula) bool { return l.holds(arg, at) })
	default:
		decisive := f.Connective == system.Eventually
		for later := min(at, l.loop); later < len(l.edges); later++ {
			if l.holds(f.Args[0], later) == decisive {
				return decisive
			}
		}
		return !decisive
	}
}
