package explore

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// merging says what the key of a state is made of, before symmetry and marks.
type merging struct {
	// active says that different states can have the same key.
	active bool
	// Either the key has some of the variables, or it has the value of a view.
	variables []int
	view      *compact.Formula
}

func (s *explorer) view() *model.Expr { return cmp.Or(s.View, s.Plan.View) }

func (s *explorer) chooseMerging() {
	variables := s.model.Spec.Variables
	shown, isTuple := []int(nil), true
	if s.view() != nil {
		shown, isTuple = s.view().Variables(nil)
	}
	if !isTuple {
		s.merging = merging{active: true, view: s.program.View}
		return
	}
	for i := range variables {
		if (s.view() == nil || slices.Contains(shown, i)) && (s.Plan.Unread == nil || !s.Plan.Unread[i]) {
			s.merging.variables = append(s.merging.variables, i)
		}
	}
	s.merging.active = len(s.merging.variables) < len(variables) || s.workers[0].canonicaliser != nil
}

func (s *explorer) keyWidth() int {
	width := len(s.merging.variables)
	if s.merging.view != nil {
		width = 2
	}
	if s.marked {
		width++
	}
	return width
}

// appendKey takes a state whose values are kept.
func (w *worker) appendKey(key []intern.ID, state compact.State) []intern.ID {
	start := len(key)
	if w.merging.view == nil {
		for _, i := range w.merging.variables {
			key = append(key, state[i])
		}
	} else if view, err := w.Value(w.merging.view, state, nil); err == nil {
		key = append(key, intern.True, view)
	} else {
		// A state without a view stands for itself.
		key = append(key, intern.False, w.Share(intern.Tuple, intern.None, state))
	}
	if w.canonicaliser != nil {
		w.canonicaliser.Canonicalise(key[start:])
	}
	return key
}

// rebuildsTraces reports whether only the keys of the expanded states are kept.
func (s *explorer) rebuildsTraces() bool { return s.merging.active && s.graph == nil && !s.marked }

// load returns a stored state in the room of another, with its marks.
func (w *worker) load(room compact.State, id uint32) (state compact.State, marks uint32) {
	keys, states := &w.store.keys, &w.store.states
	if w.marked || !w.merging.active {
		state = keys.unpack(&w.Heap, room, keys.row(id))
	}
	if w.marked {
		state, marks = state[:len(state)-1], uint32(state[len(state)-1])
	}
	if w.merging.active {
		state = states.unpack(&w.Heap, room, states.row(id))
	}
	return state, marks
}

func (w *worker) storeState(id uint32, state compact.State, parent uint32) {
	states := &w.store.states
	var similar []intern.ID
	if parent != noState {
		similar = states.row(parent)
	}
	states.pack(&w.Heap, states.row(id)[:0], state, similar)
}
