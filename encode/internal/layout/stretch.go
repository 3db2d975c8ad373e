package layout

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

const (
	// Most models need no more widenings than exactWidenings, and keep their small layouts.
	exactWidenings = 2
	// A range of fewer integers than shortestCounter is more often an enumeration than a counter.
	shortestCounter = 4
)

// stretch extends each counter that has outgrown an earlier layout by half its range, and likewise the
// same counter of the other processes. Otherwise each further value would cost a widening.
func (l *Layout) stretch(earlier *Layout) {
	old, now := slices.Collect(earlier.positions()), slices.Collect(l.positions())
	if len(old) != len(now) {
		return
	}
	stretched := map[*shape]bool{}
	for i, s := range now {
		stretched[s] = s.stretch(old[i].integers())
	}
	for _, s := range now {
		t, ok := s.forms[functions].(*entries)
		if !ok || t.hasFields() {
			continue
		}
		if i := slices.IndexFunc(t.rows, func(r row) bool { return stretched[r.child] }); i >= 0 {
			for _, r := range t.rows {
				r.child.shareCounter(t.rows[i].child)
			}
		}
	}
}

// stretch reports whether the position is a counter that has left the integers that it had.
func (s *shape) stretch(had []int64) bool {
	has, n := s.integers(), int64(len(had))
	if n < shortestCounter || had[n-1]-had[0] >= n || len(has) == len(had) {
		return false
	}
	for i := int64(1); len(has) > 0 && i <= n/2; i++ {
		if has[0] < had[0] {
			s.addAtom(value.Int(has[0] - i))
		}
		if last := has[len(has)-1]; last > had[n-1] {
			s.addAtom(value.Int(last + i))
		}
	}
	return true
}

func (s *shape) shareCounter(counter *shape) {
	if len(s.integers()) < shortestCounter {
		return
	}
	if w := counter.word(); w != nil {
		s.addWord(*w)
	}
	for _, n := range counter.integers() {
		s.addAtom(value.Int(n))
	}
}
