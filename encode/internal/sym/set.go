package sym

import (
	"fmt"
	"math"
	"slices"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	// MaxMembers is the size of the largest set that is ever listed.
	MaxMembers = 200_000
	// A lazy set of at most this size is listed whenever that is convenient.
	fewMembers = 64
	// filteredAtOnce is the size of the largest lazy set that a filter lists.
	filteredAtOnce = 4096
)

// Set is a list of guarded members, or a rule that is listed only when it must be.
type Set struct {
	members Table
	listed  bool
	faults  Faults // of listing
	rule    rule
	// origins are the lazy sets that a listed one was taken from, each where its condition holds.
	origins []guardedSet
	kinds   *signature // of the members
}

// A rule describes a set by its structure.
type rule interface {
	// has is membership. A value of the wrong kind is an error.
	has(b *Builder, x *Value) term.Term
	// size bounds the number of rows that list returns. It may be infinite.
	size(b *Builder) float64
	list(b *Builder) Table
	pick(b *Builder, inputs Inputs) Choice
}

// Members is the set of the present keys. It takes the slice over.
func (b *Builder) Members(rows Table) *Value {
	return b.setValue(&Set{members: b.table(rows, fewKeys), listed: true})
}

func (b *Builder) lazy(r rule) *Value { return b.setValue(&Set{rule: r}) }

func (b *Builder) setValue(s *Set) *Value {
	if s.rule != nil || s.origins != nil || !s.members.IsOrdered() || slices.ContainsFunc(s.members, func(e Entry) bool { return e.When != term.True }) {
		return b.fresh(Parts{SetWhen: term.True, Set: s})
	}
	elements := make([]value.Value, len(s.members))
	for i, member := range s.members {
		elements[i] = member.Key.Const
	}
	return b.Of(value.SortedSet(elements))
}

// AsSet is v, which it is an error not to be a set.
func (b *Builder) AsSet(v *Value) *Set {
	b.Fail(v.SetWhen.Not())
	if v.SetWhen == term.False {
		return &Set{listed: true}
	}
	return v.Set
}

// IsLazy reports whether the set has a rule.
func (s *Set) IsLazy() bool { return s.rule != nil }

// Bound is at least the number of rows that listing the set gives. It may be infinite.
func (b *Builder) Bound(s *Set) float64 {
	if s.listed {
		return float64(len(s.members))
	}
	return s.rule.size(b)
}

func (b *Builder) isSmall(s *Set) bool { return s.rule == nil || b.Bound(s) <= fewMembers }

// List returns the members. The caller must not change them.
func (b *Builder) List(s *Set) Table {
	if !s.listed {
		switch size := s.rule.size(b); {
		case math.IsInf(size, 1):
			b.Refuse(term.True, "the members of this set are needed one by one, and it is infinite or has no known bound")
			return nil
		case size > MaxMembers:
			b.Refuse(term.True, fmt.Sprintf("this set has up to %.3g members; at most %d can be listed", size, MaxMembers))
			return nil
		}
		// The list is kept, so it must not depend on the path that first needs it.
		path := b.path
		b.path = nil
		s.faults = b.Capture(func() { s.members = b.table(s.rule.list(b), fewKeys) })
		s.listed, b.path = true, path
	}
	b.Raise(s.faults)
	return s.members
}

// Has is x \in s. It is an error for x to be of a kind that TLC cannot compare with the members.
func (b *Builder) Has(s *Set, x *Value) term.Term {
	if s.rule != nil {
		return s.rule.has(b, x)
	}
	listed := term.True
	for _, origin := range s.origins {
		b.Under(origin.when, func() { b.Has(origin.set, x) })
		listed = b.Graph.And(listed, origin.when.Not())
	}
	b.Under(listed, func() { b.raiseClash(b.membersClash(&Set{members: alone(x), kinds: x.signature()}, s)) })
	if lo, hi, ok := s.members.interval(); ok && x.IntWhen != term.False {
		return b.Graph.And(x.IntWhen, b.Numbers.Between(x.Int, lo, hi))
	}
	return b.HasKey(s.members, x)
}

// interval recognises the known set lo..hi.
func (t Table) interval() (lo, hi int64, ok bool) {
	if len(t) == 0 || !t.IsOrdered() || !t[0].Key.isOnly(value.KindInt) || !t[len(t)-1].Key.isOnly(value.KindInt) {
		return 0, 0, false
	}
	lo, hi = knownInteger(t[0].Key), knownInteger(t[len(t)-1].Key)
	return lo, hi, hi-lo+1 == int64(len(t)) && !slices.ContainsFunc(t, func(e Entry) bool { return e.When != term.True })
}

// Filter is {x \in s : test(x)}. A set too large to list keeps the test for later. So does any lazy one but
// an interval if the test may fail, since TLC then tests only the members that it is asked about.
func (b *Builder) Filter(s *Set, test func(*Value) term.Term) *Value {
	if s.rule != nil && b.Bound(s) > filteredAtOnce {
		return b.lazy(filtered{s, test})
	}
	var kept Table
	faults := b.Capture(func() { kept = b.keep(b.List(s), test) })
	if _, isInterval := s.rule.(interval); isInterval || !b.isLazyInTLC(s) {
		b.Raise(faults)
		return b.Members(kept)
	}
	if b.paths.Possible(faults.Error) {
		return b.lazy(filtered{s, test})
	}
	b.Raise(faults)
	return b.setValue(&Set{members: b.table(kept, fewKeys), listed: true, origins: b.addOrigins(nil, s, term.True)})
}

