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
		_, r := s.levels[depth].from(number)
		parents := 0
		if depth > 0 {
			parents = s.levels[depth-1].fill(t.batch, int(r.parent), t.writer)
		}
		origin, found := t.originOf(state(depth), parents, t.canonicaliser)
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
		move, found := t.stepBetween(state(i), state(i+1))
		if !found {
			return trace, false
		}
		trace.Steps[i] = move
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

// originOf looks for a state among the successors of that many lanes of the batch or, if there are none,
// among the initial states. The canonicaliser may be nil.
func (m *machine) originOf(state []uint64, parents int, c *canonicaliser) (o origin, found bool) {
	rules, try := m.starts, m.start
	if parents > 0 {
		from := m.load(parents)
		rules, try = m.actions, func(r *rule, visit visitor) bool { return m.fire(r, from, visit) }
	}
	search := func(r *rule, where lanes) bool {
		reached := m.successors(m.next[:0], r, &where)
		if c != nil {
			c.canonicalise(reached, nil)
		}
		for lane := range where.all {
			if found = same(state, reached); found {
				o.lane, o.move = lane, m.move(r, lane)
				break
			}
			reached = reached[m.words:]
		}
		if found && c != nil {
			m.apply(r, where)
			c.canonicalise(m.stateIn(m.next, o.lane), func(renaming int) { o.renamings = append(o.renamings, renaming) })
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

func (m *machine) stepBetween(before, after []uint64) (system.Move, bool) {
	copy(m.batch, before)
	o, found := m.originOf(after, 1, nil)
	return o.move, found
}
