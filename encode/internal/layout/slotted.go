package layout

import (
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// IsSlotted reports whether the layout holds its sets of records, and its functions on records, as pools.
func (l *Layout) IsSlotted() bool { return l.slotted }

// Slotted returns a layout with pools and the same members. It has yet to be told which members occur together.
func (l *Layout) Slotted() *Layout {
	slotted := l.clone()
	slotted.slotted = true
	slotted.makePools()
	return slotted
}

// PoolSize is the most members that one pool may have, going by the values of their fields. It is 0 without pools.
func (l *Layout) PoolSize() (size float64) {
	for _, p := range l.pools() {
		size = max(size, p.variety())
	}
	return size
}

// positions yields each position outside the pools, before those inside it.
func (l *Layout) positions() iter.Seq[*shape] {
	return func(yield func(*shape) bool) {
		for queue := slices.Clone(l.shapes); len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, f := range queue[0].present() {
				queue = append(queue, f.positions()...)
			}
		}
	}
}

func (l *Layout) pools() (pools []*pool) {
	for s := range l.positions() {
		for _, f := range s.present() {
			if p, ok := f.(*pool); ok {
				pools = append(pools, p)
			}
		}
	}
	return pools
}

func (l *Layout) variants() (variants []*variant) {
	for _, p := range l.pools() {
		variants = append(variants, p.variants...)
	}
	return variants
}

func isRecord(r row) bool {
	f, ok := r.key.(*value.Func)
	return ok && f.IsRecord()
}

func isFunction(r row) bool { return r.key.Kind() == value.KindFunc }

// makePools reports whether it made any.
func (l *Layout) makePools() (made bool) {
	for s := range l.positions() {
		if t, ok := s.forms[sets].(*bitSet); ok && slices.ContainsFunc(t.rows, isFunction) {
			s.forms[sets], made = asPool(t), true
		}
		if t, ok := s.forms[functions].(*entries); ok && slices.ContainsFunc(t.rows, isRecord) {
			s.forms[functions], made = asPool(t), true
		}
	}
	return made
}

// shareAmongProcesses lets the entries of a function on model values or integers hold what any of
// them does, if they are of one kind: samples show what one process does long before they show it of each.
func (l *Layout) shareAmongProcesses() {
	for s := range l.positions() {
		t, ok := s.forms[functions].(*entries)
		if !ok || len(t.rows) < 2 || t.hasFields() {
			continue
		}
		if common := t.rows.anyChild(); common.isOfOneKind() {
			for i := range t.rows {
				t.rows[i].child = common.clone()
			}
		}
	}
}

// isOfOneKind takes a model value to be of any kind.
func (s *shape) isOfOneKind() bool {
	seen := map[value.Kind]bool{}
	for _, atom := range s.atoms {
		seen[atom.Kind()] = true
	}
	for k := range s.present() {
		seen[[...]value.Kind{value.KindInt, value.KindSet, value.KindFunc}[k]] = true
	}
	delete(seen, value.KindModel)
	return len(seen) <= 1
}
