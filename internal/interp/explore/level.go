package explore

import (
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// level says what is wanted of the states that are being expanded.
type level struct {
	// depth is theirs; -1 for Init.
	depth int
	// open says which properties the present round may still find violated.
	open []bool
	// errorsOpen says that the property about errors is open, so that the formulas of all others must be evaluated.
	errorsOpen bool
	// deadlockOnly says that only deadlock is still of interest, so that successors are not looked at.
	deadlockOnly bool
	// last says that the successors are checked but not stored, and deadlockOfSuccessors that they are checked for deadlock too.
	last, deadlockOfSuccessors bool
	// deferred holds the deadlocks among those successors. They count only if the level itself has none.
	deferred []finding
}

// minLastLevel is the size from which a level's successors may go unstored. After a smaller one there may be none
// that is new, which would be a proof.
const minLastLevel = 1 << 8

func (s *explorer) searchLevels() error {
	if wanted, _ := s.updateOpen(); !wanted {
		return nil
	}
	s.last = s.isLast()
	if err := s.start(); err != nil {
		return err
	}
	for first := 0; ; {
		if s.last {
			return s.finishLast()
		}
		end := s.store.size
		s.depth++
		s.markSafe(s.depth, s.depth-1)
		if s.Visit != nil && !s.Visit(s.depth, s.states(first, end)) {
			s.Visit = nil
		}
		if first == end {
			s.reportProgress(end, true)
			s.markSafe(engine.Unlimited, engine.Unlimited)
			return s.findLassos(first, true)
		}
		if err := s.findLassos(first, false); err != nil {
			return err
		}
		s.last = end-first >= minLastLevel && s.isLast()
		if finished, err := s.expandLevel(first, end); !finished {
			return err
		}
		if s.deadlockOnly {
			s.markSafe(s.depth, s.depth)
			return nil
		}
		first = end
	}
}

func (s *explorer) finishLast() error {
	s.markSafe(s.depth+1, s.depth)
	if err := s.report(s.deferred); err != nil {
		return err
	}
	if s.deadlockOfSuccessors {
		s.markSafe(s.depth+1, s.depth+1)
	}
	return nil
}

// isLast reports whether no successor of the present level will have to be expanded.
func (s *explorer) isLast() bool {
	for i := range s.model.Properties {
		if !s.reached[i] && s.ledger.Horizon(i) > s.depth+1 {
			return false
		}
	}
	return s.Visit == nil && s.graph == nil && s.actionGroups == nil && s.uses(LastLevel)
}

// updateOpen finds out which properties need the states at the present depth expanded.
func (s *explorer) updateOpen() (wanted, successorsWanted bool) {
	wanted, successorsWanted, s.deadlockOfSuccessors = s.Visit != nil, s.Visit != nil, false
	for i, p := range s.model.Properties {
		horizon := s.ledger.Horizon(i)
		// A deadlock and the edge that closes a loop are seen on expansion, but count as no step.
		free := p.Kind == model.Liveness || p.Kind == model.Deadlock && p.LastAction == ""
		s.open[i] = !s.reached[i] && (horizon > s.depth || free && horizon == s.depth && horizon >= 0)
		wanted = wanted || s.open[i]
		successorsWanted = successorsWanted || s.open[i] && (horizon > s.depth || p.Kind == model.Liveness)
		s.deadlockOfSuccessors = s.deadlockOfSuccessors || s.open[i] && p.Kind == model.Deadlock && horizon > s.depth
	}
	s.errorsOpen = slices.ContainsFunc(s.plain, func(i int) bool { return s.open[i] && s.model.Properties[i].Kind == model.Error })
	return wanted, successorsWanted
}

// markSafe posts a pass for the properties that are still open. Deadlock has a depth of its own.
func (s *explorer) markSafe(depth, deadlockDepth int) {
	for i, p := range s.model.Properties {
		switch {
		case !s.open[i], s.reached[i], p.Kind == model.Liveness, s.ctx.Err() != nil:
		case p.Kind == model.Deadlock && p.LastAction == "":
			s.ledger.MarkSafe(i, deadlockDepth)
		default:
			s.ledger.MarkSafe(i, depth)
		}
	}
}

func (s *explorer) reportProgress(expanded int, complete bool) {
	if s.Listed != nil {
		s.Listed(engine.Listing{States: int64(s.store.size), Frontier: int64(s.store.size - expanded), Complete: complete})
	}
}

func (s *explorer) states(first, end int) iter.Seq[value.State] {
	return func(yield func(value.State) bool) {
		for id := first; id < end; id++ {
			if !yield(s.workers[0].export(uint32(id))) {
				return
			}
		}
	}
}
