package explore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A finding is a violation at a stored state, or on a step from there to one more.
type finding struct {
	property int
	at       uint32
	then     value.State
	// expanded is the state of the round that led to it, which orders the findings.
	expanded uint32
}

// reportRound reports the findings of a round, but for those that must wait for the end of the level.
func (s *explorer) reportRound(findings []finding) error {
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.expanded, b.expanded) })
	return s.report(slices.DeleteFunc(findings, func(f finding) bool {
		early := s.last && f.then != nil && s.model.Properties[f.property].Kind == model.Deadlock
		if early && s.deferred == nil {
			s.deferred = []finding{f}
		}
		return early
	}))
}

func (s *explorer) report(findings []finding) error {
	for _, f := range findings {
		if s.reached[f.property] {
			continue
		}
		s.reached[f.property] = true
		states, err := s.workers[0].path(f.at)
		if err != nil {
			return err
		}
		if f.then != nil {
			states = append(states, f.then)
		}
		claim := replay.Claim{Property: s.whole.Properties[f.property]}
		if claim.States, err = s.Plan.Complete(s.ctx, s.whole, states, claim.Property.LastAction); err != nil {
			return err
		}
		s.ledger.Reach(f.property, claim)
	}
	return nil
}

func (w *worker) export(id uint32) value.State {
	state, _ := w.load(compact.State{}, id)
	return w.ExportAll(state)
}

// path is a shortest behaviour that ends in a state. It is empty for noState.
func (w *worker) path(id uint32) (states []value.State, err error) {
	var ids []uint32
	for ; id != noState; id = w.store.parent(id) {
		ids = append(ids, id)
	}
	var state compact.State
	for _, id := range slices.Backward(ids) {
		if !w.rebuildsTraces() {
			states = append(states, w.export(id))
			continue
		}
		if state, err = w.rebuild(state, id); err != nil {
			return nil, err
		}
		states = append(states, w.ExportAll(state))
	}
	return states, nil
}

// rebuild finds the state that was stored under a number: the first successor of its parent with its key.
func (w *worker) rebuild(parent compact.State, id uint32) (found compact.State, err error) {
	wanted := w.store.keys.unpack(&w.Heap, nil, w.store.keys.row(id))
	look := func(step compact.Step) bool {
		if state := w.KeepState(compact.State{}, step.State); step.Error == nil && slices.Equal(w.appendKey(nil, state), wanted) {
			if admitted, _ := w.Admits(parent, state, compact.AllVariables); admitted {
				found = state
			}
		}
		return found == nil
	}
	if parent == nil {
		err = w.Initial(look)
	} else {
		err = w.Successors(parent, look)
	}
	if found == nil {
		return nil, cmp.Or(err, w.ctx.Err(), errors.New("a stored state is no successor of its parent"))
	}
	return found, nil
}
