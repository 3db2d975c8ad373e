// Package kinduct proves safety goals out of reach by induction over k steps, for k = 1, 2, ...
// It needs no finite state space.
//
// The method is that of Sheeran, Singh and Stålmarck, "Checking Safety Properties Using Induction
// and a SAT-Solver" (2000), with repeated states ruled out on demand as by Eén and Sörensson (2003).
// The goals are assumed of each other, and so are the simple invariants of guess.go.
//
// It learns nothing from a failed step, so it needs goals that are close to inductive as they stand.
// Its proofs have no invariant to show.
package kinduct

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// Name is the engine's name on the board.
const Name = "kinduct"

// Guesses is the optimisation, for Task.Without, that strengthens the step with guessed invariants.
const Guesses = "guessed-invariants"

// Run is an engine.Engine for safety goals.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	return unroll.Outcome(ctx, run(ctx, task, board))
}

func run(ctx context.Context, task engine.Task, board *engine.Board) error {
	circuit, err := unroll.NewCircuit(ctx, task)
	if err != nil {
		return err
	}
	step := &induction{u: circuit.Unroll(), board: board, avoided: slices.Repeat([]term.Term{term.True}, len(task.Goals))}
	defer step.u.Close()
	if task.Uses(Guesses) {
		if step.facts, err = invariantGuesses(circuit.Unroll()); err != nil {
			return err
		}
	}
	step.enter(step.u.FreeState())

	u := circuit.Unroll()
	defer u.Close()
	for base := bmc.NewSearch(u, board, Name); len(board.OpenSafety(task)) > 0; {
		if err := base.Deepen(); err != nil {
			return err
		}
		if err := step.prove(); err != nil {
			return err
		}
		if err := step.extend(); err != nil {
			return err
		}
	}
	return nil
}

// An induction is a path of k steps from any state.
type induction struct {
	u       *unroll.Unrolling
	board   *engine.Board
	facts   []guess
	states  []unroll.State
	last    *unroll.View
	avoided []term.Term // by goal: no state before the last reaches it, or can fire its triggers
}

func (n *induction) enter(state unroll.State) {
	n.states, n.last = append(n.states, state), n.u.View(state)
	for _, fact := range n.facts {
		n.u.Solver.Assert(fact(n.u.Graph, n.last))
	}
}

func (n *induction) extend() error {
	for goal := range n.avoided {
		n.avoided[goal] = n.u.Graph.And(n.avoided[goal], n.reached(goal).Not())
	}
	next, choice, err := n.u.Step(n.last)
	if err != nil {
		return err
	}
	n.u.Solver.Assert(choice.Selectors...)
	n.enter(next)
	return nil
}

func (n *induction) reached(goal int) term.Term { return n.last.Reaches(n.u.Task.Goals[goal].Safety) }

// prove posts the largest set of goals that are not reached within k steps and, if all avoided in k states,
// are all avoided in the next.
func (n *induction) prove() error {
	var goals []int
	for goal, entry := range n.board.Entries() {
		if n.u.Task.Goals[goal].Lasso == nil && entry.SafeTo >= len(n.states)-1 {
			goals = append(goals, goal)
		}
	}
	for slices.ContainsFunc(goals, func(goal int) bool { return n.board.Entry(goal).Open() }) {
		assumed, reached := term.True, term.False
		for _, goal := range goals {
			assumed, reached = n.u.Graph.And(assumed, n.avoided[goal]), n.u.Graph.Or(reached, n.reached(goal))
		}
		fails, err := n.u.Solver.Satisfiable(assumed, reached)
		if err != nil {
			return err
		}
		if !fails {
			for _, goal := range goals {
				n.board.Prove(goal, nil, Name)
			}
		} else if model := n.u.Solver.Valuation(); !n.forbidRepetition(model) {
			goals = slices.DeleteFunc(goals, func(goal int) bool { return model.Holds(n.reached(goal)) })
		}
	}
	return nil
}

// forbidRepetition reports whether two states are equal in the model, and makes them differ from now on.
// A shortest trace repeats no state.
func (n *induction) forbidRepetition(model term.Valuation) bool {
	seen := map[string]unroll.State{}
	for _, state := range n.states {
		values := make([]int64, len(state))
		for i, t := range state {
			values[i] = model.Of(t)
		}
		key := fmt.Sprint(values)
		if earlier, repeated := seen[key]; repeated {
			n.u.Solver.Assert(differences(n.u.Graph, earlier, state)...)
			return true
		}
		seen[key] = state
	}
	return false
}

func differences(graph *term.Graph, a, b unroll.State) []term.Term {
	differs := make([]term.Term, len(a))
	for i := range a {
		if graph.IsInteger(a[i]) {
			differs[i] = graph.Arithmetic(term.OpEqual, a[i], b[i]).Not()
		} else {
			differs[i] = graph.Xor(a[i], b[i])
		}
	}
	return differs
}
