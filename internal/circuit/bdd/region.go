package bdd

import "slices"

// Region is the vertices that have been made since some moment. A collection touches no others, so
// the functions that the callers hold stay valid without being named.
type Region struct {
	manager *Manager
	start   int
	// kept counts the vertices that survived the last collection.
	kept int
}

// Region begins a region.
func (m *Manager) Region() Region { return Region{manager: m, start: len(m.vertices)} }

// Collect may free the vertices of the region that the roots do not need, and then updates the roots.
// After it, every other function that was made in the region is invalid, and so is every later Region.
func (r *Region) Collect(roots ...*Node) {
	if r.Due() {
		r.manager.compact(r.start, roots)
		r.kept = len(r.manager.vertices) - r.start
	}
}

// Due reports whether Collect would do anything.
func (r *Region) Due() bool {
	m := r.manager
	made := len(m.vertices) - r.start - r.kept
	if len(m.vertices) > m.limits.Nodes/4*3 {
		return made > m.limits.Nodes/32
	}
	return made > max(m.limits.Garbage, r.kept)
}

const dead = ^Node(0)

// compact slides the surviving vertices down, which keeps children older than their parents.
func (m *Manager) compact(start int, roots []*Node) {
	moved := m.survivors(start, roots)
	forward := func(n Node) Node {
		if int(n>>1) < start {
			return n
		}
		return moved[int(n>>1)-start] | n&1
	}
	// Buckets list the newest vertex first, so this takes just the region out of them.
	for i := len(m.vertices) - 1; i >= start; i-- {
		*m.bucket(&m.vertices[i]) = m.vertices[i].next
	}
	end := start
	for i, v := range m.vertices[start:] {
		if moved[i] != dead {
			m.vertices[end], moved[i] = vertex{level: v.level, low: forward(v.low), high: forward(v.high)}, Node(end<<1)
			m.link(end)
			end++
		}
	}
	m.vertices = m.vertices[:end]
	// A root may be listed twice.
	values := make([]Node, len(roots))
	for i, root := range roots {
		values[i] = forward(*root)
	}
	for i, root := range roots {
		*root = values[i]
	}
	m.forwardCache(forward)
}

// survivors has an entry for each vertex from start on, which is dead unless the roots need the vertex.
func (m *Manager) survivors(start int, roots []*Node) []Node {
	marks := slices.Repeat([]Node{dead}, len(m.vertices)-start)
	mark := func(n Node) {
		if int(n>>1) >= start {
			marks[int(n>>1)-start] = False
		}
	}
	for _, root := range roots {
		mark(*root)
	}
	for i := len(marks) - 1; i >= 0; i-- {
		if marks[i] != dead {
			mark(m.vertices[start+i].low)
			mark(m.vertices[start+i].high)
		}
	}
	return marks
}

func (m *Manager) forwardCache(forward func(Node) Node) {
	const operand = 1<<operationShift - 1
	var moved []cacheEntry
	for i, e := range m.cache {
		f := cacheEntry{forward(e.a), forward(e.b), e.c, forward(e.result)}
		if e.c < opSuccessors {
			f.c = e.c&^operand | forward(e.c&operand)
		}
		if f == e {
			continue
		}
		if m.cache[i] = (cacheEntry{}); f.a != dead && f.b != dead && f.c != dead && f.result != dead {
			moved = append(moved, f)
		}
	}
	for _, e := range moved {
		m.store(e.a, e.b, e.c, e.result)
	}
}

// Roots points at each of the functions.
func Roots(functions []Node) []*Node {
	roots := make([]*Node, len(functions))
	for i := range functions {
		roots[i] = &functions[i]
	}
	return roots
}
