package chain

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/solver"
)

// attemptAll tries the goals on the main chain, and reports whether one was too hard.
func (s *search) attemptAll() (exhausted bool, err error) {
	note := func(outcome error) {
		exhausted, err = exhausted || errors.Is(outcome, solver.ErrBudget), ignoreBudget(outcome)
	}
	size, goals := s.main.u.Graph.Len(), s.openGoals()
	effort := s.effortScale * min(firstEffort, firstConflicts*size)
	if s.isDue() && !slices.Contains(goals, s.postponed.goal) {
		note(s.attempt(s.main, s.postponed.goal, effort))
	}
	if size > largeChain && err == nil && !slices.ContainsFunc(goals, func(goal int) bool { return s.board.Entry(goal).Trace != nil }) {
		note(s.attemptAny(s.main, goals, effort))
		return exhausted, err
	}
	for i := 0; i < len(goals) && err == nil; i++ {
		note(s.attempt(s.main, goals[i], effort))
	}
	return exhausted, err
}

// attemptAny asks about the goals at once, which is cheaper as long as none is reached.
func (s *search) attemptAny(c *chain, goals []int, effort int) error {
	reached := make([]term.Term, len(goals))
	for i, index := range goals {
		reached[i] = c.end.Reaches(s.circuit.Task.Goals[index].Safety)
	}
	found, err := s.solve(c, effort, c.u.Graph.Any(reached...))
	if err != nil {
		return err
	}
	if !found {
		for _, index := range goals {
			s.markSafe(c, index)
		}
		return nil
	}
	first := slices.IndexFunc(reached, c.u.Solver.Valuation().Holds)
	for i := 0; i < len(goals) && err == nil; i++ {
		err = s.attempt(c, goals[(first+i)%len(goals)], effort)
	}
	return err
}

// markSafe follows a query that found no trace. Only the main chain covers all paths of as many steps as it has layers.
func (s *search) markSafe(c *chain, index int) {
	if c == s.main {
		s.board.MarkSafe(index, min(c.layers, s.board.Entry(index).Horizon), Name)
	}
}

func (s *search) addLayer(c *chain) error {
	before := c.u.Graph.Len()
	err := c.addLayer(s.order)
	s.spent += buildingConflicts * (c.u.Graph.Len() - before)
	return err
}

func (s *search) attempt(c *chain, index, effort int) error {
	goal, entry := s.circuit.Task.Goals[index].Safety, s.board.Entry(index)
	if !entry.Open() {
		return nil
	}
	// Counting steps makes a query harder, so it waits until some trace is known to be too long.
	steps := engine.Unlimited
	if entry.Trace != nil {
		steps = entry.Horizon
	}
	trace, err := s.find(c, goal, steps, effort)
	if trace != nil && len(trace.Steps) > entry.Horizon {
		trace, err = s.find(c, goal, entry.Horizon, effort)
	}
	switch {
	case err != nil:
		return err
	case trace != nil && index == s.postponed.goal:
		s.board.Reach(index, *trace, Name)
	case trace != nil:
		return s.shorten(c, index, *trace)
	default:
		s.markSafe(c, index)
	}
	return nil
}

// shorten posts the shortest trace that the layers readily give. It does not post a goal's first
// trace before that, lest the board's reader settle for it. Later rounds try harder.
func (s *search) shorten(c *chain, index int, trace system.Trace) error {
	defer func() { s.board.Reach(index, trace, Name) }()
	for len(trace.Steps)-1 > s.board.Entry(index).SafeTo {
		if s.board.Entry(index).Trace != nil {
			s.board.Reach(index, trace, Name)
		}
		shorter, err := s.find(c, s.circuit.Task.Goals[index].Safety, len(trace.Steps)-1, min(probeEffort, shorteningConflicts*c.u.Graph.Len()))
		if shorter == nil {
			return err
		}
		trace = *shorter
	}
	return nil
}

// find returns a trace of at most that many steps, or nil if the layers hold none.
func (s *search) find(c *chain, goal system.Goal, steps, effort int) (*system.Trace, error) {
	graph := c.u.Graph
	byState, byTrigger := c.end.Of(goal.State), c.end.Fires(goal.Steps)
	if found, err := s.solve(c, effort, graph.Or(graph.And(byState, c.atMost(steps)), graph.And(byTrigger, c.atMost(steps-1)))); !found {
		return nil, err
	}
	model := c.u.Solver.Valuation()
	trace := c.trace(model)
	if !model.Holds(byState) {
		trace.Steps = append(trace.Steps, c.end.Fired(goal.Steps, model))
	}
	trace = s.simulator.Shorten(trace, goal)
	return &trace, nil
}

func (s *search) solve(c *chain, effort int, assumptions ...term.Term) (bool, error) {
	size := c.u.Graph.Len()
	conflicts := max(effort/size, minConflicts)
	found, err := c.u.Solver.Solve(solver.Query{Assumptions: assumptions, Conflicts: conflicts})
	if err == nil {
		conflicts = answeredConflicts
	}
	s.spent += conflicts * size
	return found, err
}
