package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Function is the function of the present rows, whose keys must be distinct. It takes the slice over.
func (b *Builder) Function(rows Table) *Value { return b.funcValue(b.table(rows, fewKeys)) }

func (b *Builder) funcValue(t Table) *Value {
	if !t.IsOrdered() || slices.ContainsFunc(t, func(e Entry) bool { return e.When != term.True || e.Value.Const == nil }) {
		return b.fresh(Parts{FuncWhen: term.True, Func: t})
	}
	keys, values := make([]value.Value, len(t)), make([]value.Value, len(t))
	for i, row := range t {
		keys[i], values[i] = row.Key.Const, row.Value.Const
	}
	return b.Of(value.NewFunc(value.SortedSet(keys), values))
}

// Record is the function from keys[i] to values[i]. The keys are known and ascending.
func (b *Builder) Record(keys, values []*Value) *Value {
	rows := make(Table, len(keys))
	for i, key := range keys {
		rows[i] = Entry{term.True, key, values[i]}
	}
	return b.funcValue(rows)
}

// Tuple is <<elements>>.
func (b *Builder) Tuple(elements []*Value) *Value {
	return b.Record(b.positions(len(elements)), elements)
}

func (b *Builder) positions(n int) []*Value {
	keys := make([]*Value, n)
	for i := range keys {
		keys[i] = b.Number(i + 1)
	}
	return keys
}

// asFunction is v, which it is an error not to be a function.
func (b *Builder) asFunction(v *Value) Table {
	b.Fail(v.FuncWhen.Not())
	return v.Func
}

// ValueAt is f[key].
func (b *Builder) ValueAt(f, key *Value) *Value {
	if f.IsUndefined() {
		return f
	}
	if f.FuncWhen == term.True && key.Const != nil {
		if row := f.Func.Find(key); row.When == term.True {
			return row.Value
		}
	}
	found := b.Lookup(b.asFunction(f), key)
	b.Fail(found.When.Not())
	return found.Value
}

// Update is [f EXCEPT ![key] = change(@)]. Values that it leaves alone keep their identity, which
// is what keeps the writes of an action sparse.
func (b *Builder) Update(f, key *Value, change func(old *Value) *Value) *Value {
	t := b.asFunction(f)
	if f.FuncWhen == term.False {
		return b.undefined
	}
	if notInteger := b.IsInteger(key).Not(); notInteger != term.False && t.Find(b.Number(1)).When != term.False {
		_, isSequence := b.Elements(f)
		b.Fail(b.Graph.All(notInteger, isSequence, t.Find(b.Number(1)).When))
	}
	rows := slices.Clone(t)
	for _, match := range b.matches(t, key) {
		i, _ := slices.BinarySearchFunc(rows, match.Key, func(e Entry, k *Value) int { return compareKeys(e.Key, k) })
		b.Under(match.When, func() { rows[i].Value = b.If(b.Same(match.Key, key), change(match.Value), match.Value) })
	}
	return b.funcValue(rows)
}

func (b *Builder) domain(f *Value) *Value {
	if t := b.asFunction(f); f.domain == nil {
		members := slices.Clone(t)
		for i := range members {
			members[i].Value = nil
		}
		f.domain = b.setValue(&Set{members: members, listed: true})
	}
	return f.domain
}

// merge is f @@ g.
func (b *Builder) merge(f, g *Value) *Value {
	first, second := b.asFunction(f), b.asFunction(g)
	b.raiseClash(b.membersClash(b.domain(f).Set, b.domain(g).Set))
	_, symbolic := first.Split()
	rows := slices.Clone(first)
	for _, row := range second {
		// Where both have the same known key, normalising the table prefers the first.
		rivals := first
		if row.Key.Const != nil {
			rivals = symbolic
		}
		row.When = b.Graph.And(row.When, b.HasKey(rivals, row.Key).Not())
		rows = append(rows, row)
	}
	return b.funcValue(b.table(rows, 0))
}
