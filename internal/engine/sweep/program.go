package sweep

import (
	"math"

	"github.com/fathom/fathom/internal/circuit/term"
)

// A program is the part of a circuit that all rules share, with registers assigned.
type program struct {
	prelude []gate
	// outputs has the values that the prelude was asked for.
	outputs       map[wire]operand
	registerCount int
}

// A signal is a wire in three-valued logic: while inputs are open it can be known neither true nor false.
// It has one register if it reads no input, and else two, which differ exactly where it is open.
type signal struct {
	yes, no operand
	// fork is its place in the rule's forks, if it reads an input.
	fork int32
}

// A fork is a gate that reads inputs, or an input.
type fork struct {
	a, b    signal
	isInput bool
}

type toggle struct {
	signal
	word int
	mask uint64
}

// A routine is a rule with registers assigned. Only those of the prelude outlast it.
type routine struct {
	// decide computes enabled, and compute the toggles.
	decide, compute []gate
	enabled         signal
	toggles         []toggle
	// free has the inputs that the rule reads, and positions their places among the action's.
	free      []signal
	positions []int
	forks     []fork
}

// An allocator assigns registers, and uses one again after the last gate that reads it, so that most stay in the cache.
type allocator struct {
	*regions
	// operands and uses are by node.
	operands []operand
	uses     []int32
	unused   []operand
	count    int
	// first is the least register that the current routine may use again.
	first operand
}

// pinned is the count of uses of a node whose register is never used again.
const pinned = math.MaxInt32

// schedule assigns gates and registers to the outputs, and sets the routines of the rules.
func (c *compiler) schedule(outputs []wire, rules []*rule) program {
	p := c.newRegions()
	for _, w := range outputs {
		p.use(w, p.prelude)
	}
	computes := make([]*region, len(rules))
	for i, r := range rules {
		computes[i] = p.prelude.inner().inner()
		p.use(r.test, computes[i].outer)
		for _, f := range r.flips {
			p.use(f.when, computes[i])
		}
	}
	p.fill()
	a := newAllocator(p, outputs, rules)
	compiled := program{prelude: a.gates(p.prelude), outputs: map[wire]operand{}}
	for _, w := range outputs {
		compiled.outputs[w] = a.operand(w)
	}
	shared := a.count
	compiled.registerCount, a.first = shared, register(shared)
	for i, r := range rules {
		a.count, a.unused = shared, nil
		a.routine(r, computes[i])
		compiled.registerCount = max(compiled.registerCount, a.count)
	}
	return compiled
}

func newAllocator(p *regions, outputs []wire, rules []*rule) *allocator {
	a := &allocator{regions: p, operands: make([]operand, len(p.of)), uses: make([]int32, len(p.of)), count: 1 + 64*p.stateWords}
	a.first = register(a.count)
	for i := range 1 + p.bits {
		a.operands[i] = register(i)
	}
	for i, in := range p.of {
		if n := p.graph.Node(term.At(i)); in != nil && n.Op == term.OpAnd {
			a.uses[n.A.Index()]++
			a.uses[n.B.Index()]++
		}
	}
	for _, w := range outputs {
		a.uses[w.Index()] = pinned
	}
	for _, r := range rules {
		a.uses[r.test.Index()] = pinned
		for _, f := range r.flips {
			a.uses[f.when.Index()] = pinned
		}
	}
	return a
}

func (a *allocator) operand(w wire) operand { return a.operands[w.Index()] | operand(w&1) }

func (a *allocator) fresh() operand {
	a.count++
	return register(a.count - 1)
}

func (a *allocator) gates(r *region) []gate {
	steps := a.steps(nil, r)
	gates := make([]gate, len(steps))
	for i, s := range steps {
		n := a.graph.Node(term.At(int(s.node)))
		if s.over > 0 {
			gates[i] = and(never, a.operand(n.A), never)
			gates[i].b = operand(s.over)
			continue
		}
		for _, used := range [...]int{n.A.Index(), n.B.Index()} {
			if a.uses[used]--; a.uses[used] == 0 && a.operands[used] >= a.first {
				a.unused = append(a.unused, a.operands[used])
			}
		}
		if last := len(a.unused) - 1; last >= 0 {
			a.operands[s.node], a.unused = a.unused[last], a.unused[:last]
		} else {
			a.operands[s.node] = a.fresh()
		}
		gates[i] = and(a.operands[s.node], a.operand(n.A), a.operand(n.B))
	}
	return gates
}

// routine compiles a rule. A gate that reads inputs becomes two: one for where it is true, one for where it is false.
func (a *allocator) routine(r *rule, compute *region) {
	signals := map[wire]signal{}
	var signalOf func(w wire, gates *[]gate) signal
	signalOf = func(w wire, gates *[]gate) signal {
		if !a.readsInput(w) {
			return signal{yes: a.operand(w), no: a.operand(w).not()}
		}
		s, known := signals[w.Plain()]
		if !known {
			f := fork{isInput: true}
			s = signal{yes: a.fresh(), no: a.fresh().not()}
			if n := a.graph.Node(w); n.Op == term.OpAnd {
				f = fork{a: signalOf(n.A, gates), b: signalOf(n.B, gates)}
				*gates = append(*gates, and(s.yes, f.a.yes, f.b.yes), and(s.no.not(), f.a.no.not(), f.b.no.not()))
			}
			s.fork, r.forks = int32(len(r.forks)), append(r.forks, f)
			signals[w.Plain()] = s
		}
		if w.Negated() {
			s.yes, s.no = s.no, s.yes
		}
		return s
	}
	r.decide = a.gates(compute.outer)
	r.enabled = signalOf(r.test, &r.decide)
	r.compute = a.gates(compute)
	for _, f := range r.flips {
		r.toggles = append(r.toggles, toggle{signalOf(f.when, &r.compute), f.word, f.mask})
	}
	for i, input := range r.inputs {
		if s, used := signals[input]; used {
			r.free, r.positions = append(r.free, s), append(r.positions, i)
		}
	}
}
