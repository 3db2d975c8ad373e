package ordered

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine/cycle"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// A graph holds the steps of the expanded states, labelled with the values of the atoms.
type graph struct {
	cycle.Graph
	// steps are those of the state that is being expanded, each with the node that stands for its target.
	steps []step
	// nonTreeEdges holds the steps that were not the first to reach their target, by the ids of both ends.
	nonTreeEdges map[[2]int]nonTreeEdge
	// stutters holds the label of each state's step to itself.
	stutters []uint32
	// searched is the number of states at the last search for lassos.
	searched int
}

type step struct{ to, known *node }

type nonTreeEdge struct {
	action behaviour.Action
	// merged says that the step leads to another state than the one that stands for it.
	merged bool
}

func (g *graph) noteStep(to, known *node) {
	if g == nil || to.parent == nil {
		return
	}
	g.steps = append(g.steps, step{to, known})
	if ends := [2]int{to.parent.id, known.id}; known != to {
		g.nonTreeEdges[ends] = nonTreeEdge{to.action, g.nonTreeEdges[ends].merged || !known.state.Equal(to.state)}
	}
}

// isDue reports whether the graph has grown enough for another search, so that all of them take linear time.
func (g *graph) isDue() bool { return g != nil && g.States() >= 4*g.searched }

// addEdges evaluates the atoms when TLC does: after all successors of the state have been queued.
func (s *search) addEdges(from *node) {
	g := s.graph
	if g == nil || !s.running() {
		return
	}
	label := make([]byte, len(s.Atoms))
	var edges []cycle.Edge
	for _, step := range slices.Insert(g.steps, 0, step{from, from}) {
		for i, atom := range s.Atoms {
			if step.to != from && atom.Atom.Level < model.ActionLevel {
				continue
			}
			switch holds, defined := s.holds(atom.Atom, from, step.to); {
			case !defined:
				label[i] = cycle.Undefined
			case holds:
				label[i] = cycle.True
			default:
				label[i] = cycle.False
			}
		}
		edges = append(edges, cycle.Edge{To: uint32(step.known.id), Label: g.Label(label)})
	}
	g.steps, g.stutters = g.steps[:0], append(g.stutters, edges[0].Label)
	g.Add(edges)
}

// findLassos takes a graph that holds every lasso of up to depth steps.
func (s *search) findLassos(ctx context.Context, initial, depth int) {
	s.flush()
	for i, p := range s.model.Properties {
		if p.Kind != model.Liveness || s.Findings[i].Trace != nil || !s.running() {
			continue
		}
		s.graph.Initial, s.graph.searched = initial, s.graph.States()
		if s.err = s.findLasso(ctx, i, depth); errors.Is(s.err, cycle.ErrTooLarge) {
			s.err = &source.Diagnostic{Class: source.Unsupported, Span: p.Span, Message: s.err.Error()}
		}
	}
}

func (s *search) findLasso(ctx context.Context, property, depth int) error {
	p := s.model.Properties[property]
	finder, err := cycle.NewFinder(&s.graph.Graph, replay.Violation(s.model, p), func(int64) error { return ctx.Err() })
	if err != nil {
		return err
	}
	outcome, err := finder.Shortest(s.Depth, depth == s.Depth && !s.Complete)
	s.Findings[property].SafeTo = max(s.Findings[property].SafeTo, min(outcome.SafeTo, depth))
	if outcome.States == nil || err != nil {
		return err
	}
	trace := s.lasso(outcome)
	if trace == nil {
		return &source.Diagnostic{Class: source.Unsupported, Span: p.Span,
			Message: p.Name + " fails on a path through states that the VIEW or the SYMMETRY merges, which may be no behaviour",
			Hint:    "Leave both out of the config."}
	}
	trace.Shortest = s.Findings[property].SafeTo == len(trace.Actions)-1
	s.violate(property, trace)
	return nil
}

// lasso returns nil if one of the steps does not lead to the very state that follows it.
func (s *search) lasso(found cycle.Outcome) *behaviour.Trace {
	trace, last := &behaviour.Trace{Loop: &behaviour.Loop{To: found.Loop}}, len(found.States)-1
	path := append(slices.Clone(found.States), found.States[found.Loop])
	for i, id := range found.States {
		from, to := s.states.queue[id], s.states.queue[path[i+1]]
		taken := s.graph.nonTreeEdges[[2]int{from.id, to.id}]
		switch {
		case to.parent == from:
			taken.action = to.action
		case to == from && i == found.Loop && i == last:
			taken = nonTreeEdge{}
		case taken.merged:
			return nil
		}
		if trace.States = append(trace.States, from.state); i < last {
			trace.Actions = append(trace.Actions, taken.action)
		} else if taken.action.Name != "" {
			trace.Loop.Action = &taken.action
		}
	}
	label := s.graph.Values(s.graph.stutters[path[last]])
	for i, atom := range s.Atoms {
		if atom.Atom.Level < model.ActionLevel {
			trace.Loop.Never = append(trace.Loop.Never, fmt.Sprintf("%s is %t in state %d.", atom.Text, label[i] == cycle.True, last))
		}
	}
	return trace
}
