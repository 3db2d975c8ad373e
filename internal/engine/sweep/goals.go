package sweep

import "sync/atomic"

// A finding says how a goal has been reached from the last level.
type finding struct{ inState, byStep witness }

// A witness is one way to reach a goal.
type witness struct {
	traced atomic.Bool
	// untraced counts the times that it was met where no real behaviour leads.
	untraced int
}

// isLost reports whether the goal has been met, but never traced.
func (f *finding) isLost() bool {
	return !f.inState.traced.Load() && (f.inState.untraced > 0 || f.byStep.untraced > 0 && !f.byStep.traced.Load())
}

// tryGoal looks for a goal in the worker's batch, and in the steps from it.
func (s *goalSearch) tryGoal(w *worker, goal int, used, inside lanes) {
	f := &s.findings[goal]
	if met := w.where(w.outputs[s.goals[goal].state], &used); !met.isEmpty() {
		s.post(goal, w, met.first(), &f.inState)
	}
	trigger := func(_ *rule, where lanes) bool {
		s.post(goal, w, where.first(), &f.byStep)
		return false
	}
	for _, r := range s.goals[goal].steps {
		if f.inState.traced.Load() || f.byStep.traced.Load() || !w.fire(r, inside, trigger) {
			return
		}
	}
}

// post traces a lane from which the goal is reached, unless that has been done for the level.
func (s *goalSearch) post(goal int, w *worker, lane int, way *witness) {
	if goal == len(s.task.Goals) {
		s.restart(&s.asymmetric)
	}
	if way.traced.Load() || s.halted() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := &s.findings[goal]
	if way.traced.Load() || way == &f.byStep && f.inState.traced.Load() {
		return
	}
	t := s.tracer
	s.equip(t, s.tracing)
	trace, traced := s.traceTo(t, int64(w.number)*laneCount+int64(lane))
	inside := t.load(1)
	reached := t.holds(t.outputs[s.goals[goal].state], 0)
	if way == &f.byStep {
		reached = false
		for i := 0; i < len(s.goals[goal].steps) && !reached; i++ {
			t.fire(s.goals[goal].steps[i], inside, func(r *rule, _ lanes) bool {
				trace.Steps, reached = append(trace.Steps, t.move(r, 0)), true
				return false
			})
		}
	}
	switch {
	case t.halted:
		s.stopped.Store(true)
	case traced && reached:
		way.traced.Store(true)
		s.board.Reach(goal, trace, Name)
	case s.symmetry == nil:
		panic("sweep cannot find its way to a state again")
	default:
		if way.untraced++; way.untraced > maxUntraced {
			s.restart(&s.asymmetric)
		}
	}
}
