package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// A history is the stages of a search that is not breadth first. The first is the initial states, and
// each state of a later one is reached from the stage before, through states of its own.
//
// So a path can be found by short searches backwards from single states, where one search from the
// initial states would need far larger diagrams. The path need not be shortest.
type history struct {
	stateGraph
	stages []bdd.Node
}

func (h *history) reached() bdd.Node { return h.stages[len(h.stages)-1] }

func (h *history) add(states bdd.Node) {
	if all := h.Or(h.reached(), states); all != h.reached() {
		h.stages = append(h.stages, all)
	}
}

// firstWith is the first stage that meets a set.
func (h *history) firstWith(set bdd.Node) int {
	return slices.IndexFunc(h.stages, func(stage bdd.Node) bool { return h.Meets(stage, set) })
}

// pathTo returns the states of a path into a set, which the last stage must meet.
func (h *history) pathTo(target bdd.Node) []bdd.Node {
	stage := h.firstWith(target)
	path := []bdd.Node{h.one(h.And(h.stages[stage], target))}
	for region := h.Region(); stage > 0; region.Collect(bdd.Roots(path)...) {
		backwards := h.stateGraph
		backwards.step = func(set bdd.Node, d bdd.Direction) bdd.Node { return h.And(h.stages[stage], h.step(set, d.Reverse())) }
		r := backwards.rings(path[len(path)-1])
		r.growWhile(func() bool { return !h.Meets(r.frontier(), h.stages[stage-1]) })
		earlier := h.firstWith(r.frontier())
		path, stage = append(path, r.pathTo(h.stages[earlier])[1:]...), earlier
	}
	slices.Reverse(path)
	return path
}

// shortPathTo is pathTo, but first spends some steps on a breadth-first search.
func (h *history) shortPathTo(target bdd.Node, steps int64) []bdd.Node {
	r, deadline := h.rings(h.stages[0]), h.Steps()+steps
	if r.growWhile(func() bool { return !h.Meets(r.frontier(), target) && h.Steps() < deadline }); h.Meets(r.frontier(), target) {
		return r.pathTo(target)
	}
	return h.pathTo(target)
}
