package bdd

import (
	"math/big"
	"slices"
)

// Assignment holds the variables that are true.
type Assignment map[Level]bool

// Pick returns an assignment that satisfies f, which must not be False. It prefers false values.
func (m *Manager) Pick(f Node) Assignment {
	picked := Assignment{}
	for f != True {
		top := m.level(f)
		low, high := m.cofactors(f, top)
		if f = low; low == False {
			f, picked[top] = high, true
		}
	}
	return picked
}

// Minterm is true just where the ascending levels have the values of the assignment.
func (m *Manager) Minterm(levels []Level, values Assignment) Node {
	f := True
	for _, level := range slices.Backward(levels) {
		if values[level] {
			f = m.node(level, False, f)
		} else {
			f = m.node(level, f, False)
		}
	}
	return f
}

// Cube is the conjunction of the variables, in any order.
func (m *Manager) Cube(levels []Level) Node {
	f := True
	for _, level := range slices.Backward(slices.Sorted(slices.Values(levels))) {
		f = m.node(level, False, f)
	}
	return f
}

// Size counts the vertices of a function.
func (m *Manager) Size(f Node) int {
	seen := map[Node]struct{}{False: {}}
	var visit func(Node)
	visit = func(n Node) {
		if _, known := seen[n&^1]; !known {
			m.Step()
			seen[n&^1] = struct{}{}
			visit(m.vertices[n>>1].low)
			visit(m.vertices[n>>1].high)
		}
	}
	visit(f)
	return len(seen) - 1
}

// Count counts the assignments of the ascending levels that satisfy f, which must read no others.
func (m *Manager) Count(f Node, levels []Level) *big.Int {
	counts := map[Node]*big.Int{False: new(big.Int), True: big.NewInt(1)}
	// from counts over the levels from an index on.
	var from func(n Node, index int) *big.Int
	from = func(n Node, index int) *big.Int {
		top, _ := slices.BinarySearch(levels, m.level(n))
		if counts[n] == nil {
			m.Step()
			low, high := m.cofactors(n, levels[top])
			counts[n] = new(big.Int).Add(from(low, top+1), from(high, top+1))
		}
		if top == index {
			return counts[n]
		}
		return new(big.Int).Lsh(counts[n], uint(top-index))
	}
	return from(f, 0)
}
