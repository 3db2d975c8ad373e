// Package ordered searches the states of a model one by one, in the order of TLC with one worker.
//
// It is for the models that can observe the search through TLCGet and TLCSet. So it evaluates every
// formula that has an effect, and at the moment at which TLC does. A trace cannot be replayed apart
// from the search; its steps are the interpreter's own.
package ordered

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Options steer one search.
type Options struct {
	// Host has the registers that the assumptions have set. The search keeps its Progress up to date.
	Host eval.Host
	// Depth is the most steps of a behaviour, or engine.Unlimited.
	Depth    int
	FailFast bool
	// Workers share the properties that have no effects.
	Workers int
	// Merge lets the config's VIEW and SYMMETRY merge states.
	Merge bool
	// Deepen, if set, is told each depth within which all states have been checked.
	Deepen func(depth int)
}

// Finding is what is known about one property.
type Finding struct {
	// Trace is a violation, or nil.
	Trace *behaviour.Trace
	// SafeTo says that there is none within so many steps. It is engine.Unlimited after a proof.
	SafeTo int
}

// Outcome is what a search found, also if it ended in an error.
type Outcome struct {
	// Findings are in the order of the model's properties.
	Findings []Finding
	// Complete says that every state was expanded, and Merged that some state stood for a different one.
	Complete, Merged bool
}

// A node is a state with the step that first reached it.
type node struct {
	state  value.State
	parent *node
	action behaviour.Action
	// id is the node's place in the queue, and depth its number of steps.
	id, depth int
}

type search struct {
	Options
	Outcome
	*replay.Judge
	model   *model.Model
	states  store
	pending batch
	// graph is nil unless there is a liveness property.
	graph *graph
	// ended says that an error, or a violation under FailFast, has ended the search.
	ended bool
	err   error
}

// Search runs until the states or the depth are exhausted, or the spec asks for the end.
func Search(ctx context.Context, m *model.Model, options Options) (Outcome, error) {
	s := &search{Options: options, Judge: replay.NewJudge(ctx, m), model: m}
	s.Print, s.Progress, s.Hoist = options.Host.Print, options.Host.Progress, options.Host.Hoist
	s.Findings = slices.Repeat([]Finding{{SafeTo: -1}}, len(m.Properties))
	if slices.ContainsFunc(m.Properties, func(p model.Property) bool { return p.Kind == model.Liveness }) {
		s.graph = &graph{nonTreeEdges: map[[2]int]nonTreeEdge{}}
	}
	s.startWorkers(ctx)
	if s.err = s.prepareStore(); s.err == nil {
		s.run(ctx)
		s.flush()
	}
	s.Progress.Level, s.Progress.Behaviour = 0, nil
	return s.Outcome, s.err
}

// stopped leaves out the spec's request to exit, which takes effect only between two expansions.
func (s *search) stopped() bool { return s.ended || s.err != nil }

func (s *search) running() bool { return !s.stopped() && !s.Progress.Exit }

func (s *search) run(ctx context.Context) {
	s.Progress.Diameter = 1
	s.expand(nil)
	initial := len(s.states.queue)
	for depth, first := 0, 0; s.running(); depth++ {
		last := len(s.states.queue)
		if first == last || depth == s.Depth {
			if s.flush(); !s.running() {
				return
			}
		}
		if s.Complete = first == last; s.Complete {
			s.markSafe(engine.Unlimited, engine.Unlimited)
			s.findLassos(ctx, initial, engine.Unlimited)
			return
		}
		s.markSafe(depth, depth-1)
		cut := s.expandAll(ctx, s.states.queue[first:last]) && depth == s.Depth
		if cut && s.running() {
			s.markSafe(depth, depth)
		}
		if s.running() && (cut || s.graph.isDue()) {
			s.findLassos(ctx, initial, depth)
		}
		s.ended, first = s.ended || cut, last
	}
}

// expandAll reports whether any of the states has a step.
func (s *search) expandAll(ctx context.Context, level []*node) (moves bool) {
	for _, from := range level {
		if s.fail(ctx.Err()); !s.running() {
			break
		}
		s.Progress.Queue--
		moves = s.expand(from) || moves
	}
	return moves
}

// markSafe records a pass for the safety properties. Deadlock is known one level later than the others.
func (s *search) markSafe(depth, deadlockDepth int) {
	depth, deadlockDepth = min(depth, s.pending.checkedTo()), min(deadlockDepth, s.pending.checkedTo())
	for i, p := range s.model.Properties {
		switch {
		case s.Findings[i].Trace != nil, p.Kind == model.Liveness:
		case p.Kind == model.Deadlock:
			s.Findings[i].SafeTo = deadlockDepth
		default:
			s.Findings[i].SafeTo = depth
		}
	}
	if s.Deepen != nil && depth != engine.Unlimited {
		s.Deepen(depth)
	}
}
