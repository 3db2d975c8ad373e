package diagram

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// maxSiftedWidth is the most bits of a block that is sifted: it has an arc for each value.
const maxSiftedWidth = 10

// reordered returns the attempt to go on with: this one, or one in a sifted order that has found more
// states in no more steps. The states so far are a biased sample, so the sifted order may be worse.
func (a *attempt) reordered() (*attempt, error) {
	var order []block
	steps := a.Steps()
	if err := a.do(func() { order = a.sift() }); err != nil || order == nil {
		return a, err
	}
	// Sifting does not see how large the actions become.
	rival, err := a.newAttempt(order, min(a.tuning.buildSteps, 1<<18+4*a.buildSteps))
	for err == nil && rival.isWanted() && rival.states <= a.states && rival.Steps() < steps {
		err = rival.do(rival.proceed)
	}
	switch {
	case errors.Is(err, errTooLarge) || errors.Is(err, bdd.ErrNodes):
		return a, nil
	case err == nil && rival.isWanted() && rival.states < a.states:
		return a, nil
	}
	return rival, err
}

// sift returns a better order for the states so far if their diagram has grown enough, and there is one.
func (a *attempt) sift() []block {
	if !a.task.Uses(Sifting) {
		return nil
	}
	sample := a.history.reached()
	size := a.Size(sample)
	if seen := a.Size(a.rings.seen); seen > size {
		sample, size = a.rings.seen, seen
	}
	if size < a.tuning.siftAt {
		return nil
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
		return nil
	}
	better := slices.Clone(a.order)
	for i, place := range places {
		better[place] = narrow[order[i]]
	}
	return better
}
