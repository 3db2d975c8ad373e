// Package chain finds deep violations with few copies of the system. One layer offers every action
// in turn, each optional and each seeing the writes of those before it, so a layer holds as many
// steps as happen to be in that order. A trace that is found is then shortened, by dropping
// steps and by bounding the number of actions that are taken.
//
// The idea is the serial step of Ogata, Tsuchiya and Kikuno, "SAT-Based Verification of Safe Petri
// Nets" (2004), and the ∃-step of planning. The encoding is in layer.go.
//
// Where the chain from the initial states is too hard, short ones go on from deep states: see waypoint.go.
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

// Effort is counted in conflicts times terms, since a conflict takes time in proportion to the size of the chain.
const (
	// firstEffort is what a goal gets in each round, until a round runs out of it. Without a limit,
	// a goal that is hard to refute would hide another that is one layer away.
	firstEffort     = 100_000_000
	fewestConflicts = 300
	// probeShare is the effort for probes, as a multiple of that for a round of the main chain.
	probeShare = 3
	// answeredConflicts is what a query counts as that needs less than its budget, and buildingConflicts what a new term does.
	answeredConflicts = 30
	buildingConflicts = 300
	// firstConflicts caps the first effort on a small chain.
	firstConflicts = 5000
	// shorteningConflicts is the budget for one try at a shorter trace. Finding one takes few; showing
	// that there is none takes many.
	shorteningConflicts = 1500
)

// Run is an engine.Engine for safety goals.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	return run(ctx, task, board, postponement{goal: -1})
}

// Postponing is Run with one goal, such as the overflow of a layout, that waits until the others have been
// searched to their horizons, or with this much effort for each term of the system.
func Postponing(goal, effort int) engine.Engine {
	return func(ctx context.Context, task engine.Task, board *engine.Board) error {
		return run(ctx, task, board, postponement{goal, effort * task.System.Graph.Len()})
	}
}

type postponement struct{ goal, effort int }

func run(ctx context.Context, task engine.Task, board *engine.Board, postponed postponement) error {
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
	s := search{
		ctx: ctx, circuit: circuit, board: board, main: &chain{u: u, start: &path.Start, end: u.View(state)},
		simulator: newSimulator(task.System), patience: 1, postponed: postponed,
	}
	for i := range task.System.Actions {
		s.order = append(s.order, i)
	}
	s.scout = newScout(&s)
	for err == nil && len(board.OpenSafety(task)) > 0 {
		err = s.round()
	}
	return unroll.Outcome(ctx, err)
}

type search struct {
	ctx     context.Context
	circuit *unroll.Circuit
	board   *engine.Board
	// main is the chain from the initial states.
	main  *chain
	order []int // of the actions in a layer

	simulator *simulator
	scout     *scout
	// patience multiplies the effort of a round, and spent is the effort so far.
	patience, spent int
	postponed       postponement
}

// openGoals puts first a goal that has a trace: the board's reader does not wait long for a shorter one.
func (s *search) openGoals() []int {
	goals := s.board.OpenSafety(s.circuit.Task)
	if at := slices.IndexFunc(goals, func(goal int) bool { return s.board.Entry(goal).Trace != nil }); at > 0 {
		goals[0], goals[at] = goals[at], goals[0]
	}
	if len(goals) > 1 || len(goals) == 1 && goals[0] != s.postponed.goal {
		return slices.DeleteFunc(goals, func(goal int) bool { return goal == s.postponed.goal })
	}
	return goals
}

// isDue reports that the postponed goal has waited long enough.
func (s *search) isDue() bool { return s.postponed.goal >= 0 && s.spent >= s.postponed.effort }

// round adds a layer, unless there is one for each step that is wanted, and tries every open goal.
func (s *search) round() error {
	horizon := 0
	for _, goal := range s.openGoals() {
		horizon = max(horizon, s.board.Entry(goal).Horizon)
	}
	if s.main.layers < horizon {
		if err := s.addLayer(s.main); err != nil {
			return err
		}
	}
	before, exhausted := s.spent, false
	effort := s.patience * min(firstEffort, firstConflicts*s.main.u.Graph.Len())
	goals := s.openGoals()
	if s.isDue() && !slices.Contains(goals, s.postponed.goal) {
		goals = slices.Insert(goals, 0, s.postponed.goal)
	}
	for _, goal := range goals {
		switch err := s.attempt(s.main, goal, effort); {
		case errors.Is(err, solver.ErrBudget):
			exhausted = true
		case err != nil:
			return err
		}
	}
	if !exhausted {
		return nil
	}
	s.patience *= 2
	if !s.circuit.Task.Uses(Waypoints) {
		return nil
	}
	until := s.spent + probeShare*(s.spent-before)
	if s.postponed.goal >= 0 && !s.isDue() {
		until = min(until, s.postponed.effort)
	}
	return s.scout.work(until)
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
	case c == s.main:
		s.board.MarkSafe(index, min(c.layers, entry.Horizon), Name)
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
	trace, _ = s.simulator.dropSteps(trace, s.simulator.reaching(goal))
	return &trace, nil
}

func (s *search) solve(c *chain, effort int, assumptions ...term.Term) (bool, error) {
	size := c.u.Graph.Len()
	conflicts := max(effort/size, fewestConflicts)
	found, err := c.u.Solver.Solve(solver.Query{Assumptions: assumptions, Conflicts: conflicts})
	if err == nil {
		conflicts = answeredConflicts
	}
	s.spent += conflicts * size
	return found, err
}
