// Package layout maps the values of state variables to bits and back.
//
// A layout is only a guess. Storing a value also yields the condition that it does not fit, and the
// engines search for that condition like any other.
package layout

import (
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	firstUnfolding = 4
	maxUnfolding   = 128
)

// Layout is the values that each variable can hold. Its methods return changed copies.
type Layout struct {
	shapes []*shape
	// Unfolding is how deep a recursion goes before the encoding gives up on it.
	Unfolding int
	cutShort  bool
	// symmetry closes a shape under a group if the shape is merged with each of its images in turn.
	symmetry []renaming
}

// New returns a layout for that many variables that holds no value.
func New(variables int) *Layout {
	l := &Layout{shapes: make([]*shape, variables), Unfolding: firstUnfolding}
	for i := range l.shapes {
		l.shapes[i] = &shape{}
	}
	return l
}

func (l *Layout) clone() *Layout {
	copied := *l
	copied.shapes, copied.cutShort = make([]*shape, len(l.shapes)), false
	for i, s := range l.shapes {
		copied.shapes[i] = s.clone()
	}
	return &copied
}

func (l *Layout) generalise() {
	for _, s := range l.shapes {
		for _, rename := range l.symmetry {
			s.merge(s.mapped(rename))
		}
		s.generalise()
	}
}

// With makes room for the states, in which nil stands for no value, and reports whether any was new.
func (l *Layout) With(states []value.State) (*Layout, bool) {
	wider, grew := l.clone(), false
	for _, state := range states {
		for i, v := range state {
			grew = v != nil && wider.shapes[i].add(v) || grew
		}
	}
	wider.generalise()
	return wider, grew
}

// CutShort notes that a recursion went past the unfolding, so that Widen has more to try.
func (l *Layout) CutShort() *Layout {
	noted := *l
	noted.cutShort = true
	return &noted
}

// Widen implements encoded.Layout.
func (l *Layout) Widen(states []value.State) (encoded.Layout, bool) {
	wider, grew := l.With(states)
	if !grew && l.cutShort && l.Unfolding < maxUnfolding {
		wider.Unfolding, grew = min(l.Unfolding*3/2, maxUnfolding), true
	}
	return wider, grew
}
