package cycle

import "iter"

// A product pairs the states of a graph with those of a tableau. Its nodes are numbered breadth first.
type product struct {
	*tableau
	graph *Graph
	check Check
	// work counts the arcs that have been followed since the last check.
	work  int
	nodes []node
	// numbers holds, for each state of the tableau that occurs, each node's number plus one.
	numbers [][]uint32
	tables  int
	// excluded holds, for each fair component, the conditions that no arc of a loop in it may raise.
	excluded []marks
}

type node struct {
	state uint32
	// parent is the node itself for a root.
	parent, distance uint32
	// component is an index into excluded, plus one. It is 0 for a node that lies on no fair loop.
	component uint32
	promises  promises
}

func newProduct(g *Graph, t *tableau, check Check) (*product, error) {
	p := &product{tableau: t, graph: g, check: check, numbers: make([][]uint32, 1<<len(t.promised))}
	if err := p.multiply(); err != nil {
		return nil, err
	}
	return p, p.findFairComponents()
}

// bytes includes what the search for components needs for each node.
func (p *product) bytes() int64 {
	return int64(20*cap(p.nodes) + 16*len(p.nodes) + 4*p.tables*p.graph.States())
}

// poll calls check if enough work has been done.
func (p *product) poll(extraBytes int) error {
	if p.work++; p.work < checkInterval {
		return nil
	}
	p.work = 0
	return p.check(p.bytes() + int64(extraBytes))
}

// An arcCursor computes the arcs of one node, from the edges of its state and the moves on each.
type arcCursor struct {
	edgeCursor
	pending []uint32
	now     promises
}

func (p *product) arcsOf(n uint32) arcCursor {
	return arcCursor{edgeCursor: p.graph.edgesOf(p.nodes[n].state), now: p.nodes[n].promises}
}

// nextMove returns the move of the next arc, whose edge is then the cursor's; or nil.
func (p *product) nextMove(c *arcCursor) *move {
	for len(c.pending) == 0 {
		if p.work++; !c.advance(uint32(p.graph.States())) {
			return nil
		}
		c.pending = p.movesOn(c.now, c.Label)
	}
	m := &p.moves[c.pending[0]]
	c.pending = c.pending[1:]
	return m
}

// nextWithin returns the next arc that can lie on a loop in a component; or a nil move.
func (p *product) nextWithin(c *arcCursor, component uint32, excluded *marks) (uint32, *move) {
	for m := p.nextMove(c); m != nil; m = p.nextMove(c) {
		if m.transient || m.raises.intersects(excluded) {
			continue
		}
		if to := p.numbers[m.next][c.To] - 1; p.nodes[to].component == component {
			return to, m
		}
	}
	return 0, nil
}

// arcsWithin yields the arcs of a node that can lie on a loop in its component.
func (p *product) arcsWithin(n uint32, excluded *marks) iter.Seq2[uint32, *move] {
	return func(yield func(uint32, *move) bool) {
		for c := p.arcsOf(n); ; {
			if to, m := p.nextWithin(&c, p.nodes[n].component, excluded); m == nil || !yield(to, m) {
				return
			}
		}
	}
}

// loopArcs yields the arcs of a fair node that lie on some fair loop.
func (p *product) loopArcs(n uint32) iter.Seq2[uint32, *move] {
	return p.arcsWithin(n, &p.excluded[p.nodes[n].component-1])
}

func (p *product) reach(n node) {
	if p.numbers[n.promises] == nil {
		p.numbers[n.promises], p.tables = make([]uint32, p.graph.States()), p.tables+1
	}
	if p.numbers[n.promises][n.state] == 0 {
		p.nodes = append(p.nodes, n)
		p.numbers[n.promises][n.state] = uint32(len(p.nodes))
	}
}

func (p *product) multiply() error {
	for _, opening := range p.openings() {
		for state := range uint32(min(p.graph.Initial, p.graph.States())) {
			p.reach(node{state: state, promises: opening, parent: uint32(len(p.nodes))})
		}
		if err := p.check(p.bytes()); err != nil {
			return err
		}
	}
	for n := uint32(0); int(n) < len(p.nodes); n++ {
		if err := p.poll(0); err != nil {
			return err
		}
		c := p.arcsOf(n)
		for m := p.nextMove(&c); m != nil; m = p.nextMove(&c) {
			p.reach(node{state: c.To, promises: m.next, parent: n, distance: p.nodes[n].distance + 1})
		}
	}
	return nil
}
