// Package chain finds deep violations with few copies of the system. One layer offers every action
// in turn, each optional and each seeing the writes of those before it, so a layer holds as many
// steps as happen to be in that order. A trace that is found is then shortened, by dropping
// steps and by bounding the number of actions that are taken.
//
// The idea is the serial step of Ogata, Tsuchiya and Kikuno, "SAT-Based Verification of Safe Petri
// Nets" (2004), and the ∃-step of planning. The encoding is in layer.go.
//
// Its traces are short but not known to be shortest. As a bounded pass it is weak: n layers cover
// every path of n steps, and cost far more than bmc's n steps do.
package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// Name is the engine's name on the board.
const Name = "chain"

// firstBudget is the conflicts that a goal gets in each round, until a round runs out of them.
// Without a budget, a goal that is hard to refute would hide another that is one layer away.
const firstBudget = 5000

// shorteningBudget is the conflicts for one try at a shorter trace. Finding one takes few; showing
// that there is none takes many.
const shorteningBudget = 1500

// Run is an engine.Engine for safety goals.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	circuit, err := unroll.NewCircuit(ctx, task)
	if err != nil {
		return unroll.Outcome(ctx, err)
	}
	u := circuit.Unroll(ctx)
	defer u.Close()
	initial := bmc.NewSearch(u, board, Name)
	if err := initial.Deepen(); err != nil {
		return unroll.Outcome(ctx, err)
	}
	path, state := initial.Path()
	s := search{chain: newChain(u, path.Start, state), board: board, budget: firstBudget}
	for err == nil && len(board.OpenSafety(task)) > 0 {
		err = s.round()
	}
	return unroll.Outcome(ctx, err)
}

type search struct {
	*chain
	board  *engine.Board
	budget int
}

// round adds a layer, unless there is one for each step that is wanted, and tries every open goal.
func (s *search) round() error {
	horizon := 0
	for _, goal := range s.board.OpenSafety(s.u.Task) {
		horizon = max(horizon, s.board.Entry(goal).Horizon)
	}
	if s.layers < horizon {
		if err := s.addLayer(); err != nil {
			return err
		}
	}
	exhausted := false
	for goals := s.board.OpenSafety(s.u.Task); len(goals) > 0; {
		// A goal that has a trace comes first: the board's reader does not wait long for a shorter one.
		at := max(0, slices.IndexFunc(goals, func(goal int) bool { return s.board.Entry(goal).Trace != nil }))
		goal := goals[at]
		goals = slices.Delete(goals, at, at+1)
		switch err := s.attempt(goal); {
		case errors.Is(err, solver.ErrBudget):
			exhausted = true
		case err != nil:
			return err
		}
	}
	if exhausted {
		s.budget *= 2
	}
	return nil
}

func (s *search) attempt(index int) error {
	goal, entry := s.u.Task.Goals[index].Safety, s.board.Entry(index)
	if !entry.Open() {
		return nil
	}
	// Counting steps makes a query harder, so it waits until some trace is known to be too long.
	steps := engine.Unlimited
	if entry.Trace != nil {
		steps = entry.Horizon
	}
	trace, err := s.find(goal, steps, s.budget)
	if trace != nil && len(trace.Steps) > entry.Horizon {
		trace, err = s.find(goal, entry.Horizon, s.budget)
	}
	if err != nil {
		return err
	}
	if trace == nil {
		s.board.MarkSafe(index, min(s.layers, entry.Horizon), Name)
		return nil
	}
	return s.shorten(index, *trace)
}

// shorten posts the shortest trace that the layers readily give. It does not post a goal's first
// trace before that, lest the board's reader settle for it. Later rounds try harder.
func (s *search) shorten(index int, trace system.Trace) error {
	defer func() { s.board.Reach(index, trace, Name) }()
	for len(trace.Steps)-1 > s.board.Entry(index).SafeTo {
		if s.board.Entry(index).Trace != nil {
			s.board.Reach(index, trace, Name)
		}
		shorter, err := s.find(s.u.Task.Goals[index].Safety, len(trace.Steps)-1, shorteningBudget)
		if shorter == nil {
			return err
		}
		trace = *shorter
	}
	return nil
}

// find returns a trace of at most that many steps, or nil if the layers hold none.
func (c *chain) find(goal system.Goal, steps, budget int) (*system.Trace, error) {
	graph := c.u.Graph
	byState, byTrigger := c.end.Of(goal.State), c.end.Fires(goal.Steps)
	reached := graph.Or(graph.And(byState, c.atMost(steps)), graph.And(byTrigger, c.atMost(steps-1)))
	found, err := c.u.Solver.Solve(solver.Query{Assumptions: []term.Term{reached}, Conflicts: budget})
	if !found {
		return nil, err
	}
	model := c.u.Solver.Valuation()
	trace := c.trace(model)
	if !model.Holds(byState) {
		trace.Steps = append(trace.Steps, c.end.Fired(goal.Steps, model))
	}
	trace = unroll.DropSteps(c.u.System, goal, trace)
	return &trace, nil
}
