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
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/simulate"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// Name is the engine's name on the board.
const Name = "chain"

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
	u, err := unroll.New(ctx, task)
	if err != nil {
		return unroll.Outcome(ctx, err)
	}
	defer u.Close()
	initial := bmc.NewSearch(u, board, Name)
	if err := initial.Deepen(); err != nil {
		return unroll.Outcome(ctx, err)
	}
	path, state := initial.Path()
	s := newSearch(&chain{u: u, start: &path.Start, end: u.View(state)}, board, postponed)
	for err == nil && len(board.OpenSafety(task)) > 0 {
		err = s.round()
	}
	return unroll.Outcome(ctx, err)
}

type search struct {
	circuit *unroll.Circuit
	board   *engine.Board
	// main is the chain from the initial states.
	main  *chain
	order []int // of the actions in a layer

	simulator *simulate.Simulator
	waypoints *waypointSearch
	// effortScale multiplies the effort of a round, and spent is the effort so far.
	effortScale, spent int
	// exhausted says that the last round ran out of effort.
	exhausted bool
	postponed postponement
}

func newSearch(main *chain, board *engine.Board, postponed postponement) *search {
	s := &search{
		circuit: main.u.Circuit, board: board, main: main,
		simulator: simulate.New(main.u.System), effortScale: 1, postponed: postponed,
	}
	s.waypoints = newWaypointSearch(s)
	s.order = s.waypoints.actionOrder()
	return s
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

func (s *search) horizon() (steps int) {
	for _, goal := range s.openGoals() {
		steps = max(steps, s.board.Entry(goal).Horizon)
	}
	return steps
}

// isDue reports that the postponed goal has waited long enough.
func (s *search) isDue() bool { return s.postponed.goal >= 0 && s.spent >= s.postponed.effort }

// round adds a layer, unless there is one for each step that is wanted, and tries every open goal.
func (s *search) round() error {
	// A larger chain slows the search for prefixes, so one that is already too hard grows only with the effort.
	if s.main.layers < s.horizon() && (!s.exhausted || s.main.u.Graph.Len() < largeChain*s.effortScale) {
		if err := s.addLayer(s.main); err != nil {
			return err
		}
	}
	before := s.spent
	var err error
	if s.exhausted, err = s.attemptAll(); !s.exhausted || err != nil {
		return err
	}
	s.effortScale *= 2
	if !s.circuit.Task.Uses(Waypoints) {
		return nil
	}
	s.waypoints.walkCredit = s.main.u.Graph.Len() * buildingConflicts
	until := s.spent + probeShare*(s.spent-before)
	if s.postponed.goal >= 0 && !s.isDue() {
		until = min(until, s.postponed.effort)
	}
	return s.waypoints.probeUntil(until)
}