func (b *Builder) keep(members Table, test func(*Value) term.Term) Table {
	kept := slices.Clone(members)
	for i, member := range kept {
		b.Under(member.When, func() { kept[i].When = b.Graph.And(member.When, test(member.Key)) })
	}
	return kept
}

func (b *Builder) setOf(elements []*Value) *Value {
	members := make(Table, len(elements))
	for i, element := range elements {
		members[i] = Entry{When: term.True, Key: element}
	}
	return b.Collect(members)
}

// Collect is Members for keys that TLC has yet to compare with one another.
func (b *Builder) Collect(rows Table) *Value {
	parts := make([]*Set, len(rows))
	for i, row := range rows {
		b.Under(row.When, func() { rows[i].Key = b.Stored(row.Key) })
		parts[i] = &Set{members: rows[i : i+1], kinds: rows[i].Key.signature()}
	}
	b.raiseClash(b.partsClash(parts))
	return b.Members(rows)
}

func (b *Builder) unionOfTwo(x, y *Set) *Value {
	if b.isLazyInTLC(x) && !b.isLazyInTLC(y) {
		// TLC asks a listed operand first, so that `Nil \in SUBSET S \cup {Nil}` is no error.
		x, y = y, x
	}
	return b.union([]guardedSet{{term.True, x}, {term.True, y}})
}

// union joins the sets whose conditions hold.
func (b *Builder) union(sets []guardedSet) *Value {
	if slices.ContainsFunc(sets, func(s guardedSet) bool { return b.isLazyInTLC(s.set) }) {
		return b.lazy(joined(sets))
	}
	return b.Members(joined(sets).list(b))
}

// BigUnion is the union of the present keys.
func (b *Builder) BigUnion(family Table) *Value {
	var sets []guardedSet
	for _, member := range family {
		b.Under(member.When, func() { sets = append(sets, guardedSet{member.When, b.AsSet(member.Key)}) })
	}
	return b.union(sets)
}

func (b *Builder) intersection(x, y *Set) *Value {
	_, isInterval := x.rule.(interval)
	shorter := (isInterval || x.rule != nil && b.Bound(x) > filteredAtOnce) && b.Bound(y) < b.Bound(x)
	if shorter || b.isLazyInTLC(x) && !b.isLazyInTLC(y) {
		x, y = y, x
	}
	return b.Filter(x, func(v *Value) term.Term { return b.Has(y, v) })
}

func (b *Builder) difference(x, y *Set) *Value {
	if x.rule != nil && !b.isSmall(x) {
		return b.lazy(filtered{x, func(v *Value) term.Term { return b.Has(y, v).Not() }})
	}
	return b.Filter(x, func(v *Value) term.Term { return b.Has(y, v).Not() })
}

func (b *Builder) subset(x, y *Set) term.Term {
	if within, ok := b.subsetByRule(x, y); ok {
		return within
	}
	// TLC stops at the least member that is outside y.
	g, members, all, failing := b.Graph, b.List(x), term.True, Faults{}
	inOrder := members.IsOrdered()
	for _, member := range members {
		within := term.True
		own := b.Capture(func() { b.Under(member.When, func() { within = b.Has(y, member.Key) }) })
		if inOrder {
			b.Raise(b.Restrict(own, all))
		} else {
			failing, within = b.Either(failing, own), g.Or(within, own.Error)
		}
		all = g.And(all, g.Implies(member.When, within))
	}
	b.Refuse(g.And(failing.Error, all.Not()), "whether this test fails depends on the order of the set's members, which have too many possible values to sort")
	b.Raise(failing)
	return all
}

// subsetByRule spares listing a wide interval.
func (b *Builder) subsetByRule(x, y *Set) (term.Term, bool) {
	inner, ok := x.rule.(interval)
	if !ok || b.isSmall(x) {
		return term.False, false
	}
	switch y.rule.(type) {
	case interval, integers:
		ends := b.Graph.And(b.Has(y, inner.lo), b.Has(y, inner.hi))
		return b.Graph.Implies(b.LessEqual(inner.lo, inner.hi), ends), true
	}
	return term.False, false
}

// sameByRule compares a set that is too large to list with the empty set or with another interval.
func (b *Builder) sameByRule(x, y *Set) (term.Term, bool) {
	if b.isSmall(x) {
		x, y = y, x
	}
	if within, ok := b.subsetByRule(x, y); ok {
		return b.Graph.And(within, b.subset(y, x)), true
	}
	if r, ok := x.rule.(interval); ok && !b.isSmall(x) && b.isSmall(y) {
		return b.Graph.And(b.subset(y, x), b.Same(b.count(b.List(y)), b.Integer(r.length(b)))), true
	}
	return term.False, false
}

func (b *Builder) cardinality(s *Set) *Value {
	if r, ok := s.rule.(interval); ok && !b.isSmall(s) {
		return b.checked(r.length(b))
	}
	return b.count(b.List(s))
}

func (r interval) length(b *Builder) number.Int {
	gap := b.Numbers.Subtract(b.AsInteger(r.hi), b.AsInteger(r.lo))
	return b.Numbers.If(b.LessEqual(r.lo, r.hi), b.Numbers.Add(gap, number.Constant(1)), number.Constant(0))
}

func (b *Builder) isFinite(s *Set) term.Term {
	switch s.rule.(type) {
	case integers, texts:
		return term.False
	case interval:
		return term.True
	}
	if math.IsInf(b.Bound(s), 1) {
		b.Refuse(term.True, "fathom cannot tell whether this set is finite")
	}
	return term.True
}
