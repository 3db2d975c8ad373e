package sweep

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
)

// traceTo returns a shortest trace to a state of the last level or, under a symmetry, to a renaming of
// it, and leaves its last state loaded in the tracer's first lane. It reports false if the machine has
// halted, or if the system is not as symmetric as it claims.
//
// The table keeps only the batch that led to a run of states, so that batch is expanded again.
func (s *search) traceTo(t *worker, number int64) (system.Trace, bool) {
	path := make([]uint64, len(s.levels)*s.words)
	state := func(depth int) []uint64 { return t.stateIn(path, depth) }
	var trace system.Trace
	for depth := len(s.levels) - 1; depth >= 0; depth-- {
		s.levels[depth].fill(t.batch, int(number/laneCount), t.writer)
		copy(state(depth), t.stateIn(t.batch, int(number%laneCount)))
		rules, try := s.starts, t.start
		_, r := s.levels[depth].from(number)
		if depth > 0 {
			from := t.load(s.levels[depth-1].fill(t.batch, int(r.parent), t.writer))
			rules, try = s.actions, func(r *rule, visit visitor) bool { return t.fire(r, from, visit) }
		}
		origin, found := t.originOf(state(depth), rules, try)
		if !found {
			return trace, false
		}
		number = int64(r.parent)*laneCount + int64(origin.lane)
		trace.Steps = append(trace.Steps, origin.move)
		// Undoing the renamings, in this state and in all later ones, makes the step a real one.
		for _, renaming := range slices.Backward(origin.renamings) {
			for states := range slices.Chunk(path[depth*s.words:], laneCount*s.words) {
				t.canonicaliser.undo(renaming, states)
			}
		}
	}
	slices.Reverse(trace.Steps)
	trace.Start, trace.Steps = trace.Steps[0], trace.Steps[1:]
	for i := 0; s.symmetry != nil && i < len(trace.Steps); i++ {
		if trace.Steps[i] = t.stepBetween(state(i), state(i+1)); trace.Steps[i].Inputs == nil {
			return trace, false
		}
	}
	copy(t.batch, state(len(trace.Steps)))
	return trace, !t.halted
}

// An origin is how a stored state came about: by a move in a lane, and then by renamings.
type origin struct {
	lane      int
	move      system.Move
	renamings []int
}

func (w *worker) originOf(state []uint64, rules []*rule, try func(*rule, visitor) bool) (o origin, found bool) {
	search := func(r *rule, where lanes) bool {
		reached := w.successors(w.pending[:0], r, &where)
		if w.canonicaliser != nil {
			w.canonicaliser.canonicalise(reached, nil)
		}
		for lane := range where.all {
			if found = same(state, reached); found {
				o.lane, o.move = lane, w.move(r, lane)
				break
			}
			reached = reached[w.words:]
		}
		if found && w.canonicaliser != nil {
			w.apply(r, where)
			w.canonicaliser.canonicalise(w.stateIn(w.next, o.lane), func(renaming int) { o.renamings = append(o.renamings, renaming) })
		}
		return !found
	}
	for _, r := range rules {
		if !try(r, search) {
			break
		}
	}
	return o, found
}

func (m *machine) startOf(state []uint64) system.Move { return m.moveTo(state, m.starts, m.start) }

// stepBetween has nil for its Inputs if there is no such step.
func (m *machine) stepBetween(before, after []uint64) system.Move {
	copy(m.batch, before)
	from := m.load(1)
	return m.moveTo(after, m.actions, func(r *rule, visit visitor) bool { return m.fire(r, from, visit) })
}

func (m *machine) moveTo(state []uint64, rules []*rule, try func(*rule, visitor) bool) system.Move {
	var move system.Move
	differs := func(r *rule, where lanes) bool {
		m.apply(r, where)
		for lane := range where.all {
			if same(state, m.stateIn(m.next, lane)) {
				move = m.move(r, lane)
				return false
			}
		}
		return true
	}
	for _, r := range rules {
		if !try(r, differs) {
			break
		}
	}
	return move
}
