package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// A stateGraph is a graph whose states are assignments.
type stateGraph struct {
	*bdd.Manager
	// variables are those of a state, ascending.
	variables []bdd.Level
	step      func(bdd.Node, bdd.Direction) bdd.Node
}

// one picks a single state from a set that is not empty.
func (g stateGraph) one(set bdd.Node) bdd.Node { return g.Minterm(g.variables, g.Pick(set)) }

// rings is a breadth-first search that keeps its levels, so that it can give shortest paths.
type rings struct {
	stateGraph
	// levels holds the states that are first reached after each number of steps, and seen all of them.
	levels []bdd.Node
	seen   bdd.Node
}

func (g stateGraph) rings(start bdd.Node) *rings { return &rings{g, []bdd.Node{start}, start} }

func (r *rings) depth() int { return len(r.levels) - 1 }

func (r *rings) frontier() bdd.Node { return r.levels[r.depth()] }

func (r *rings) roots() []*bdd.Node { return append(bdd.Roots(r.levels), &r.seen) }

// growWhile adds levels until one is empty or more says no. More must keep none of the functions that it makes.
func (r *rings) growWhile(more func() bool) {
	for region := r.Region(); r.frontier() != bdd.False && more(); {
		next := r.And(r.step(r.frontier(), bdd.Forward), r.seen.Not())
		r.levels, r.seen = append(r.levels, next), r.Or(r.seen, next)
		if region.Due() {
			region.Collect(r.roots()...)
		}
	}
}

// pathTo returns the states of a shortest path into a set, which must be reachable.
func (r *rings) pathTo(target bdd.Node) []bdd.Node {
	r.growWhile(func() bool { return !r.Meets(r.seen, target) })
	depth := slices.IndexFunc(r.levels, func(level bdd.Node) bool { return r.Meets(level, target) })
	path := make([]bdd.Node, depth+1)
	path[depth] = r.one(r.And(r.levels[depth], target))
	for ; depth > 0; depth-- {
		region := r.Region()
		path[depth-1] = r.one(r.And(r.levels[depth-1], r.step(path[depth], bdd.Backward)))
		region.Collect(&path[depth-1])
	}
	return path
}
