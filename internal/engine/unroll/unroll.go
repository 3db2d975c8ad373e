// Package unroll copies a transition system into a solver, state by state, for the engines that
// ask a solver about paths.
//
// The copies live in a graph of their own, so whatever is constant in a state folds away: near the
// initial states most actions cost nothing.
package unroll

import (
	"context"
	"errors"
	"fmt"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/solver"
)

const (
	// bytesPerTerm is a generous guess at what a term costs in the graph and the solver together.
	bytesPerTerm = 600
	// memoryShare is the fraction of the memory limit that one unrolling may take.
	memoryShare = 4
	// maxConjuncts bounds the splitting of one term, whose shared parts could be listed exponentially often.
	maxConjuncts = 32
)

// Unrolling is a solver with the graph of its terms. It serves one goroutine, and must be closed.
type Unrolling struct {
	*Circuit
	Graph  *term.Graph
	Solver *solver.Solver
}

// New is NewCircuit followed by Unroll.
func New(ctx context.Context, task engine.Task) (*Unrolling, error) {
	circuit, err := NewCircuit(ctx, task)
	if err != nil {
		return nil, err
	}
	return circuit.Unroll(), nil
}

// Unroll returns an unrolling that holds no state yet.
func (c *Circuit) Unroll() *Unrolling {
	graph := term.NewGraph()
	if c.integers {
		graph.IntVar() // has the solver choose a back end for integers
	}
	return &Unrolling{c, graph, solver.New(c.ctx, graph, solver.Options{Backend: c.Task.Solver, Pause: c.Task.Pause})}
}

// Close frees the solver.
func (u *Unrolling) Close() { u.Solver.Close() }

// Yield is to be called between pieces of building. It returns an error if the engine has to stop.
func (u *Unrolling) Yield() error {
	if limit := u.Task.MaxMemory; limit > 0 && int64(u.Graph.Len())*bytesPerTerm > limit/memoryShare {
		return engine.ErrGaveUpAtMemory
	}
	return u.Task.Poll(u.ctx)
}

// Outcome is what an engine returns after its search has ended with err.
func Outcome(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return nil
	case errors.Is(err, solver.ErrUnknown):
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, err)
	}
	return err
}

// State holds a term of the Unrolling for each of System.Vars.
type State []term.Term

// FreeState returns a state of new variables, of which only the one-hot groups are constrained.
func (u *Unrolling) FreeState() State {
	state := make(State, len(u.System.Vars))
	for i, v := range u.System.Vars {
		state[i] = u.freeLike(v.Now)
	}
	for _, group := range u.System.OneHot {
		u.exactlyOne(state, group)
	}
	return state
}

func (u *Unrolling) freeLike(variable term.Term) term.Term {
	if u.System.Graph.IsInteger(variable) {
		return u.Graph.IntVar()
	}
	return u.Graph.Var()
}

func (u *Unrolling) exactlyOne(state State, group []int) {
	var members []term.Term
	for _, i := range group {
		if state[i] != term.False {
			members = append(members, state[i])
		}
	}
	u.Solver.Assert(members...)
	u.Solver.AtMostOne(members...)
}

// Equate makes the condition imply that two terms, both Boolean or both integer, are equal.
func (u *Unrolling) Equate(condition, a, b term.Term) {
	switch {
	case a == b:
	case u.Graph.IsInteger(a):
		u.Solver.Assert(condition.Not(), u.Graph.Arithmetic(term.OpEqual, a, b))
	default:
		u.Solver.Assert(condition.Not(), a.Not(), b)
		u.Solver.Assert(condition.Not(), a, b.Not())
	}
}

// Require makes the condition imply t. The outer conjuncts of t need no gate for that.
func (u *Unrolling) Require(condition, t term.Term) {
	for _, conjunct := range conjuncts(u.Graph, t) {
		u.Solver.Assert(condition.Not(), conjunct)
	}
}

func conjuncts(graph *term.Graph, t term.Term) []term.Term {
	list := []term.Term{t}
	for i := 0; i < len(list) && len(list) < maxConjuncts; {
		if n := graph.Node(list[i]); n.Op == term.OpAnd && !list[i].Negated() {
			list[i] = n.A
			list = append(list, n.B)
		} else {
			i++
		}
	}
	return list
}

// Path is a start and the steps after it.
type Path struct {
	Start Choice
	Steps []Choice
}

// Trace reads the path from a model.
func (p Path) Trace(model term.Valuation) system.Trace {
	trace := system.Trace{Start: p.Start.Move(model)}
	for _, step := range p.Steps {
		trace.Steps = append(trace.Steps, step.Move(model))
	}
	return trace
}
