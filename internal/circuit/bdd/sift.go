package bdd

import (
	"cmp"
	"slices"
)

// Sift looks for an order in which images of f are cheap, by moving each block in turn to its best place
// (Rudell, 1993). The blocks hold all levels that f reads, ascending, and at most a few each. A support
// lists the blocks that one relation touches. Saturation applies it to the diagram from the first of
// them down, so each arc costs one more for each support that begins at or above it.
//
// It stops after about that many steps, and returns the indexes of the blocks in their new order,
// with the cost before and after.
func (m *Manager) Sift(f Node, blocks [][]Level, supports [][]int, steps int64) (order []int, before, after int) {
	s := sifter{Manager: m, layers: m.layers(f, blocks), topsOf: make([][]*int, len(blocks))}
	for _, support := range supports {
		top := slices.Min(support)
		for _, block := range support {
			s.topsOf[block] = append(s.topsOf[block], &top)
		}
		for i := top; i < len(blocks); i++ {
			s.layers[i].weight++
		}
	}
	before, deadline := s.cost(s.layers), m.steps+steps
	for improved := true; improved && m.steps < deadline; {
		cost := s.cost(s.layers)
		// The widest layers have most to gain.
		for _, l := range slices.SortedStableFunc(slices.Values(s.layers), func(a, b layer) int { return len(b.arcs) - len(a.arcs) }) {
			if m.steps < deadline {
				s.sift(slices.IndexFunc(s.layers, func(k layer) bool { return k.block == l.block }))
			}
		}
		improved = s.cost(s.layers) < cost-cost/8
	}
	for _, l := range s.layers {
		order = append(order, l.block)
	}
	return order, before, s.cost(s.layers)
}

// A layer is one block of a multi-valued diagram that skips no block and has no arcs to False. Arcs
// lead only to the next layer, so two layers can be swapped without a look at any other.
type layer struct {
	block int
	// weight is one more than the number of supports that begin at or above the block.
	weight int
	// arcs ascend by node, then by value.
	arcs []arc
}

type arc struct{ node, value, child uint32 }

type sifter struct {
	*Manager
	layers []layer
	// topsOf holds, for each block, the places at which its supports begin.
	topsOf [][]*int
	// paths and table are scratch space for swap.
	paths []arc
	table []span
}

// A span is the arcs of one node.
type span struct{ start, end uint32 }

func (m *Manager) layers(f Node, blocks [][]Level) []layer {
	layers, nodes := make([]layer, len(blocks)), []Node{f}
	for i, block := range blocks {
		var children []Node
		numbers, l := map[Node]uint32{}, layer{block: i, weight: 1}
		var descend func(node uint32, n Node, depth int, value uint32)
		descend = func(node uint32, n Node, depth int, value uint32) {
			switch m.Step(); {
			case n == False:
			case depth < len(block):
				low, high := m.cofactors(n, block[depth])
				descend(node, low, depth+1, 2*value)
				descend(node, high, depth+1, 2*value+1)
			default:
				if _, known := numbers[n]; !known {
					numbers[n], children = uint32(len(children)), append(children, n)
				}
				l.arcs = append(l.arcs, arc{node, value, numbers[n]})
			}
		}
		for node, n := range nodes {
			descend(uint32(node), n, 0, 0)
		}
		layers[i], nodes = l, children
	}
	return layers
}

func (*sifter) cost(layers []layer) int {
	cost := 0
	for _, l := range layers {
		cost += l.weight * len(l.arcs)
	}
	return cost
}

// sift moves a layer both ways while the cost grows by less than a half, and leaves it where that was least.
func (s *sifter) sift(at int) {
	cost := s.cost(s.layers)
	best, least, start := at, cost, at
	move := func(direction int) {
		i := min(at, at+direction)
		cost -= s.cost(s.layers[i : i+2])
		s.swap(i)
		s.reweigh(i)
		if at, cost = at+direction, cost+s.cost(s.layers[i:i+2]); cost < least {
			best, least = at, cost
		}
	}
	for at > 0 && cost <= least+least/2 {
		move(-1)
	}
	for at < len(s.layers)-1 && (at < start || cost <= least+least/2) {
		move(1)
	}
	for at != best {
		move(cmp.Compare(best, at))
	}
}

// reweigh follows a swap of the layer at i with the next.
func (s *sifter) reweigh(i int) {
	risen, sunk := &s.layers[i], &s.layers[i+1]
	sunk.weight = risen.weight
	for _, top := range s.topsOf[sunk.block] {
		if *top == i {
			*top++
		}
	}
	risen.weight = 1
	if i > 0 {
		risen.weight = s.layers[i-1].weight
	}
	for _, top := range s.topsOf[risen.block] {
		if *top == i+1 {
			*top, risen.weight = i, risen.weight+1
		}
	}
}

// swap exchanges a layer with the next.
func (s *sifter) swap(i int) {
	upper, lower := s.layers[i], s.layers[i+1]
	starts := make([]uint32, 0, len(lower.arcs)+1)
	for j, a := range lower.arcs {
		if int(a.node) == len(starts) {
			starts = append(starts, uint32(j))
		}
	}
	starts = append(starts, uint32(len(lower.arcs)))
	paths := 0
	for _, a := range upper.arcs {
		paths += int(starts[a.child+1] - starts[a.child])
	}
	s.clearTable(paths)
	top, under := layer{lower.block, lower.weight, make([]arc, 0, len(upper.arcs))}, layer{upper.block, upper.weight, make([]arc, 0, len(lower.arcs))}
	for rest := upper.arcs; len(rest) > 0; {
		// Each path of the node, with the lower value in place of the node.
		node := rest[0].node
		for s.paths = s.paths[:0]; len(rest) > 0 && rest[0].node == node; rest = rest[1:] {
			for _, b := range lower.arcs[starts[rest[0].child]:starts[rest[0].child+1]] {
				s.paths = append(s.paths, arc{b.value, rest[0].value, b.child})
			}
		}
		slices.SortFunc(s.paths, func(a, b arc) int { return int(a.node<<16|a.value) - int(b.node<<16|b.value) })
		for from, to := 0, 1; from < len(s.paths); to++ {
			if to == len(s.paths) || s.paths[to].node != s.paths[from].node {
				top.arcs, from = append(top.arcs, arc{node, s.paths[from].node, s.intern(&under, s.paths[from:to])}), to
			}
		}
	}
	s.layers[i], s.layers[i+1] = top, under
}

func (s *sifter) clearTable(nodes int) {
	size := 4
	for size < nodes+nodes/4+1 {
		size *= 2
	}
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
}

// intern returns the node of a layer that has the values and children of these arcs. It adds one if there is none.
func (s *sifter) intern(l *layer, arcs []arc) uint32 {
	s.Step()
	var h uint32
	for _, a := range arcs {
		h = hash(h, a.value, a.child)
	}
	mask := uint32(len(s.table) - 1)
	for ; s.table[h&mask].end != 0; h++ {
		known := l.arcs[s.table[h&mask].start:s.table[h&mask].end]
		if slices.EqualFunc(known, arcs, func(a, b arc) bool { return a.value == b.value && a.child == b.child }) {
			return known[0].node
		}
	}
	var node uint32
	if len(l.arcs) > 0 {
		node = l.arcs[len(l.arcs)-1].node + 1
	}
	s.table[h&mask] = span{uint32(len(l.arcs)), uint32(len(l.arcs) + len(arcs))}
	for _, a := range arcs {
		l.arcs = append(l.arcs, arc{node, a.value, a.child})
	}
	return node
}
