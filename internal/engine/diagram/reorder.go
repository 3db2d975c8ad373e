package diagram

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// reordered returns the attempt to go on with: this one, or one in a sifted order that has found more
// states in no more steps. The states so far are a biased sample, so the sifted order may be worse.
func (a *attempt) reordered() (*attempt, error) {
	var order []block
	steps := a.Steps()
	if err := a.do(func() { order = a.sift() }); err != nil || order == nil {
		return a, err
	}
	other, err := a.newAttempt(order, min(a.tuning.buildSteps, rebuildSteps+rebuildFactor*a.buildSteps))
	for err == nil && other.isWanted() && other.states <= a.states && other.Steps() < steps {
		err = other.do(other.proceed)
	}
	switch {
	case errors.Is(err, errTooLarge) || errors.Is(err, bdd.ErrNodes):
		return a, nil
	case err == nil && other.isWanted() && other.states < a.states:
		return a, nil
	}
	return other, err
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
	order, before, after := a.Sift(a.Exists(a.Cube(wide), sample), sifted, hyperedges(narrow, len(a.fields), a.touched), siftSteps+a.Steps())
	if a.tuning.siftAt = 3 * size; 3*after > 2*before {
		return nil
	}
	better := slices.Clone(a.order)
	for i, place := range places {
		better[place] = narrow[order[i]]
	}
	return better
}
