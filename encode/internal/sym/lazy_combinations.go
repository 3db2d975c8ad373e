package sym

import "github.com/fathom/fathom/internal/circuit/term"

type guardedSet struct {
	when term.Term
	set  *Set
}

// joined is the union of the sets whose conditions hold.
type joined []guardedSet

func selection(choices []Choice) joined {
	sets := make(joined, len(choices))
	for i, c := range choices {
		sets[i] = guardedSet{c.When, c.Value.Set}
	}
	return sets
}

func (r joined) has(b *Builder, x *Value) term.Term {
	g, found := b.Graph, term.False
	for _, s := range r {
		b.Under(g.And(found.Not(), s.when), func() { found = g.Or(found, g.And(s.when, b.Has(s.set, x))) })
	}
	return found
}

func (r joined) size(b *Builder) float64 {
	size := 0.0
	for _, s := range r {
		size += b.Bound(s.set)
	}
	return size
}

func (r joined) list(b *Builder) Table {
	var members Table
	var parts []*Set
	for _, s := range r {
		b.Under(s.when, func() {
			start := len(members)
			for _, member := range b.List(s.set) {
				members = append(members, Entry{When: b.Graph.And(s.when, member.When), Key: member.Key})
			}
			parts = append(parts, &Set{members: members[start:], kinds: s.set.signature()})
		})
	}
	b.raiseClash(b.partsClash(parts))
	return members
}

func (r joined) pick(b *Builder, inputs Inputs) Choice {
	picks := make(Table, len(r))
	for i, s := range r {
		picks[i].Key = b.undefined
		b.Under(s.when, func() {
			picked := b.Pick(s.set, inputs)
			picks[i] = Entry{When: b.Graph.And(s.when, picked.When), Key: picked.Value}
		})
	}
	return b.pickListed(picks, inputs)
}

// filtered is the members of base that pass a test.
type filtered struct {
	base *Set
	test func(*Value) term.Term
}

func (r filtered) has(b *Builder, x *Value) term.Term {
	return b.keep(Table{{When: b.Has(r.base, x), Key: x}}, r.test)[0].When
}

func (r filtered) size(b *Builder) float64 { return b.Bound(r.base) }

func (r filtered) list(b *Builder) Table { return b.keep(b.List(r.base), r.test) }

func (r filtered) pick(b *Builder, inputs Inputs) Choice {
	picked := b.Pick(r.base, inputs)
	picked.When = b.keep(Table{{When: picked.When, Key: picked.Value}}, r.test)[0].When
	return picked
}
