package bdd

import "github.com/fathom/fathom/internal/circuit/pages"

// An operation is kept in the top bits of its third operand. A cacheEntry of zeros matches none.
const (
	operationShift = 28

	opAnd Node = iota << operationShift
	opMeets
	opImage // and the next, for Backward
	_
	// From here on, the third operand is no function but a suffix of a Partition.
	opSuccessors
	_
	opSaturate
	_
)

// The cache is direct-mapped: a new result replaces whatever has its slot.
type cacheEntry struct{ a, b, c, result Node }

func (m *Manager) slot(a, b, c Node) *cacheEntry {
	return &m.cache[hash(uint32(a), uint32(b), uint32(c))&uint32(len(m.cache)-1)]
}

// lookup counts a step if the result is not known.
func (m *Manager) lookup(a, b, c Node) (Node, bool) {
	if e := m.slot(a, b, c); e.a == a && e.b == b && e.c == c {
		return e.result, true
	}
	m.Step()
	return False, false
}

func (m *Manager) store(a, b, c, result Node) Node {
	*m.slot(a, b, c) = cacheEntry{a, b, c, result}
	return result
}

// growCache doubles the cache if that leaves it within size.
func (m *Manager) growCache(size int) {
	old := m.cache
	if 2*len(old) > size {
		return
	}
	m.cache = pages.Make[cacheEntry](2 * len(old))
	for _, e := range old {
		if e.c != 0 {
			m.store(e.a, e.b, e.c, e.result)
		}
	}
}
