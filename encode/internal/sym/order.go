package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Before is the condition that x comes before y in the order of value.Compare.
func (b *Builder) Before(x, y *Value) term.Term {
	if x == y || x.Const != nil && y.Const != nil {
		return term.Bool(compareKeys(x, y) < 0)
	}
	b.Watch()
	g, before := b.Graph, term.False
	for _, p := range x.ranks() {
		for _, q := range y.ranks() {
			both := g.And(p.when, q.when)
			b.Under(both, func() { before = g.Or(before, g.And(both, b.partBefore(p, q))) })
		}
	}
	return before
}

// A rank is one part of a value: an atom, or else its integer, its set or its function.
type rank struct {
	when  term.Term
	kind  value.Kind
	value *Value
}

func (v *Value) ranks() []rank {
	ranks := make([]rank, 0, len(v.Atoms)+3)
	for _, atom := range v.Atoms {
		ranks = append(ranks, rank{atom.When, atom.Value.Const.Kind(), atom.Value})
	}
	ranks = append(ranks, rank{v.IntWhen, value.KindInt, v}, rank{v.SetWhen, value.KindSet, v}, rank{v.FuncWhen, value.KindFunc, v})
	return slices.DeleteFunc(ranks, func(r rank) bool { return r.when == term.False })
}

func (b *Builder) partBefore(p, q rank) term.Term {
	switch x, y := p.value, q.value; {
	case p.kind != q.kind:
		return term.Bool(p.kind < q.kind)
	case x.Const != nil && y.Const != nil:
		return term.Bool(compareKeys(x, y) < 0)
	case p.kind == value.KindInt:
		return b.LessEqual(y, x).Not()
	case p.kind == value.KindSet:
		return b.tableBefore(b.List(x.Set), b.List(y.Set))
	default:
		return b.tableBefore(x.Func, y.Func)
	}
}

// tableBefore compares sizes, then keys, then values.
func (b *Builder) tableBefore(x, y Table) term.Term {
	g := b.Graph
	x, y = b.Listed(x, maxCases), b.Listed(y, maxCases)
	if !x.IsOrdered() || !y.IsOrdered() {
		b.Refuse(term.True, "the members of this set have too many possible values to put them in order")
		return term.False
	}
	// Of two lists of one length, the first has the least key that only one of them has.
	byKeys, sameKeys, byValues, sameValues := term.False, term.True, term.False, term.True
	zip(x, y, func(p, q Entry) bool {
		byKeys = g.Or(byKeys, g.All(sameKeys, p.When, q.When.Not()))
		sameKeys = g.And(sameKeys, g.Iff(p.When, q.When))
		if compared := g.All(p.When, q.When, sameValues); p.Value != nil && q.Value != nil && sameKeys != term.False {
			b.Under(compared, func() {
				byValues = g.Or(byValues, g.And(compared, b.Before(p.Value, q.Value)))
				sameValues = g.And(sameValues, g.Implies(p.When, b.Same(p.Value, q.Value)))
			})
		}
		return sameKeys != term.False
	})
	m, n := b.count(x), b.count(y)
	return g.Or(b.LessEqual(n, m).Not(), g.And(b.Same(m, n), g.Or(byKeys, g.And(sameKeys, byValues))))
}

// Least keeps, of the present rows, one whose key is the least.
func (b *Builder) Least(rows Table) Table {
	g, least := b.Graph, slices.Clone(rows)
	for i, p := range rows {
		for j, q := range rows[:i] {
			both := g.And(p.When, q.When)
			b.Under(both, func() {
				wins := b.Before(p.Key, q.Key)
				least[i].When = g.And(least[i].When, g.Implies(q.When, wins))
				least[j].When = g.And(least[j].When, g.Implies(p.When, wins.Not()))
			})
		}
	}
	return least
}

// Sorted lists the different keys of the present rows in ascending order. That costs a cube of their number.
func (b *Builder) Sorted(rows Table) Table {
	rest, sorted := slices.Clone(b.Distinct(rows)), make(Table, len(rows))
	for i := range sorted {
		choices := make([]Choice, len(rest))
		for j, row := range b.Least(rest) {
			choices[j], rest[j].When = Choice{row.When, row.Key}, b.Graph.And(rest[j].When, row.When.Not())
		}
		sorted[i] = Entry{When: b.anyOf(choices), Key: b.Select(choices)}
	}
	return sorted
}
