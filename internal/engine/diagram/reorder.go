package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// maxSiftedWidth is the most bits of a block that is sifted: it has an arc for each value.
const maxSiftedWidth = 10

// reorder sifts the states so far if their diagram has grown enough, and reports whether it changed the order.
func (a *attempt) reorder() bool {
	if !a.task.Uses(Sifting) || !a.wantsLassos() && len(a.openSafety()) == 0 {
		return false
	}
	sample := a.history.reached()
	size := a.Size(sample)
	if seen := a.Size(a.rings.seen); seen > size {
		sample, size = a.rings.seen, seen
	}
	if size < a.tuning.siftAt {
		return false
	}
	var narrow []block
	var places []int
	var sifted [][]bdd.Level
	var wide []bdd.Level
	for i, b := range a.order {
		if levels := a.levelsOf(b); len(levels) > maxSiftedWidth {
			wide = append(wide, levels...)
		} else {
			narrow, places, sifted = append(narrow, b), append(places, i), append(sifted, levels)
		}
	}
	order, before, after := a.Sift(a.Exists(a.Cube(wide), sample), sifted, hyperedges(narrow, len(a.fields), a.touched), 1<<22+a.Steps())
	if a.tuning.siftAt = 3 * size; 3*after > 2*before {
		return false
	}
	a.tuning.siftAt = 2 * size
	a.previous = slices.Clone(a.order)
	for i, place := range places {
		a.order[place] = narrow[order[i]]
	}
	return true
}
