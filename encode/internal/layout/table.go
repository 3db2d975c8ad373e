package layout

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A table is the possible members of a set, or the possible keys of a function, ascending.
type table []row

type row struct {
	key      value.Value
	optional bool
	child    *shape // nil in a set
}

func (t table) mapped(rename renaming) table {
	rows := slices.Clone(t)
	for i, r := range t {
		if rows[i].child = r.child.mapped(rename); rename != nil {
			rows[i].key = rename(r.key)
		}
	}
	if rename != nil {
		slices.SortFunc(rows, func(x, y row) int { return value.Compare(x.key, y.key) })
	}
	return rows
}

func (t table) find(key value.Value) (int, bool) {
	return slices.BinarySearchFunc(t, key, func(r row, key value.Value) int { return value.Compare(r.key, key) })
}

// ensure returns the row with the key, and whether it is new.
func (t *table) ensure(key value.Value) (*row, bool) {
	i, found := t.find(key)
	if !found {
		*t = slices.Insert(*t, i, row{key: key, optional: true})
	}
	return &(*t)[i], !found
}

func (t *table) merge(other table) {
	for i, r := range *t {
		if _, shared := other.find(r.key); !shared {
			(*t)[i].optional = true
		}
	}
	for _, theirs := range other {
		ours, added := t.ensure(theirs.key)
		ours.optional = ours.optional || theirs.optional
		if added {
			ours.child = theirs.child.clone()
		} else if ours.child != nil {
			ours.child.merge(theirs.child)
		}
	}
}

func (t table) anyChild() *shape {
	common := &shape{}
	for _, r := range t {
		common.merge(r.child)
	}
	return common
}

func (t table) keys(wanted func(row) bool) *value.Set {
	var keys []value.Value
	for _, r := range t {
		if wanted(r) {
			keys = append(keys, r.key)
		}
	}
	return value.SortedSet(keys)
}

func anyRow(row) bool { return true }

// presence is the rows of a table with the variables that say whether they are there.
type presence struct {
	keys sym.Table
	bits []int // noBit where the row has none
}

const noBit = -1

// allocate gives the optional rows a bit each, if asked to. It also returns the rows, each present where its bit is set.
func (t table) allocate(a *Vector, withBits bool) (presence, sym.Table) {
	p := presence{make(sym.Table, len(t)), make([]int, len(t))}
	rows := make(sym.Table, len(t))
	for i, r := range t {
		p.keys[i], p.bits[i] = sym.Entry{When: term.True, Key: a.b.Of(r.key)}, noBit
		if rows[i] = p.keys[i]; r.optional && withBits {
			rows[i].When = a.b.Graph.Var()
			p.bits[i] = a.add(rows[i].When)
		}
	}
	return p, rows
}
