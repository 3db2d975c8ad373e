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
	halted    bool
}

// effortBetweenPauses is counted in gates, and takes about a millisecond.
const effortBetweenPauses = 400_000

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

// set gives an input its value in each lane.
func (m *machine) set(input signal, where lanes) {
	m.registers[input.yes.index()], m.registers[input.no.index()] = where, where
}

func (m *machine) forget(input signal) {
	m.registers[input.yes.index()], m.registers[input.no.index()] = lanes{}, firstLanes(laneCount)
}

func (m *machine) isOpen(s signal, lane int) bool {
	return !m.holds(s.yes, lane) && !m.holds(s.no, lane)
}

// A visitor is shown lanes in which a rule's test holds and its flips are known. It returns false to stop.
type visitor func(r *rule, where lanes) bool

// fire visits every way to meet a rule from the given lanes. It returns false if it was stopped.
func (m *machine) fire(r *rule, from lanes, visit visitor) bool {
	if len(r.free) > 0 {
		for _, input := range r.free {
			m.forget(input)
		}
		return m.branch(r, from, visit)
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
func (m *machine) start(r *rule, visit visitor) bool { return m.startPart(r, 0, 0, visit) }

// startPart gives that many further inputs the bits of a number.
func (m *machine) startPart(r *rule, fixed, number int, visit visitor) bool {
	clear(m.batch)
	m.load(laneCount)
	for i, input := range r.free {
		m.forget(input)
		if i < laneBits+fixed {
			var where lanes
			for lane := range laneCount {
				where[lane/64] |= uint64((number<<laneBits|lane)>>i&1) << (lane % 64)
			}
			m.set(input, where)
		}
	}
	return m.branch(r, firstLanes(1<<min(len(r.free), laneBits)), visit)
}

// branch settles the lanes that the inputs so far decide, and tries both values of one more for the rest.
func (m *machine) branch(r *rule, open lanes, visit visitor) bool {
	m.evaluate(r.decide)
	m.branching += len(r.decide)
	open = m.where(r.enabled.no.not(), &open)
	if met := m.where(r.enabled.yes, &open); !met.isEmpty() {
		m.evaluate(r.compute)
		m.branching += len(r.compute)
		if met = m.settled(r, met); !met.isEmpty() && !visit(r, met) {
			return false
		}
		for i := range open {
			open[i] &^= met[i]
		}
	}
	if open.isEmpty() || m.halted {
		return !m.halted
	}
	input := m.relevantInput(r, open.first())
	defer m.forget(input)
	m.set(input, lanes{})
	if !m.branch(r, open, visit) {
		return false
	}
	m.set(input, firstLanes(laneCount))
	return m.branch(r, open, visit)
}

// settled keeps the lanes in which every flip is known.
func (m *machine) settled(r *rule, where lanes) lanes {
	for _, t := range r.toggles {
		if t.yes != t.no.not() {
			yes, no := m.where(t.yes, &where), m.where(t.no, &where)
			for i := range where {
				where[i] = yes[i] | no[i]
			}
		}
	}
	return where
}

// relevantInput follows open wires back from an open output, so that no input is tried that cannot matter in the lane.
func (m *machine) relevantInput(r *rule, lane int) signal {
	s := r.enabled
	for i := 0; !m.isOpen(s, lane); i++ {
		s = r.toggles[i].signal
	}
	for f := &r.forks[s.fork]; !f.isInput; f = &r.forks[s.fork] {
		if s = f.a; !m.isOpen(s, lane) {
			s = f.b
		}
	}
	if s.yes&1 == 1 {
		s.yes, s.no = s.no, s.yes
	}
	return s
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
