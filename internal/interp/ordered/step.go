package ordered

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// at makes a node the current one for TLCGet("level") and Trace. Nil stands before the initial states.
func (s *search) at(n *node) {
	s.Progress.Level, s.Progress.Behaviour = 0, func() []value.State { return n.trace().States }
	if n != nil {
		s.Progress.Level = n.depth + 1
	}
}

func (n *node) trace() *behaviour.Trace {
	trace := &behaviour.Trace{Shortest: true}
	for ; n != nil; n = n.parent {
		if trace.States = append(trace.States, n.state); n.parent != nil {
			trace.Actions = append(trace.Actions, n.action)
		}
	}
	slices.Reverse(trace.States)
	slices.Reverse(trace.Actions)
	return trace
}

// expand follows Next from a state, or Init from nil, and reports whether that has a branch.
func (s *search) expand(from *node) (moves bool) {
	follow := func(step eval.Step) bool {
		moves = true
		s.follow(from, step)
		s.at(from)
		return !s.stopped()
	}
	if s.at(from); from == nil {
		s.fail(s.Initial(s.model.Init, follow))
		return moves
	}
	err := s.Successors(s.model.Next, from.state, follow)
	if s.fail(err); !moves && err == nil && s.isOpen(model.Deadlock) {
		s.violateKind(model.Deadlock, from.trace())
	}
	s.addEdges(from)
	return moves
}

// follow deals with one branch. One beyond the depth gives no violation, but it can close a loop, and it counts.
func (s *search) follow(from *node, step eval.Step) {
	if step.Error != nil {
		if trace := from.trace(); from == nil || from.depth < s.Depth {
			if trace.Error = step.Error; from != nil {
				trace.Actions = append(trace.Actions, step.Action())
			}
			s.violateKind(model.Error, trace)
		}
		return
	}
	to := &node{state: slices.Clone(step.State), parent: from}
	if s.Progress.Generated++; from == nil {
		s.Progress.Initial++
	} else {
		to.action, to.depth = step.Action(), from.depth+1
	}
	inside := s.isInside(to)
	known := s.admit(to, inside)
	s.checkProperties(to, known == nil || known == to)
	if known == to && from != nil {
		s.Progress.Queue++
	}
}

// isInside applies the constraints. TLC evaluates each _POSSIBLE after those of its level.
func (s *search) isInside(to *node) bool {
	if !s.satisfies(to, to, s.model.Constraints) {
		return false
	}
	s.countPossible(to, to)
	if to.parent == nil {
		return true
	}
	if !s.satisfies(to.parent, to, s.model.ActionConstraints) {
		return false
	}
	s.countPossible(to.parent, to)
	return true
}

// countPossible evaluates the state predicates if at is to, and otherwise the actions.
func (s *search) countPossible(at, to *node) {
	for _, formula := range s.model.Spec.Possible {
		if (formula.Expr.Level == model.ActionLevel) == (at != to) {
			holds, _ := s.holds(formula.Expr, at, to)
			s.CountPossible(formula.Name, holds)
		}
	}
}

// admit returns the node that stands for a state in the model: to itself if it is new.
func (s *search) admit(to *node, inside bool) *node {
	if !inside {
		return nil
	}
	s.at(to)
	key, err := s.identity(to.state)
	if s.handleError(to, err); err != nil {
		return nil
	}
	known := s.states.find(key)
	if known == nil {
		known = s.states.add(key, to)
		s.Progress.Distinct, s.Progress.Diameter = len(s.states.queue), to.depth+1
		// TLC queues an initial state before it checks it, and any other state afterwards.
		if to.parent == nil {
			s.Progress.Queue++
		}
	}
	s.Merged = s.Merged || !known.state.Equal(to.state)
	s.graph.noteStep(to, known)
	return known
}

// holds evaluates a formula at a node, which is to or the one before it. One without a value ends the search.
func (s *search) holds(e *model.Expr, at, to *node) (holds, defined bool) {
	s.at(at)
	holds, err := s.Holds(e, at.state, to.state)
	s.handleError(to, err)
	return holds, err == nil
}

func (s *search) handleError(to *node, err error) {
	if fault := replay.Fault(err); fault == nil {
		s.fail(err)
	} else if to.depth <= s.Depth {
		trace := to.trace()
		trace.Error = fault
		s.violateKind(model.Error, trace)
	}
}

func (s *search) satisfies(at, to *node, constraints []model.Named) bool {
	return !slices.ContainsFunc(constraints, func(constraint model.Named) bool {
		holds, _ := s.holds(constraint.Expr, at, to)
		return !holds
	})
}

func (s *search) checkProperties(to *node, unseen bool) {
	for i, p := range s.model.Properties {
		if unseen {
			s.check(check{property: i, formula: p.Always, at: to, to: to})
		}
	}
	for i, p := range s.model.Properties {
		switch {
		case replay.AsksForAction(p):
			if to.parent != nil && to.action.Name == p.LastAction && to.depth <= s.Depth && s.Findings[i].Trace == nil {
				s.violate(i, to.trace())
			}
		case to.parent != nil:
			s.check(check{property: i, formula: p.Step, at: to.parent, to: to})
		case unseen:
			s.check(check{property: i, formula: p.Initially, at: to, to: to})
		}
	}
}

func (s *search) isOpen(kind model.Kind) bool {
	i := slices.IndexFunc(s.model.Properties, func(p model.Property) bool { return p.Kind == kind })
	return i >= 0 && s.Findings[i].Trace == nil
}

func (s *search) violateKind(kind model.Kind, trace *behaviour.Trace) {
	for i, p := range s.model.Properties {
		if p.Kind == kind && s.Findings[i].Trace == nil {
			s.violate(i, trace)
		}
	}
	s.ended = s.ended || kind == model.Error
}

func (s *search) violate(property int, trace *behaviour.Trace) {
	if s.flush(); s.stopped() || s.Findings[property].Trace != nil {
		return
	}
	s.Findings[property].Trace = trace
	open := false
	for i, p := range s.model.Properties {
		open = open || p.Kind != model.Error && s.Findings[i].Trace == nil
	}
	s.ended = s.ended || s.FailFast || !open
}
