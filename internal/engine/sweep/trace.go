package sweep

import (
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/system"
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
		copy(t.batch, before)
		from := t.load(1)
		trace.Steps = append(trace.Steps, t.moveTo(state, t.actions, func(r *rule, visit visitor) bool { return t.fire(r, from, visit) }))
		state, parent = before, grandparent
	}
	slices.Reverse(trace.Steps)
	trace.Start = t.moveTo(state, t.starts, t.start)
	return trace, !t.halted
}

func (t *tracer) moveTo(state []uint64, rules []*rule, try func(*rule, visitor) bool) system.Move {
	var move system.Move
	misses := func(r *rule, where lanes) bool {
		t.apply(r, where)
		for lane := range where.all {
			if same(t.stateIn(t.next, lane), state) {
				move = t.move(r, lane)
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
