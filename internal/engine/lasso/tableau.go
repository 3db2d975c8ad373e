package lasso

import (
	"github.com/fathom/fathom/internal/circuit/ltl"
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

// want returns a term that implies that the formula holds of the lasso. It comes before any position.
func (t *tableau) want(formula *system.Formula) term.Term {
	formula = ltl.Expand(formula)
	for _, f := range ltl.Subformulas([]*system.Formula{formula}, ltl.Always, ltl.Eventually) {
		t.temporal = append(t.temporal, &operator{formula: f, pending: t.u.Graph.Var(), onLoop: term.Bool(f.Connective == ltl.Always)})
	}
	t.roots = append(t.roots, root{formula, t.u.Graph.Var()})
	return t.roots[len(t.roots)-1].wanted
}

// advance adds a position, which is in the loop if looped is true.
func (t *tableau) advance(view *unroll.View, looped term.Term) {
	graph, here := t.u.Graph, map[*system.Formula]term.Term{}
	for _, op := range t.temporal {
		here[op.formula] = op.pending
	}
	value := func(f *system.Formula) term.Term { return ltl.EvaluateWith(f, ltl.Terms(graph), view.Of, here) }
	for _, r := range t.roots {
		t.u.Require(r.wanted, value(r.formula))
	}
	t.roots = nil
	for _, op := range t.temporal {
		now, operand, later := op.pending, value(op.formula.Args[0]), graph.Var()
		if op.formula.Connective == ltl.Always {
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
