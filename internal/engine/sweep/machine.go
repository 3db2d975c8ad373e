package sweep

import "github.com/fathom/fathom/internal/circuit/term"

// A machine runs a circuit on one batch of states, in three-valued logic: while inputs are open,
// a wire can be known neither true nor false.
type machine struct {
	*circuit
	// known holds, for each wire and for its negation, the lanes in which it is sure to be true.
	known []lanes
	// batch holds one packed state for each lane, and next the successors that apply made of them.
	batch, next []uint64
	// proceed is asked now and then whether to go on.
	proceed func() bool
	effort  int
	halted  bool
}

// effortBetweenPauses is counted in gates, and takes about a millisecond.
const effortBetweenPauses = 100_000

func newMachine(c *circuit, proceed func() bool) *machine {
	m := &machine{
		circuit: c, known: make([]lanes, 2*c.graph.Len()), proceed: proceed,
		batch: make([]uint64, laneCount*c.words), next: make([]uint64, laneCount*c.words),
	}
	m.known[term.True] = firstLanes(laneCount)
	return m
}

func (m *machine) stateIn(states []uint64, lane int) []uint64 {
	return states[lane*m.words:][:m.words]
}

// load puts the batch on the wires, and returns the lanes among the first n that meet the constraint.
func (m *machine) load(n int) lanes {
	var square [64]uint64
	for block := range (n + 63) / 64 {
		for word := range m.stateWords {
			for i := range square {
				square[i] = m.batch[(64*block+i)*m.words+word]
			}
			transpose(&square)
			for i, w := range m.packed[64*word : min(64*word+64, m.bits)] {
				m.known[w][block], m.known[w.Not()][block] = square[i], ^square[i]
			}
		}
	}
	m.run(m.prelude)
	used := firstLanes(n)
	return used.and(&m.known[m.constraint])
}

func (m *machine) run(gates []gate) {
	known := m.known
	for _, g := range gates {
		out, a, b := &known[g.out], &known[g.a], &known[g.b]
		out[0], out[1], out[2], out[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
		out, a, b = &known[g.out.Not()], &known[g.a.Not()], &known[g.b.Not()]
		out[0], out[1], out[2], out[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
	}
	if m.effort += len(gates) + 1; m.effort > effortBetweenPauses {
		m.effort, m.halted = 0, m.halted || !m.proceed()
	}
}

func (m *machine) set(w wire, where lanes) { m.known[w], m.known[w.Not()] = where, where.inverse() }

func (m *machine) forget(w wire) { m.known[w], m.known[w.Not()] = lanes{}, lanes{} }

func (m *machine) isOpen(w wire, lane int) bool {
	return !m.known[w].has(lane) && !m.known[w.Not()].has(lane)
}

// A visitor is shown lanes in which a rule's test holds and its flips are known. It returns false to stop.
type visitor func(r *rule, where lanes) bool

// fire visits every way to meet a rule from the given lanes. It returns false if it was stopped.
func (m *machine) fire(r *rule, from lanes, visit visitor) bool {
	for _, input := range r.inputs {
		m.forget(input)
	}
	return m.branch(r, from, visit)
}

// start is fire for a rule that reads no state. Its lanes try different values of the first inputs.
func (m *machine) start(r *rule, visit visitor) bool {
	clear(m.batch)
	m.load(laneCount)
	for i, input := range r.inputs {
		m.forget(input)
		if i < laneBits {
			var where lanes
			for lane := range laneCount {
				where[lane/64] |= uint64(lane>>i&1) << (lane % 64)
			}
			m.set(input, where)
		}
	}
	return m.branch(r, firstLanes(1<<min(len(r.inputs), laneBits)), visit)
}

// branch settles the lanes that the inputs so far decide, and tries both values of one more for the rest.
func (m *machine) branch(r *rule, open lanes, visit visitor) bool {
	m.run(r.decide)
	open = open.without(&m.known[r.test.Not()])
	if met := open.and(&m.known[r.test]); !met.isEmpty() {
		m.run(r.compute)
		if len(r.inputs) > 0 {
			met = m.settled(r, met)
		}
		if !met.isEmpty() && !visit(r, met) {
			return false
		}
		open = open.without(&met)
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
	m.set(input.Not(), lanes{})
	return m.branch(r, open, visit)
}

// settled keeps the lanes in which every flip is known.
func (m *machine) settled(r *rule, where lanes) lanes {
	for _, f := range r.flips {
		notTrue := where.without(&m.known[f.when])
		open := notTrue.without(&m.known[f.when.Not()])
		where = where.without(&open)
	}
	return where
}

// relevantInput follows open wires back from an open output, so that no input is tried that cannot matter in the lane.
func (m *machine) relevantInput(r *rule, lane int) wire {
	w := r.test
	for i := 0; !m.isOpen(w, lane); i++ {
		w = r.flips[i].when
	}
	for n := m.graph.Node(w); n.Op == term.OpAnd; n = m.graph.Node(w) {
		if w = n.A; !m.isOpen(w, lane) {
			w = n.B
		}
	}
	return w.Plain()
}

// apply writes the successors of the lanes to next, and returns the lanes in which they differ from the batch.
// Its cost grows with the bits that change, which are few.
func (m *machine) apply(r *rule, where lanes) lanes {
	words, next, batch := m.words, m.next, m.batch
	for lane := range where.all {
		for i := lane * words; i < (lane+1)*words; i++ {
			next[i] = batch[i]
		}
	}
	same := where
	for _, f := range r.flips {
		flipped := where.and(&m.known[f.when])
		for lane := range flipped.all {
			next[lane*words+f.word] ^= f.mask
		}
		same = same.without(&flipped)
	}
	return where.without(&same)
}
