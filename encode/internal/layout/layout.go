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
	// LargestSample is the most parts that a value may have if it is only a hint at the layout.
	LargestSample = 4096
	// largestValue is the most parts of a value for which a layout is widened.
	largestValue = 1 << 17
	bytesPerPart = 16
)

// Layout is the values that each variable can hold. Its methods return changed copies.
type Layout struct {
	shapes []*shape
	// Unfolding is how deep a recursion goes before the encoding gives up on it.
	Unfolding int
	cutShort  bool
	widenings int
	slotted   bool
	// symmetry closes a shape under a group if the shape is merged with each of its images in turn.
	symmetry []renaming
}

// New returns a layout for that many variables that holds no value.
func New(variables int) *Layout {
	return &Layout{shapes: emptyShapes(variables), Unfolding: firstUnfolding}
}

func (l *Layout) clone() *Layout {
	copied := *l
	copied.shapes, copied.cutShort = mappedShapes(l.shapes, nil), false
	return &copied
}

func (l *Layout) generalise() {
	if l.slotted {
		l.makePools()
		l.shareAmongProcesses()
	}
	for _, s := range l.shapes {
		for _, rename := range l.symmetry {
			s.merge(s.mapped(rename))
		}
		s.generalise()
	}
}

// With makes room for the states, in which nil stands for no value, and reports whether any was new.
// It leaves out the values that have more parts than the limit, and calls watch between the others.
func (l *Layout) With(states []value.State, limit int, watch func()) (*Layout, bool) {
	wider := l.clone()
	grew := wider.add(states, limit, watch)
	if wider.slotted && wider.makePools() {
		// A new pool has yet to see which members occur together.
		wider.add(states, limit, watch)
	}
	wider.generalise()
	return wider, grew
}

func (l *Layout) add(states []value.State, limit int, watch func()) (grew bool) {
	for i, s := range l.shapes {
		seen := map[uint64]value.Value{}
		for _, state := range states {
			if v := state[i]; v != nil && !value.Equal(v, seen[v.Hash()]) && partsLeft(v, limit) >= 0 {
				watch()
				seen[v.Hash()], grew = v, s.add(v) || grew
			}
		}
	}
	return grew
}

// partsLeft takes the number of values in v from the allowance. It stops counting below zero.
func partsLeft(v value.Value, allowance int) int {
	var parts []value.Value
	switch v := v.(type) {
	case *value.Set:
		parts = v.Elements()
	case *value.Func:
		if parts = v.Values(); !v.IsSequence() {
			allowance = partsLeft(v.Domain(), allowance)
		}
	case *value.String:
		allowance -= len(v.Text) / bytesPerPart
	}
	for _, part := range parts {
		if allowance = partsLeft(part, allowance); allowance < 0 {
			break
		}
	}
	return allowance - 1
}

// CutShort notes that a recursion went past the unfolding, so that Widen has more to try.
func (l *Layout) CutShort() *Layout {
	noted := *l
	noted.cutShort = true
	return &noted
}

// Widen implements encoded.Layout.
func (l *Layout) Widen(states []value.State) (encoded.Layout, bool) {
	wider, grew := l.With(states, largestValue, func() {})
	if wider.widenings++; wider.widenings > exactWidenings {
		wider.stretch(l)
	}
	if !grew && l.cutShort && l.Unfolding < maxUnfolding {
		wider.Unfolding, grew = min(l.Unfolding*3/2, maxUnfolding), true
	}
	return wider, grew
}

// Size counts the values inside a state, up to LargestSample for each variable.
func Size(state value.State) (size int) {
	for _, v := range state {
		size += LargestSample - partsLeft(v, LargestSample)
	}
	return size
}
