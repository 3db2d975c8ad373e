package bdd

// And is the conjunction of a and b.
func (m *Manager) And(a, b Node) Node {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if known, ok := m.lookup(a, b, opAnd); ok {
		return known
	}
	top := min(m.level(a), m.level(b))
	a0, a1 := m.cofactors(a, top)
	b0, b1 := m.cofactors(b, top)
	return m.store(a, b, opAnd, m.node(top, m.And(a0, b0), m.And(a1, b1)))
}

// Or is the disjunction of a and b.
func (m *Manager) Or(a, b Node) Node { return m.And(a.Not(), b.Not()).Not() }

// Iff is true where a and b are equal.
func (m *Manager) Iff(a, b Node) Node { return m.Or(m.And(a, b), m.And(a.Not(), b.Not())) }

// Meets reports whether a and b can be true together. It makes no vertices.
func (m *Manager) Meets(a, b Node) bool {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return false
	case a == True || a == b:
		return true
	}
	if known, ok := m.lookup(a, b, opMeets); ok {
		return known == True
	}
	top := min(m.level(a), m.level(b))
	a0, a1 := m.cofactors(a, top)
	b0, b1 := m.cofactors(b, top)
	result := False
	if m.Meets(a0, b0) || m.Meets(a1, b1) {
		result = True
	}
	return m.store(a, b, opMeets, result) == True
}

// Exists quantifies the variables of a cube away. They must be even levels whose next level f does not read.
func (m *Manager) Exists(cube, f Node) Node { return m.Image(f, Relation{True, cube}, Forward) }

// Direction says which way a relation is followed.
type Direction uint8

// The directions.
const (
	Forward Direction = iota
	Backward
)

// Reverse is the other direction.
func (d Direction) Reverse() Direction { return d ^ 1 }

func (d Direction) of(operation Node) Node { return operation + Node(d)<<operationShift }

// Relation is a set of steps.
type Relation struct {
	// Holds reads any bits of the state, and the written bits of the next state.
	Holds Node
	// Writes is the cube of the even levels that may change. All other variables keep their values.
	Writes Node
}

// Image is the successors of a set of states, or its predecessors.
func (m *Manager) Image(set Node, r Relation, d Direction) Node {
	return m.image(set, r.Holds, r.Writes, d.of(opImage))
}

func (m *Manager) image(set, holds, writes, operation Node) Node {
	if set == False || holds == False {
		return False
	}
	if holds == True && (set == True || writes == True) {
		return set
	}
	top := min(m.level(set), m.level(holds))
	for m.level(writes) < top&^1 {
		writes = m.vertices[writes>>1].high
	}
	if known, ok := m.lookup(set, holds, writes|operation); ok {
		return known
	}
	written := m.level(writes) == top&^1
	if written {
		top &^= 1
	}
	s0, s1 := m.cofactors(set, top)
	h0, h1 := m.cofactors(holds, top)
	if !written {
		return m.store(set, holds, writes|operation, m.node(top, m.image(s0, h0, writes, operation), m.image(s1, h1, writes, operation)))
	}
	h00, h01 := m.cofactors(h0, top+1)
	h10, h11 := m.cofactors(h1, top+1)
	if operation != opImage {
		h01, h10 = h10, h01
	}
	rest := m.vertices[writes>>1].high
	low := m.Or(m.image(s0, h00, rest, operation), m.image(s1, h10, rest, operation))
	high := m.Or(m.image(s0, h01, rest, operation), m.image(s1, h11, rest, operation))
	return m.store(set, holds, writes|operation, m.node(top, low, high))
}
