package sweep

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A machine runs a circuit on one batch of states.
type machine struct {
	*circuit
	registers
	// batch holds one packed state for each lane, and next the successors that apply made of them.
	batch, next []uint64
	// proceed is asked now and then whether to go on.
	proceed func() bool
	effort  int
	// branching counts the gates that have been run for rules with inputs.
	branching int
	// decisions is the stack of branch.
	decisions []decision
	halted    bool
}

func newMachine(c *circuit, proceed func() bool) *machine {
	return &machine{
		circuit: c, registers: make(registers, c.registerCount), proceed: proceed,
		batch: make([]uint64, laneCount*c.words), next: make([]uint64, laneCount*c.words),
	}
}

func (m *machine) stateIn(states []uint64, lane int) []uint64 {
	return states[lane*m.words:][:m.words]
}

// square is the registers of one word of the state.
func (m *machine) square(word int) *[64]lanes { return (*[64]lanes)(m.registers[1+64*word:]) }

// loadWord puts one word of some states in the registers.
func (m *machine) loadWord(word int, states []uint64) {
	square, words := m.square(word), m.words
	for lane, i := uint(0), word; i < len(states); lane, i = lane+1, i+words {
		square[lane%64][lane/64%laneWords] = states[i]
	}
	m.transpose(square)
}

// storeWord undoes loadWord, and leaves the registers of that word useless.
func (m *machine) storeWord(word int, states []uint64) {
	square, words := m.square(word), m.words
	m.transpose(square)
	for lane, i := uint(0), word; i < len(states); lane, i = lane+1, i+words {
		states[i] = square[lane%64][lane/64%laneWords]
	}
}

// load runs the prelude on the first n lanes of the batch, and returns those that meet the constraint.
func (m *machine) load(n int) lanes {
	for word := range m.stateWords {
		m.loadWord(word, m.batch[:n*m.words])
	}
	m.evaluate(m.prelude)
	used := firstLanes(n)
	return m.where(m.outputs[m.constraint], &used)
}

func (m *machine) evaluate(gates []gate) {
	if len(gates) > 0 {
		m.run(m.registers, gates)
	}
	m.spend(len(gates) + 8)
}

func (m *machine) spend(effort int) {
	if m.effort += effort; m.effort > effortBetweenPauses {
		m.effort, m.halted = 0, m.halted || !m.proceed()
	}
}

// A visitor is shown lanes in which a rule's test holds and its flips are known. It returns false to stop.
type visitor func(r *rule, where lanes) bool

// fire visits every way to meet a rule from the given lanes. It returns false if it was stopped.
func (m *machine) fire(r *rule, from lanes, visit visitor) bool {
	if len(r.free) > 0 {
		for _, input := range r.free {
			m.setUnknown(input)
		}
		return m.branch(r, from, part{}, visit)
	}
	m.evaluate(r.decide)
	met := m.where(r.enabled.yes, &from)
	if met.isEmpty() {
		return !m.halted
	}
	m.evaluate(r.compute)
	return visit(r, met) && !m.halted
}

// start is fire for a rule that reads no state. Its lanes try different values of the first inputs.
func (m *machine) start(r *rule, visit visitor) bool { return m.startPart(r, part{}, visit) }

func (m *machine) startPart(r *rule, within part, visit visitor) bool {
	clear(m.batch)
	m.load(laneCount)
	for i, input := range r.free {
		m.setUnknown(input)
		if i < laneBits {
			var where lanes
			for lane := range laneCount {
				where[lane/64] |= uint64(lane>>i&1) << (lane % 64)
			}
			m.registers[input.yes.index()], m.registers[input.no.index()] = where, where
		}
	}
	return m.branch(r, firstLanes(1<<min(len(r.free), laneBits)), within, visit)
}

// move reads a rule's inputs in a lane. One that is still open does not matter.
func (m *machine) move(r *rule, lane int) system.Move {
	move := system.Move{Action: r.action, Inputs: make([]int64, len(r.inputs))}
	for i, input := range r.inputs {
		if input == term.True {
			move.Inputs[i] = 1
		}
	}
	for i, input := range r.free {
		if m.holds(input.yes, lane) {
			move.Inputs[r.positions[i]] = 1
		}
	}
	return move
}
