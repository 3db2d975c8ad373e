package sweep

import (
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/circuit/system"
)

// A tracer finds the moves between stored states again, since the table keeps only their parents.
type tracer struct {
	*machine
	table *table
	mutex sync.Mutex
}

// to returns a shortest trace to a stored state. It reports false only if the machine has halted.
func (t *tracer) to(place ref) (system.Trace, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var trace system.Trace
	state, parent := t.table.at(place)
	for parent != noParent {
		before, grandparent := t.table.at(parent)
		trace.Steps = append(trace.Steps, t.stepBetween(before, state))
		state, parent = before, grandparent
	}
	slices.Reverse(trace.Steps)
	trace.Start = t.startOf(state)
	return trace, !t.halted
}

func (m *machine) startOf(state []uint64) system.Move { return m.moveTo(state, m.starts, m.start) }

func (m *machine) stepBetween(before, after []uint64) system.Move {
	copy(m.batch, before)
	from := m.load(1)
	return m.moveTo(after, m.actions, func(r *rule, visit visitor) bool { return m.fire(r, from, visit) })
}

func (m *machine) moveTo(state []uint64, rules []*rule, try func(*rule, visitor) bool) system.Move {
	var move system.Move
	misses := func(r *rule, where lanes) bool {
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
		if !try(r, misses) {
			break
		}
	}
	return move
}

// move reads a rule's inputs in a lane. One that is still open does not matter.
func (m *machine) move(r *rule, lane int) system.Move {
	move := system.Move{Action: r.action, Inputs: make([]int64, len(r.inputs))}
	for i, input := range r.inputs {
		if m.known[input].has(lane) {
			move.Inputs[i] = 1
		}
	}
	return move
}
