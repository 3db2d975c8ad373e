package lasso

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// A tableau has, at each position, a term for each subformula that implies that it holds from there
// on. Formulas are in negation normal form, so the converse is never needed.
//
// With no next-time operator, a temporal subformula has one value all round the loop: []a holds
// there if a holds everywhere in the loop, and <>a if a holds somewhere in it.
type tableau struct {
	u        *unroll.Unrolling
	roots    []root // until the first position is added
	temporal []*operator
	known    map[*system.Formula]*operator
}

type root struct {
	formula *system.Formula
	wanted  term.Term
}

// An operator is an Always or an Eventually subformula.
type operator struct {
	formula *system.Formula
	// pending stands for the subformula at the position that is added next.
	pending term.Term
	// onLoop says that the operand holds at every position of the loop so far, or at some.
	onLoop term.Term
}

func newTableau(u *unroll.Unrolling) *tableau {
	return &tableau{u: u, known: map[*system.Formula]*operator{}}
}

// want returns a term that implies that the formula holds of the lasso. It comes before any position.
func (t *tableau) want(formula *system.Formula) term.Term {
	t.declare(formula)
	t.roots = append(t.roots, root{formula, t.u.Graph.Var()})
	return t.roots[len(t.roots)-1].wanted
}

func (t *tableau) declare(f *system.Formula) {
	if _, seen := t.known[f]; seen {
		return
	}
	t.known[f] = nil
	for _, arg := range f.Args {
		t.declare(arg)
	}
	if always := f.Connective == system.Always; always || f.Connective == system.Eventually {
		t.known[f] = &operator{formula: f, pending: t.u.Graph.Var(), onLoop: term.Bool(always)}
		t.temporal = append(t.temporal, t.known[f])
	}
}

// advance adds a position, which is in the loop if looped is true.
func (t *tableau) advance(view *unroll.View, looped term.Term) {
	graph, here := t.u.Graph, position{t.u.Graph, view, map[*system.Formula]term.Term{}}
	for _, op := range t.temporal {
		here.values[op.formula] = op.pending
	}
	for _, r := range t.roots {
		t.u.Require(r.wanted, here.value(r.formula))
	}
	t.roots = nil
	for _, op := range t.temporal {
		now, operand, later := op.pending, here.value(op.formula.Args[0]), graph.Var()
		if op.formula.Connective == system.Always {
			t.u.Require(now, graph.And(operand, later))
			op.onLoop = graph.And(op.onLoop, graph.Implies(looped, operand))
		} else {
			t.u.Solver.Assert(now.Not(), operand, later)
			op.onLoop = graph.Or(op.onLoop, graph.And(looped, operand))
		}
		op.pending = later
	}
}

// close makes the condition imply that the loop follows the last position.
func (t *tableau) close(condition term.Term) {
	for _, op := range t.temporal {
		t.u.Solver.Assert(condition.Not(), op.pending.Not(), op.onLoop)
	}
}

// A position holds the terms of the subformulas at one edge of the path.
type position struct {
	graph  *term.Graph
	view   *unroll.View
	values map[*system.Formula]term.Term
}

func (p position) value(f *system.Formula) term.Term {
	if known, ok := p.values[f]; ok {
		return known
	}
	args := make([]term.Term, len(f.Args))
	for i, arg := range f.Args {
		args[i] = p.value(arg)
	}
	switch f.Connective {
	case system.And:
		p.values[f] = p.graph.All(args...)
	case system.Or:
		p.values[f] = p.graph.Any(args...)
	default:
		p.values[f] = p.view.Of(f.Atom)
	}
	return p.values[f]
}
