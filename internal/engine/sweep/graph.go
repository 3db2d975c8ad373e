package sweep

import (
	"github.com/fathom/fathom/internal/engine/cycle"
)

// A grapher lists the states of a labelled circuit breadth first, with the steps between them.
type grapher struct {
	*machine
	edges          cycle.Graph
	atoms          int
	stutter        *rule
	states, labels numbering
	byLane         [laneCount][]cycle.Edge
}

// A numbering is a table that uses one shard, so that a state's index there is its number.
type numbering struct{ table }

func (n *numbering) number(key []uint64) uint32 {
	s := &n.shards[0]
	if !n.reserve(s, s.count+1) {
		n.overflowed.Store(true)
		return 0
	}
	return uint32(s.insert(hashOf(key), noParent, key))
}

func (n *numbering) count() int { return n.shards[0].count }

func (n *numbering) key(number uint32) []uint64 { return n.shards[0].state(int(number), n.words) }

func (g *grapher) bytes() int64 {
	return g.states.bytes.Load() + g.labels.bytes.Load() + g.edges.Bytes()
}

func (g *grapher) begin() {
	for _, r := range g.starts {
		g.start(r, func(r *rule, where lanes) bool {
			g.apply(r, where)
			for lane := range where.all {
				g.states.number(g.stateIn(g.next, lane)[:g.stateWords])
			}
			return true
		})
	}
	g.edges.Initial = g.states.count()
}

// expandLevel gives edges to every state that has none yet. One outside the constraint gets an empty list.
func (g *grapher) expandLevel() {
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

func (g *grapher) expand(inside lanes) {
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

func (g *grapher) connect(where lanes) {
	for lane := range where.all {
		next := g.stateIn(g.next, lane)
		g.byLane[lane] = append(g.byLane[lane], cycle.Edge{To: g.states.number(next[:g.stateWords]), Label: g.label(next[g.stateWords:])})
	}
}

// label numbers the packed values of the atoms as the graph does.
func (g *grapher) label(bits []uint64) uint32 {
	known := g.labels.count()
	number := g.labels.number(bits)
	if int(number) == known {
		values := make([]byte, g.atoms)
		for i := range values {
			values[i] = byte(bits[i/64] >> (i % 64) & 1)
		}
		g.edges.Label(values)
	}
	return number
}
