// Package bmc is bounded model checking: it unrolls the system one step at a time in one incremental
// solver, and asks at each depth whether a goal is reached.
//
// The method is that of Biere, Cimatti, Clarke and Zhu, "Symbolic Model Checking without BDDs"
// (1999), made incremental as by Eén and Sörensson (2003). A step is encoded as in planning, with
// one selector for each action and frame axioms; see unroll.Unrolling.Step.
//
// Its traces are shortest, and it needs no finite state space. Its cost grows exponentially with the
// depth where many actions interleave, and it proves a goal only if every path plainly ends.
package bmc

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// Name is the engine's name on the board.
const Name = "bmc"

// Run is an engine.Engine for safety goals.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	u, err := unroll.New(ctx, task)
	if err != nil {
		return unroll.Outcome(ctx, err)
	}
	defer u.Close()
	search := NewSearch(u, board, Name)
	for err == nil && len(board.OpenSafety(task)) > 0 {
		err = search.Deepen()
	}
	return unroll.Outcome(ctx, err)
}

// Search is a bounded search that other engines can use for their base case.
type Search struct {
	u     *unroll.Unrolling
	board *engine.Board
	name  string

	depth int  // the one that is settled next
	ended bool // no path is as long as this one
	path  unroll.Path
	last  *unroll.View // of the state at the end of the path
}

// NewSearch takes over an empty unrolling, and posts under the given name.
func NewSearch(u *unroll.Unrolling, board *engine.Board, name string) *Search {
	return &Search{u: u, board: board, name: name, last: u.View(nil)}
}

// Path returns the path to the depth that was settled last, and the state at its end.
func (s *Search) Path() (unroll.Path, unroll.State) { return s.path, s.last.Now }

// Deepen settles the next depth, from 0 on, for every safety goal that wants it.
func (s *Search) Deepen() error {
	// Triggers come first: they do not need the step to be possible.
	if err := s.exclude(s.byTrigger); err != nil {
		return err
	}
	if err := s.extend(); err != nil {
		return err
	}
	if err := s.exclude(s.byState); err != nil {
		return err
	}
	for _, goal := range s.wanted() {
		s.board.MarkSafe(goal, s.depth, s.name)
	}
	if s.ended {
		for _, goal := range s.board.OpenSafety(s.u.Task) {
			s.board.Prove(goal, nil, s.name)
		}
	}
	s.depth++
	return nil
}

func (s *Search) wanted() []int {
	return slices.DeleteFunc(s.board.OpenSafety(s.u.Task), func(goal int) bool { return !s.board.Entry(goal).Wants(s.depth) })
}

func (s *Search) extend() error {
	advance := s.u.Step
	if s.depth == 0 {
		advance = s.u.Start
	}
	state, choice, err := advance(s.last)
	if err != nil {
		return err
	}
	s.u.Solver.Assert(choice.Selectors...)
	s.ended = !slices.ContainsFunc(choice.Selectors, func(t term.Term) bool { return t != term.False })
	if s.depth == 0 {
		s.path.Start = choice
	} else {
		s.path.Steps = append(s.path.Steps, choice)
	}
	s.last = s.u.View(state)
	return nil
}

// A hit is one way to reach a goal at the current depth.
type hit struct {
	when  term.Term
	trace func(term.Valuation) system.Trace
}

func (s *Search) byState(goal system.Goal) hit { return hit{s.last.Of(goal.State), s.path.Trace} }

func (s *Search) byTrigger(goal system.Goal) hit {
	if s.depth == 0 {
		return hit{s.last.Fires(goal.Starts), func(model term.Valuation) system.Trace {
			return system.Trace{Start: s.last.Fired(goal.Starts, model)}
		}}
	}
	return hit{s.last.Fires(goal.Steps), func(model term.Valuation) system.Trace {
		trace := s.path.Trace(model)
		trace.Steps = append(trace.Steps, s.last.Fired(goal.Steps, model))
		return trace
	}}
}

// exclude posts a trace for each wanted goal that can be hit in this way.
func (s *Search) exclude(way func(system.Goal) hit) error {
	for _, goal := range s.wanted() {
		h := way(s.u.Task.Goals[goal].Safety)
		if h.when == term.False {
			continue
		}
		reached, err := s.u.Solver.Satisfiable(h.when)
		switch {
		case err != nil:
			return err
		case reached:
			s.board.Reach(goal, h.trace(s.u.Solver.Valuation()), s.name)
		default:
			s.u.Solver.Assert(h.when.Not())
		}
	}
	return nil
}
