package cycle

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// The values of an atom in a label. A formula takes no edge on which one of its atoms is Undefined.
const (
	False byte = iota
	True
	Undefined
)

// Edge is a step, with the number of the label that the atoms give it. Stuttering needs an edge too.
type Edge struct{ To, Label uint32 }

// Graph numbers its states from 0, the initial ones first. Edges to states that have not been added
// are ignored. The zero Graph is empty.
type Graph struct {
	Initial int

	// chunks hold each state's edges in ascending order, as varints: the distance from the last target, then the label.
	chunks [][]byte
	lists  []edgeList
	size   int64

	labels   []string
	labelIDs map[string]uint32
	packed   []byte
}

type edgeList struct{ chunk, start, end uint32 }

const (
	firstChunkSize = 1 << 12
	maxChunkSize   = 1 << 22
)

// Label numbers the values of the atoms, in the order in which the labels are first seen.
func (g *Graph) Label(values []byte) uint32 {
	id, known := g.labelIDs[string(values)]
	if !known {
		if g.labelIDs == nil {
			g.labelIDs = map[string]uint32{}
		}
		const entrySize = 64
		id, g.labels, g.size = uint32(len(g.labels)), append(g.labels, string(values)), g.size+int64(entrySize+len(values))
		g.labelIDs[g.labels[id]] = id
	}
	return id
}

// Values is the inverse of Label.
func (g *Graph) Values(label uint32) string { return g.labels[label] }

// Add adds the next state with all its edges. It reorders the slice, drops duplicates, and does not keep it.
func (g *Graph) Add(edges []Edge) {
	slices.SortFunc(edges, func(a, b Edge) int {
		return cmp.Compare(uint64(a.To)<<32|uint64(a.Label), uint64(b.To)<<32|uint64(b.Label))
	})
	g.packed = g.packed[:0]
	var previous uint32
	for _, edge := range slices.Compact(edges) {
		g.packed = binary.AppendUvarint(binary.AppendUvarint(g.packed, uint64(edge.To-previous)), uint64(edge.Label))
		previous = edge.To
	}
	last := len(g.chunks) - 1
	if last < 0 || len(g.chunks[last])+len(g.packed) > cap(g.chunks[last]) {
		size := max(len(g.packed), min(firstChunkSize+int(g.size), maxChunkSize))
		g.chunks, g.size, last = append(g.chunks, make([]byte, 0, size)), g.size+int64(size), last+1
	}
	start := len(g.chunks[last])
	g.chunks[last] = append(g.chunks[last], g.packed...)
	g.lists = append(g.lists, edgeList{uint32(last), uint32(start), uint32(len(g.chunks[last]))})
}

// States counts the states that have been added.
func (g *Graph) States() int { return len(g.lists) }

// Bytes is the memory that the graph holds.
func (g *Graph) Bytes() int64 { return g.size + int64(12*cap(g.lists)) }

// An edgeCursor reads the edges of one state.
type edgeCursor struct {
	rest []byte
	Edge
}

func (g *Graph) edgesOf(state uint32) edgeCursor {
	list := g.lists[state]
	return edgeCursor{rest: g.chunks[list.chunk][list.start:list.end]}
}

// advance moves to the next edge, and reports whether there is one to a state below limit.
func (c *edgeCursor) advance(limit uint32) bool {
	if len(c.rest) == 0 {
		return false
	}
	distance, n := binary.Uvarint(c.rest)
	label, m := binary.Uvarint(c.rest[n:])
	c.rest, c.To, c.Label = c.rest[n+m:], c.To+uint32(distance), uint32(label)
	return c.To < limit
}
