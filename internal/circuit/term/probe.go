package term

// Prober finds out, with little effort, that terms cannot be true together. It is a tableau search
// that gives up early, so "possible" may be wrong and "impossible" never is.
type Prober struct {
	graph         *Graph
	assigned      []int8   // by node: 1 true, -1 false
	excluded      []uint64 // by group: the members that are ruled out
	trail         []change
	pending       []Term // disjunctions that are assumed and may not be satisfied yet
	effort        int
	contradictory bool
}

// A change is an assigned node, or a group with its earlier exclusions.
type change struct {
	node     int
	group    int32
	excluded uint64
}

type mark struct{ trail, pending int }

const probeEffort = 1500

// Prober returns a prober that assumes nothing. The graph may grow while it is in use.
func (g *Graph) Prober() *Prober { return &Prober{graph: g} }

// Assuming runs body with t assumed.
func (p *Prober) Assuming(t Term, body func()) {
	p.grow()
	start, contradictory := p.mark(), p.contradictory
	defer func() {
		p.undo(start)
		p.contradictory = contradictory
	}()
	p.contradictory = contradictory || !p.assume(t)
	body()
}

// Possible reports whether t may be true under the assumptions.
func (p *Prober) Possible(t Term) bool {
	if t == False || p.contradictory {
		return false
	}
	p.grow()
	start := p.mark()
	p.effort = probeEffort
	possible := p.assume(t) && p.search()
	p.undo(start)
	return possible
}

// Fixed returns the constant that the assumptions plainly make of t, or else t.
func (p *Prober) Fixed(t Term) Term {
	p.grow()
	if status := p.status(t); status != 0 {
		return Bool(status > 0)
	}
	return t
}

func (p *Prober) grow() {
	p.assigned = append(p.assigned, make([]int8, p.graph.Len()-len(p.assigned))...)
	p.excluded = append(p.excluded, make([]uint64, len(p.graph.groups)-len(p.excluded))...)
	p.assigned[0] = -1
}

func (p *Prober) mark() mark { return mark{len(p.trail), len(p.pending)} }

func (p *Prober) undo(to mark) {
	for i := len(p.trail) - 1; i >= to.trail; i-- {
		if c := p.trail[i]; c.group != 0 {
			p.excluded[c.group] = c.excluded
		} else {
			p.assigned[c.node] = 0
		}
	}
	p.trail, p.pending = p.trail[:to.trail], p.pending[:to.pending]
}

func (p *Prober) status(t Term) int8 {
	if meaning := p.graph.testOf(t); meaning.group != 0 {
		left := p.graph.groups[meaning.group].all &^ p.excluded[meaning.group]
		switch left & meaning.mask {
		case left:
			return 1
		case 0:
			return -1
		}
		return 0
	}
	if t.Negated() {
		return -p.assigned[t.Index()]
	}
	return p.assigned[t.Index()]
}

func (p *Prober) assume(t Term) bool {
	p.effort--
	if status := p.status(t); status != 0 {
		return status > 0
	}
	if meaning := p.graph.testOf(t); meaning.group != 0 {
		p.trail = append(p.trail, change{group: meaning.group, excluded: p.excluded[meaning.group]})
		p.excluded[meaning.group] |= ^meaning.mask
		return true
	}
	p.trail = append(p.trail, change{node: t.Index()})
	p.assigned[t.Index()] = 1 - 2*int8(t&1)
	n := p.graph.Node(t)
	switch {
	case n.Op != OpAnd:
		return true
	case t.Negated():
		p.pending = append(p.pending, t)
		return true
	}
	return p.assume(n.A) && p.assume(n.B)
}

// search reports whether the pending disjunctions may all be satisfied.
func (p *Prober) search() bool {
	for p.effort > 0 {
		open, consistent := p.propagate()
		if !consistent || open.Op != OpAnd {
			return consistent
		}
		start := p.mark()
		if p.assume(open.B.Not()) && p.search() {
			return true
		}
		p.undo(start)
		if !p.assume(open.A.Not()) {
			return false
		}
	}
	return true
}

// propagate settles the disjunctions that have one side left, and returns the newest that has two.
func (p *Prober) propagate() (open Node, consistent bool) {
	for changed := true; changed && p.effort > 0; {
		changed, open = false, Node{}
		for i := 0; i < len(p.pending); i++ { //nolint:intrange // assuming a side appends to pending
			p.effort--
			n := p.graph.Node(p.pending[i])
			a, b := p.status(n.A), p.status(n.B)
			switch {
			case a < 0 || b < 0:
			case a == 0 && b == 0:
				open = n
			case a > 0 && !p.assume(n.B.Not()), a == 0 && !p.assume(n.A.Not()):
				return open, false
			default:
				changed = true
			}
		}
	}
	return open, true
}
