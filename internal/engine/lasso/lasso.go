// Package lasso searches for an infinite behaviour that satisfies a temporal formula: a path whose
// last state steps back to an earlier one.
//
// The encoding is linear in the depth and in the formula, and incremental, after Biere, Heljanko,
// Junttila, Latvala and Schuppan, "Linear Encodings of Bounded LTL Model Checking" (2006). The loop
// selectors are here and the formula is in tableau.go.
//
// Its lassos are shortest, and it needs no finite state space. It proves nothing, and its cost grows
// exponentially with the depth where many actions interleave.
package lasso

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// Name is the engine's name on the board.
const Name = "lasso"

// Beyond the depth of an engine.Effort, the search ends after that many more steps, at an unrolling
// of that many terms, or at the first query that takes that many conflicts.
const (
	effortSteps     = 64
	effortTerms     = 200_000
	effortConflicts = 5_000
)

// Run is an engine.Engine for liveness goals.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	if len(board.OpenLiveness(task)) == 0 {
		return nil
	}
	u, err := unroll.New(ctx, task)
	if err != nil {
		return unroll.Outcome(ctx, err)
	}
	defer u.Close()
	s := lassoSearch{u: u, board: board}
	err = s.start()
	for err == nil && len(board.OpenLiveness(task)) > 0 {
		err = s.deepen()
	}
	if errors.Is(err, solver.ErrBudget) {
		return nil
	}
	return unroll.Outcome(ctx, err)
}

// A lassoSearch has a path that is one step longer than its lassos: that step closes the loop.
type lassoSearch struct {
	u     *unroll.Unrolling
	board *engine.Board

	path   unroll.Path
	last   unroll.State
	anchor unroll.State // the state at which the loop starts
	starts []term.Term  // by position: the loop starts here
	looped term.Term    // the loop has started

	tableau *tableau
	wanted  map[int]term.Term // by goal: its formula holds of the lasso
}

func (s *lassoSearch) start() (err error) {
	if s.last, s.path.Start, err = s.u.Start(s.u.View(nil)); err != nil {
		return err
	}
	s.u.Solver.Assert(s.path.Start.Selectors...)
	s.anchor, s.tableau, s.wanted = s.u.FreeState(), &tableau{u: s.u}, map[int]term.Term{}
	for _, goal := range s.board.OpenLiveness(s.u.Task) {
		s.wanted[goal] = s.tableau.want(s.u.Task.Goals[goal].Lasso)
	}
	return nil
}

func (s *lassoSearch) deepen() error {
	steps := len(s.path.Steps)
	conflicts := 0
	if effort := s.u.Task.Effort; effort != nil && steps > effort.Depth {
		if conflicts = effortConflicts; steps > effort.Depth+effortSteps || s.u.Graph.Len() > effortTerms {
			return solver.ErrBudget
		}
	}
	if err := s.extend(); err != nil {
		return err
	}
	closed := s.u.Graph.Var()
	s.u.Solver.Assert(closed.Not(), s.looped)
	s.equate(closed, s.last, s.anchor)
	s.tableau.close(closed)
	for _, goal := range s.board.OpenLiveness(s.u.Task) {
		if !s.board.Entry(goal).Wants(steps) {
			continue
		}
		switch found, err := s.u.Solver.Solve(solver.Query{Assumptions: []term.Term{closed, s.wanted[goal]}, Conflicts: conflicts}); {
		case err != nil:
			return err
		case found:
			model := s.u.Solver.Valuation()
			s.board.Reach(goal, s.path.Trace(model).Closed(slices.IndexFunc(s.starts, model.Holds)), Name)
		default:
			s.board.MarkSafe(goal, steps, Name)
		}
	}
	s.u.Solver.Assert(closed.Not())
	return nil
}

// extend makes the last state a position of the lasso, with a step out of it that may stutter.
func (s *lassoSearch) extend() error {
	graph, view := s.u.Graph, s.u.View(s.last)
	s.u.Require(term.True, view.Of(s.u.System.Constraint))
	next, choice, err := s.u.Step(view)
	if err != nil {
		return err
	}
	starts := graph.Var()
	s.equate(starts, s.last, s.anchor)
	s.u.Solver.Assert(starts.Not(), s.looped.Not())
	s.starts, s.looped = append(s.starts, starts), graph.Or(s.looped, starts)

	view.Next = next
	s.tableau.advance(view, s.looped)
	s.path.Steps, s.last = append(s.path.Steps, choice), next
	return nil
}

func (s *lassoSearch) equate(condition term.Term, a, b unroll.State) {
	for i := range a {
		s.u.Equate(condition, a[i], b[i])
	}
}
