package cycle

import "slices"

// A product pairs the states of a graph with those of a tableau. Its nodes are numbered breadth first.
type product struct {
	*tableau
	check Check
	nodes []node
	arcs  []arc
	// fair counts the fair components.
	fair int
}

type node struct {
	state    uint32
	promises promises
	// parent is the node itself for a root.
	parent, distance uint32
	firstArc, endArc uint32
	// component is 0 for a node that lies on no fair loop.
	component uint32
}

type arc struct {
	to, move uint32
	// dead says that the arc lies on no fair loop.
	dead bool
}

const checkInterval = 4096

func (p *product) bytes() int64 { return int64(48*cap(p.nodes) + 12*cap(p.arcs)) }

func (p *product) arcsOf(n uint32) []arc { return p.arcs[p.nodes[n].firstArc:p.nodes[n].endArc] }

func (p *product) multiply(g *Graph) error {
	// numbers holds, for each state of the tableau that occurs, each node's number plus one.
	numbers, tables := make([][]uint32, 1<<len(p.promised)), int64(0)
	reach := func(n node) uint32 {
		if numbers[n.promises] == nil {
			numbers[n.promises], tables = make([]uint32, len(g.Starts)), tables+int64(4*len(g.Starts))
		}
		if numbers[n.promises][n.state] == 0 {
			p.nodes = append(p.nodes, n)
			numbers[n.promises][n.state] = uint32(len(p.nodes))
		}
		return numbers[n.promises][n.state] - 1
	}
	for more := range promises(len(numbers)) {
		for state := range uint32(g.Initial) {
			reach(node{state: state, promises: p.opening | more, parent: uint32(len(p.nodes))})
		}
	}
	for n := uint32(0); int(n) < len(p.nodes); n++ {
		if n%checkInterval == 0 {
			if err := p.check(p.bytes() + tables); err != nil {
				return err
			}
		}
		from, movesOn := p.nodes[n], p.movesFrom(p.nodes[n].promises)
		p.nodes[n].firstArc = uint32(len(p.arcs))
		for _, edge := range g.edgesOf(from.state) {
			if int(edge.To) >= len(g.Starts) {
				continue
			}
			for _, id := range movesOn(edge.Label) {
				m := &p.moves[id]
				to := reach(node{state: edge.To, promises: m.next, parent: n, distance: from.distance + 1})
				p.arcs = append(p.arcs, arc{to, id, m.passing})
			}
		}
		p.nodes[n].endArc = uint32(len(p.arcs))
	}
	return nil
}

// findFairComponents leaves alive just the arcs that lie on some fair loop.
func (p *product) findFairComponents() error {
	all := make([]uint32, len(p.nodes))
	for i := range all {
		all[i] = uint32(i)
	}
	t := tarjan{product: p, order: make([]uint32, len(p.nodes)), low: make([]uint32, len(p.nodes))}
	for work := [][]uint32{all}; len(work) > 0; {
		if err := p.check(p.bytes()); err != nil {
			return err
		}
		nodes := work[len(work)-1]
		work = work[:len(work)-1]
		t.split(nodes, func(component []uint32) {
			if p.prune(component) {
				work = append(work, slices.Clone(component))
			}
		})
	}
	return nil
}

// prune kills the arcs of a component that leave it or raise a condition which it cannot meet. It
// reports whether the rest must be split again.
func (p *product) prune(component []uint32) (again bool) {
	const inHand = ^uint32(0)
	for _, n := range component {
		p.nodes[n].component = inHand
	}
	var total effect
	p.eachLiveArc(component, func(a *arc) {
		if a.dead = p.nodes[a.to].component != inHand; !a.dead {
			total = total.with(p.moves[a.move].effect)
		}
	})
	unmet, alive := total.unmet(), false
	p.eachLiveArc(component, func(a *arc) {
		raises := p.moves[a.move].raises
		a.dead = raises.without(unmet) != raises
		alive = alive || !a.dead
	})
	var number uint32
	if alive && unmet == (marks{}) {
		p.fair++
		number = uint32(p.fair)
	}
	for _, n := range component {
		p.nodes[n].component = number
	}
	return alive && number == 0
}

func (p *product) eachLiveArc(nodes []uint32, visit func(*arc)) {
	for _, n := range nodes {
		arcs := p.arcsOf(n)
		for i := range arcs {
			if !arcs[i].dead {
				visit(&arcs[i])
			}
		}
	}
}

// tarjan finds strongly connected components over the live arcs, without recursion.
type tarjan struct {
	*product
	order, low []uint32
	stack      []uint32
}

const finished = ^uint32(0)

// split takes nodes that no live arc leaves.
func (t *tarjan) split(nodes []uint32, found func(component []uint32)) {
	type frame struct{ node, arc, height uint32 }
	for _, n := range nodes {
		t.order[n] = 0
	}
	var path []frame
	var visited uint32
	enter := func(n uint32) {
		visited++
		t.order[n], t.low[n] = visited, visited
		path, t.stack = append(path, frame{n, t.nodes[n].firstArc, uint32(len(t.stack))}), append(t.stack, n)
	}
	for _, root := range nodes {
		if t.order[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			switch {
			case top.arc == t.nodes[top.node].endArc:
				t.leave(top.node, top.height, found)
				path = path[:len(path)-1]
			case t.arcs[top.arc].dead:
				top.arc++
			case t.order[t.arcs[top.arc].to] == 0:
				enter(t.arcs[top.arc].to)
			default:
				t.low[top.node] = min(t.low[top.node], t.low[t.arcs[top.arc].to])
				top.arc++
			}
		}
	}
}

func (t *tarjan) leave(n, height uint32, found func([]uint32)) {
	if t.low[n] != t.order[n] {
		return
	}
	component := t.stack[height:]
	for _, member := range component {
		t.low[member] = finished
	}
	found(component)
	t.stack = t.stack[:height]
}
