package sym

import (
	"cmp"
	"slices"
	"sort"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Table is the guarded members of a set, or the guarded pairs of a function. Known keys come first,
// ascending, and no pointer is a key twice. The present keys of a function are distinct; those of a
// set may repeat if one of them is symbolic.
type Table []Entry

// Entry is one row of a Table. Value is nil in a set.
type Entry struct {
	When       term.Term
	Key, Value *Value
}

// A symbolic key with at most this many possible values is replaced by those values.
const fewKeys = 64

func compareKeys(x, y *Value) int {
	switch {
	case x == y:
		return 0
	case x.Const != nil && y.Const != nil:
		return value.Compare(x.Const, y.Const)
	case x.Const != nil:
		return -1
	case y.Const != nil:
		return 1
	}
	return cmp.Compare(x.id, y.id)
}

// IsOrdered reports whether every key is known, so that the rows are in TLC's order.
func (t Table) IsOrdered() bool { return len(t) == 0 || t[len(t)-1].Key.Const != nil }

// Split separates the rows with known keys from the others.
func (t Table) Split() (known, symbolic Table) {
	if t.IsOrdered() {
		return t, nil
	}
	n := sort.Search(len(t), func(i int) bool { return t[i].Key.Const == nil })
	return t[:n], t[n:]
}

// Find returns the row whose key is this very pointer, or one that is never present.
func (t Table) Find(key *Value) Entry {
	if len(t) <= 24 {
		for _, entry := range t {
			if entry.Key == key {
				return entry
			}
		}
	} else if i, ok := slices.BinarySearchFunc(t, key, func(e Entry, k *Value) int { return compareKeys(e.Key, k) }); ok {
		return t[i]
	}
	return Entry{}
}

// HasKeysOf reports whether both have the very same keys.
func (t Table) HasKeysOf(other Table) bool {
	return slices.EqualFunc(t, other, func(x, y Entry) bool { return x.Key == y.Key })
}

// table normalises rows, and takes the slice over. A key with at most limit possible values is listed.
func (b *Builder) table(rows Table, limit int) Table {
	for i, n := 0, len(rows); i < n; i++ {
		row := rows[i]
		if row.Key.Const != nil || row.When == term.False || b.keepsRecords && row.Key.FuncWhen != term.False {
			continue
		}
		if cases, ok := b.Cases(row.Key, max(limit, len(row.Key.Atoms))); ok {
			rows[i].When = term.False
			for _, c := range cases {
				rows = append(rows, Entry{b.Graph.And(row.When, c.When), c.Value, row.Value})
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(e Entry) bool { return e.When == term.False })
	b.Watch()
	if byKey := func(x, y Entry) int { return compareKeys(x.Key, y.Key) }; !slices.IsSortedFunc(rows, byKey) {
		slices.SortStableFunc(rows, byKey)
	}
	merged := rows[:0]
	for _, row := range rows {
		last := len(merged) - 1
		if last < 0 || merged[last].Key != row.Key {
			merged = append(merged, row)
			continue
		}
		if row.Value != nil {
			merged[last].Value = b.If(merged[last].When, merged[last].Value, row.Value)
		}
		merged[last].When = b.Graph.Or(merged[last].When, row.When)
	}
	return merged
}

// Listed replaces each symbolic key that has at most limit possible values by those values.
func (b *Builder) Listed(t Table, limit int) Table {
	if t.IsOrdered() {
		return t
	}
	return b.table(slices.Clone(t), limit)
}

// matches lists the rows whose key may equal the given one, each present only where it does.
func (b *Builder) matches(t Table, key *Value) Table {
	var found Table
	add := func(row Entry, equal term.Term) {
		if row.When = b.Graph.And(row.When, equal); row.When != term.False {
			found = append(found, row)
		}
	}
	known, symbolic := t.Split()
	switch {
	case key.slot != nil:
		own := symbolic.Find(key)
		if own.When == key.slot.present {
			own.When = term.True
		}
		add(own, term.True)
	case key.IntWhen == term.False && key.SetWhen == term.False && key.FuncWhen == term.False:
		for _, atom := range key.Atoms {
			add(known.Find(atom.Value), atom.When)
		}
		known = nil
	case key.Const != nil:
		add(known.Find(key), term.True)
		known = nil
	}
	before, after := symbolic.outsidePool(key)
	for _, candidates := range [...]Table{known, before, after} {
		for _, row := range candidates {
			add(row, b.Same(row.Key, key))
		}
	}
	return found
}

// HasKey is the condition that some present row has the key.
func (b *Builder) HasKey(t Table, key *Value) term.Term {
	return b.present(b.matches(t, key), key)
}

// present is the condition that one of the matches for the key is present.
func (b *Builder) present(matches Table, key *Value) term.Term {
	// The guards of a key's atoms hold together even where the graph cannot see it.
	if key.IntWhen == term.False && key.SetWhen == term.False && key.FuncWhen == term.False && len(matches) > 0 &&
		slices.EqualFunc(matches, key.Atoms, func(e Entry, c Choice) bool { return e.Key == c.Value && e.When == c.When }) {
		return term.True
	}
	some := term.False
	for _, row := range matches {
		some = b.Graph.Or(some, row.When)
	}
	return some
}

// Lookup returns the value at a key of a function, and the condition that there is one.
func (b *Builder) Lookup(t Table, key *Value) Choice {
	matches := b.matches(t, key)
	if len(matches) == 1 {
		return Choice{b.present(matches, key), matches[0].Value}
	}
	choices := make([]Choice, len(matches))
	for i, row := range matches {
		choices[i] = Choice{row.When, row.Value}
	}
	return Choice{b.present(matches, key), b.Select(choices)}
}

// Align returns what t holds at each of some known keys, and the condition that it has any other key.
func (b *Builder) Align(t, keys Table) (aligned []Choice, outside term.Term) {
	g := b.Graph
	known, symbolic := t.Split()
	aligned = make([]Choice, 0, len(keys))
	zip(known, keys, func(row, key Entry) bool {
		b.Watch()
		switch {
		case key.When == term.False:
			outside = g.Or(outside, row.When)
		case row.Value == nil:
			aligned = append(aligned, Choice{row.When, b.undefined})
		default:
			aligned = append(aligned, Choice{row.When, row.Value})
		}
		return true
	})
	for _, row := range symbolic {
		fits := term.False
		for i, key := range keys {
			same := b.Same(row.Key, key.Key)
			here := g.And(row.When, same)
			if fits, aligned[i].When = g.Or(fits, same), g.Or(aligned[i].When, here); row.Value != nil {
				aligned[i].Value = b.If(here, row.Value, aligned[i].Value)
			}
		}
		outside = g.Or(outside, g.And(row.When, fits.Not()))
	}
	return aligned, outside
}

// Distinct makes a member absent where an earlier one equals it.
func (b *Builder) Distinct(members Table) Table {
	known, symbolic := members.Split()
	if len(symbolic) == 0 {
		return members
	}
	distinct := slices.Clone(known)
	for i, member := range symbolic {
		b.Watch()
		member.When = b.Graph.And(member.When, b.HasKey(members[:len(known)+i], member.Key).Not())
		distinct = append(distinct, member)
	}
	return distinct
}

// keysWithin is the condition that every present key of t is a key of other.
func (b *Builder) keysWithin(t, other Table) term.Term {
	all := term.True
	for _, row := range t {
		if all = b.Graph.And(all, b.Graph.Implies(row.When, b.HasKey(other, row.Key))); all == term.False {
			break
		}
	}
	return all
}

// zip visits the keys of two ordered tables in order, with the row of each, until visit returns false.
func zip(x, y Table, visit func(x, y Entry) bool) {
	for more := true; more && len(x)+len(y) > 0; {
		order := len(y) - len(x)
		if len(x) > 0 && len(y) > 0 {
			order = compareKeys(x[0].Key, y[0].Key)
		}
		switch {
		case order < 0:
			more, x = visit(x[0], Entry{Key: x[0].Key}), x[1:]
		case order > 0:
			more, y = visit(Entry{Key: y[0].Key}, y[0]), y[1:]
		default:
			more, x, y = visit(x[0], y[0]), x[1:], y[1:]
		}
	}
}
