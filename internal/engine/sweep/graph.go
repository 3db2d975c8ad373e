package sweep

import (
	"slices"

	"github.com/fathom/fathom/internal/engine/cycle"
)

// A grapher lists the states of a labelled circuit breadth first, with the steps between them.
type grapher struct {
	*machine
	edges          cycle.Graph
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
	return g.states.bytes.Load() + g.labels.bytes.Load() + int64(8*cap(g.edges.Edges)+4*cap(g.edges.Starts)+len(g.edges.Labels)*(16+len(g.edges.Atoms)))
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
	for end := g.states.count(); len(g.edges.Starts) < end && !g.halted; {
		first := len(g.edges.Starts)
		n := min(laneCount, end-first)
		clear(g.batch)
		for lane := range n {
			copy(g.stateIn(g.batch, lane), g.states.key(uint32(first+lane)))
		}
		g.expand(g.load(n))
		for lane, edges := range g.byLane[:n] {
			g.edges.Starts, g.edges.Edges = append(g.edges.Starts, uint32(len(g.edges.Edges))), append(g.edges.Edges, edges...)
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
	// Duplicates do no harm, so only the latest edges are compared.
	const recent = 16
	for lane := range where.all {
		next, edges := g.stateIn(g.next, lane), g.byLane[lane]
		edge := cycle.Edge{To: g.states.number(next[:g.stateWords]), Label: g.label(next[g.stateWords:])}
		if !slices.Contains(edges[max(0, len(edges)-recent):], edge) {
			g.byLane[lane] = append(edges, edge)
		}
	}
}

func (g *grapher) label(bits []uint64) uint32 {
	number := g.labels.number(bits)
	if int(number) == len(g.edges.Labels) {
		truths := make([]byte, len(g.edges.Atoms))
		for i := range truths {
			truths[i] = byte(bits[i/64] >> (i % 64) & 1)
		}
		g.edges.Labels = append(g.edges.Labels, string(truths))
	}
	return number
}
