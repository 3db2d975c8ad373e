package sym

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// A slot is a member of a pool in a state. The present slots of one pool differ from one another.
// A slot's value is used only where the slot is present, since only there is anything bound to it.
type slot struct {
	present term.Term
	// first and last are the ids of the pool's slots, which no other value has.
	first, last int
}

// Slots makes the keys of the rows the slots of one pool, and takes the slice over. From then on the
// builder keeps a symbolic record as one member of a set, and does not list the values that it can be.
func (b *Builder) Slots(rows Table) Table {
	b.keepsRecords = true
	first := b.made + 1
	var kinds *signature
	for i, row := range rows {
		if own := row.Key.signature(); kinds.joined(own) != kinds || own.joined(kinds) != own {
			kinds = own
		}
		key := b.fresh(row.Key.Parts)
		key.slot, key.kinds = &slot{row.When, first, first + len(rows) - 1}, kinds
		rows[i].Key = key
	}
	return rows
}

// sharesPool reports whether x and y are slots of one pool.
func sharesPool(x, y *Value) bool {
	return x.slot != nil && y.slot != nil && x.slot.first == y.slot.first
}

// outsidePool leaves the slots of the key's own pool out of rows with symbolic keys.
func (t Table) outsidePool(key *Value) (before, after Table) {
	if key.slot == nil {
		return t, nil
	}
	byID := func(e Entry, id int) int { return cmp.Compare(e.Key.id, id) }
	from, _ := slices.BinarySearchFunc(t, key.slot.first, byID)
	to, _ := slices.BinarySearchFunc(t, key.slot.last+1, byID)
	return t[:from], t[to:]
}

// plainlyDiffer is a quick test that is true only of values that are never equal.
func plainlyDiffer(x, y *Value) bool {
	if x.FuncWhen != term.True || y.FuncWhen != term.True {
		return false
	}
	p, q := x.Func, y.Func
	for len(p) > 0 && len(q) > 0 && p[0].Key == q[0].Key && p[0].Key.Const != nil {
		if v, w := p[0].Value, q[0].Value; v != w && v.Const != nil && w.Const != nil && (p[0].When == term.True || q[0].When == term.True) {
			return true
		}
		p, q = p[1:], q[1:]
	}
	return p.requiresKeyOutside(q) || q.requiresKeyOutside(p)
}

// requiresKeyOutside reports whether the first row is always present, and has a key that other cannot have.
func (t Table) requiresKeyOutside(other Table) bool {
	return len(t) > 0 && t[0].When == term.True && t[0].Key.Const != nil && other.IsOrdered() && other.Find(t[0].Key).Key == nil
}
