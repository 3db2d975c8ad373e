package cycle

import "slices"

// A candidate is a set of nodes that may hold a fair loop, which raises none of the excluded conditions.
type candidate struct {
	nodes    []uint32
	excluded marks
}

// These stand in node.component for the candidate that is being split, and for one component of it.
const (
	inCandidate = ^uint32(0) - iota
	inComponent
)

// findFairComponents numbers the components that hold a fair loop.
func (p *product) findFairComponents() error {
	all := make([]uint32, len(p.nodes))
	for i := range all {
		all[i] = uint32(i)
	}
	t := tarjan{product: p, order: make([]uint32, len(p.nodes)), low: make([]uint32, len(p.nodes)), pending: []candidate{{nodes: all}}}
	for len(t.pending) > 0 {
		last := len(t.pending) - 1
		t.candidate, t.pending = t.pending[last], t.pending[:last]
		if err := t.split(); err != nil {
			return err
		}
	}
	return nil
}

// tarjan finds strongly connected components, without recursion.
type tarjan struct {
	*product
	candidate  candidate
	pending    []candidate
	order, low []uint32
	stack      []uint32
	path       []searchFrame
	visited    uint32
}

type searchFrame struct {
	arcCursor
	node, height uint32
}

func (t *tarjan) split() error {
	t.visited = 0
	for _, n := range t.candidate.nodes {
		t.order[n], t.nodes[n].component = 0, inCandidate
	}
	for _, root := range t.candidate.nodes {
		if t.order[root] == 0 {
			t.enter(root)
		}
		for len(t.path) > 0 {
			if err := t.step(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *tarjan) enter(n uint32) {
	t.visited++
	t.order[n], t.low[n] = t.visited, t.visited
	t.path, t.stack = append(t.path, searchFrame{t.arcsOf(n), n, uint32(len(t.stack))}), append(t.stack, n)
}

// step follows the arcs of the last node of the path, up to one that leads to a new node.
func (t *tarjan) step() error {
	const frameSize = 80
	top := &t.path[len(t.path)-1]
	n, height := top.node, top.height
	// The nodes of finished components are no longer inCandidate.
	for {
		to, m := t.nextWithin(&top.arcCursor, inCandidate, &t.candidate.excluded)
		if m == nil {
			break
		}
		if t.order[to] == 0 {
			t.enter(to)
			return t.poll(frameSize * cap(t.path))
		}
		t.low[n] = min(t.low[n], t.order[to])
	}
	if t.path = t.path[:len(t.path)-1]; t.low[n] != t.order[n] {
		parent := t.path[len(t.path)-1].node
		t.low[parent] = min(t.low[parent], t.low[n])
		return t.poll(0)
	}
	component := t.stack[height:]
	t.stack = t.stack[:height]
	return t.classify(component)
}

// classify numbers a component if it is fair. If it raises conditions that it cannot meet, it is split
// again without the arcs that raise them.
func (t *tarjan) classify(component []uint32) error {
	t.label(component, inComponent)
	var total effect
	cyclic := false
	for _, n := range component {
		for _, m := range t.arcsWithin(n, &t.candidate.excluded) {
			total, cyclic = total.with(m.effect), true
		}
		if err := t.poll(0); err != nil {
			return err
		}
	}
	var number uint32
	switch unmet := total.unmet(); {
	case !cyclic || unmet.intersects(&t.unconditional):
	case unmet == marks{}:
		t.excluded = append(t.excluded, t.candidate.excluded)
		number = uint32(len(t.excluded))
	default:
		t.pending = append(t.pending, candidate{slices.Clone(component), t.candidate.excluded.or(unmet)})
	}
	t.label(component, number)
	return nil
}

func (t *tarjan) label(nodes []uint32, component uint32) {
	for _, n := range nodes {
		t.nodes[n].component = component
	}
}
