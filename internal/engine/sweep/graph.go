package sweep

import (
	"github.com/fathom/fathom/internal/engine/cycle"
)

// A graphBuilder lists the states of a labelled circuit breadth first, with the steps between them.
type graphBuilder struct {
	*machine
	edges          cycle.Graph
	atoms          int
	stutter        *rule
	states, labels *numbering
	// labelled counts the labels that edges has been told of.
	labelled uint32
	byLane   [laneCount][]cycle.Edge
}

// A numbering is a table with one writer, so that a state's index is its number.
type numbering struct {
	*writer
	keys    []uint64
	numbers [laneCount]uint32
}

func newNumbering(k *kernel, words int, maxBytes int64) *numbering {
	return &numbering{writer: newTable(k, words, maxBytes).newWriter()}
}

// number returns the numbers of the lanes' entries from some word on, in the order of the lanes.
func (n *numbering) number(m *machine, where *lanes, offset int) []uint32 {
	n.keys = n.keys[:0]
	for lane := range where.all {
		n.keys = append(n.keys, m.stateIn(m.next, lane)[offset:][:n.words]...)
	}
	clear(n.numbers[:where.count()])
	n.add(n.keys, 0, n.numbers[:])
	return n.numbers[:where.count()]
}

func (n *numbering) count() int { return int(n.fresh) }

func (n *numbering) key(number uint32) []uint64 { return n.states(number, 1) }

func (g *graphBuilder) bytes() int64 { return g.states.bytes() + g.labels.bytes() + g.edges.Bytes() }

func (g *graphBuilder) begin() {
	for _, r := range g.starts {
		g.start(r, func(r *rule, where lanes) bool {
			g.apply(r, where)
			g.states.number(g.machine, &where, 0)
			return true
		})
	}
	g.edges.Initial = g.states.count()
}

// expandLevel gives edges to every state that has none yet. One outside the constraint gets an empty list.
func (g *graphBuilder) expandLevel() {
	for end := g.states.count(); g.edges.States() < end && !g.halted; {
		first := g.edges.States()
		n := min(laneCount, end-first)
		clear(g.batch)
		for lane := range n {
			copy(g.stateIn(g.batch, lane), g.states.key(uint32(first+lane)))
		}
		g.expand(g.load(n))
		for lane, edges := range g.byLane[:n] {
			g.edges.Add(edges)
			g.byLane[lane] = edges[:0]
		}
	}
}

func (g *graphBuilder) expand(inside lanes) {
	g.fire(g.stutter, inside, func(r *rule, where lanes) bool {
		g.apply(r, where)
		g.connect(where)
		// The actions flip what differs from this label.
		copy(g.batch, g.next)
		return true
	})
	take := func(r *rule, where lanes) bool {
		g.connect(g.apply(r, where))
		return true
	}
	for _, r := range g.actions {
		g.fire(r, inside, take)
	}
}

func (g *graphBuilder) connect(where lanes) {
	targets, labels := g.states.number(g.machine, &where, 0), g.labels.number(g.machine, &where, g.stateWords)
	for lane := range where.all {
		g.byLane[lane] = append(g.byLane[lane], cycle.Edge{To: targets[0], Label: labels[0]})
		targets, labels = targets[1:], labels[1:]
	}
	for ; int(g.labelled) < g.labels.count(); g.labelled++ {
		bits, values := g.labels.key(g.labelled), make([]byte, g.atoms)
		for i := range values {
			values[i] = byte(bits[i/64] >> (i % 64) & 1)
		}
		g.edges.Label(values)
	}
}
