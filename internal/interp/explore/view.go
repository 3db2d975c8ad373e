package explore

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/value"
)

// concretisationTries bounds the behaviours that are tried for one lasso of representatives.
const concretisationTries = 1000

// concretise finds a behaviour that has the views of a lasso of representatives, and that replays as a
// violation. There may be none, if the view hides something that matters.
func (s *explorer) concretise(lasso replay.Claim) (concrete replay.Claim, found bool) {
	w, tries := s.workers[0], 0
	wanted := append(slices.Clone(lasso.States), lasso.States[lasso.Loop])
	var extend func(path []value.State) bool
	extend = func(path []value.State) bool {
		if len(path) == len(wanted) {
			concrete, tries = lasso, tries+1
			concrete.States, concrete.Closing = path[:len(path)-1], path[len(path)-1]
			_, err := replay.Confirm(s.ctx, s.model, concrete)
			return err == nil
		}
		candidates := w.successorsAndSelf(path[len(path)-1])
		tries++
		return slices.ContainsFunc(candidates, func(next value.State) bool {
			return tries < concretisationTries && slices.Equal(w.keyOf(next), w.keyOf(wanted[len(path)])) && extend(append(slices.Clip(path), next))
		})
	}
	found = extend(wanted[:1])
	return concrete, found
}

func (w *worker) successorsAndSelf(from value.State) []value.State {
	states := []value.State{from}
	// The search has already met any error that there is.
	_ = w.Interpreter.Successors(w.model.Next, from, func(step eval.Step) bool {
		if step.Error == nil && !slices.ContainsFunc(states, step.State.Equal) {
			states = append(states, slices.Clone(step.State))
		}
		return true
	})
	return states
}

func (w *worker) keyOf(state value.State) []intern.ID {
	return w.appendKey(nil, w.ImportState(nil, state))
}
