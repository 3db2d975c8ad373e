package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Two values clash if TLC stops with an error on comparing them. Sorting a set, or searching it, meets
// a pair that clashes whenever there is one. Where the order of comparisons could avoid the error, a
// clash is still raised: a false alarm fails its replay, but a missed error would read as a pass.

// A class is a set of values that TLC can compare with one another. Untyped model values have none,
// because they compare with everything.
type class int

const (
	noClass    class = 0
	anyClasses class = 1000
)

func classOfKind(kind value.Kind) class { return class(kind) }

// eachClass visits the classes that v can have. One class may be visited several times.
func (v *Value) eachClass(visit func(class, term.Term)) {
	for _, atom := range v.Atoms {
		if m, ok := atom.Value.Const.(*value.Model); !ok {
			visit(classOfKind(atom.Value.Const.Kind()), atom.When)
		} else if m.Type() != 0 {
			visit(-class(m.Type()), atom.When)
		}
	}
	for i, when := range [...]term.Term{v.IntWhen, v.SetWhen, v.FuncWhen} {
		if when != term.False {
			visit(classOfKind([...]value.Kind{value.KindInt, value.KindSet, value.KindFunc}[i]), when)
		}
	}
}

// A signature sums up the classes at each position of some values, so that the usual case, in which
// nothing can clash, costs no pairs. It is immutable, and nil sums up nothing.
type signature struct {
	class   class
	keys    *signature // of a function, or the members of a set
	entries []signedEntry
}

type signedEntry struct {
	key   *Value
	kinds *signature
}

func (v *Value) signature() *signature {
	if v.kinds != nil {
		return v.kinds
	}
	s := &signature{keys: v.Func.keySignature()}
	v.eachClass(func(c class, _ term.Term) { s.class = s.class.joined(c) })
	if v.SetWhen != term.False {
		s.keys = s.keys.joined(v.Set.signature())
	}
	known, _ := v.Func.Split()
	for _, row := range known {
		s.entries = append(s.entries, signedEntry{row.Key, row.Value.signature()})
	}
	v.kinds = s
	return s
}

// signature is that of the members. Nothing is known of a set that has not been listed.
func (s *Set) signature() *signature {
	if s.kinds == nil {
		s.kinds = s.members.keySignature()
	}
	return s.kinds
}

func (t Table) keySignature() (all *signature) {
	for _, row := range t {
		all = all.joined(row.Key.signature())
	}
	return all
}

func (c class) joined(other class) class {
	switch {
	case c == noClass:
		return other
	case other == noClass || other == c:
		return c
	}
	return anyClasses
}

func (s *signature) entry(key *Value) (int, bool) {
	return slices.BinarySearchFunc(s.entries, key, func(e signedEntry, key *Value) int { return compareKeys(e.key, key) })
}

// joined sums up both. It is s itself if other adds nothing.
func (s *signature) joined(other *signature) *signature {
	if s == nil {
		return other
	}
	if other == nil || other == s {
		return s
	}
	both := signature{s.class.joined(other.class), s.keys.joined(other.keys), s.entries}
	changed := both.class != s.class || both.keys != s.keys
	for _, theirs := range other.entries {
		i, found := both.entry(theirs.key)
		if !found {
			both.entries, changed = slices.Insert(slices.Clip(both.entries), i, theirs), true
		} else if kinds := both.entries[i].kinds.joined(theirs.kinds); kinds != both.entries[i].kinds {
			both.entries, changed = slices.Clone(both.entries), true
			both.entries[i].kinds = kinds
		}
	}
	if !changed {
		return s
	}
	return &signature{both.class, both.keys, both.entries}
}

func (s *signature) mayClash(other *signature) bool {
	if s == nil || other == nil || s.class == noClass || other.class == noClass {
		return false
	}
	if s.class.joined(other.class) == anyClasses || s.keys.mayClash(other.keys) {
		return true
	}
	return slices.ContainsFunc(other.entries, func(theirs signedEntry) bool {
		i, found := s.entry(theirs.key)
		return found && s.entries[i].kinds.mayClash(theirs.kinds)
	})
}

func alone(v *Value) Table { return Table{{When: term.True, Key: v}} }

// partsClash is the condition that members of two of the listed sets clash.
func (b *Builder) partsClash(parts []*Set) term.Term {
	clash := term.False
	var earlier *signature
	for i, part := range parts {
		if earlier.mayClash(part.signature()) {
			for _, other := range parts[:i] {
				clash = b.Graph.Or(clash, b.membersClash(other, part))
			}
		}
		earlier = earlier.joined(part.signature())
	}
	return clash
}

// membersClash is the condition that a member of one listed set clashes with one of another.
func (b *Builder) membersClash(x, y *Set) term.Term {
	clash := term.False
	if !x.signature().mayClash(y.signature()) {
		return clash
	}
	for _, p := range x.members {
		for _, q := range y.members {
			b.Watch()
			if pair := b.clash(p.Key, q.Key); pair != term.False {
				clash = b.Graph.Or(clash, b.Graph.All(p.When, q.When, pair))
			}
		}
	}
	return clash
}

// clash is the condition under which TLC stops on comparing x with y.
func (b *Builder) clash(x, y *Value) term.Term {
	g, clash := b.Graph, term.False
	sets := g.And(x.SetWhen, y.SetWhen)
	comparesLists := sets != term.False && b.isSmall(x.Set) && b.isSmall(y.Set)
	if comparesLists {
		clash = g.And(sets, b.listsClash(b.List(x.Set), b.List(y.Set), b.membersClash(x.Set, y.Set)))
	}
	if x == y || !x.signature().mayClash(y.signature()) {
		return g.And(clash, term.Bool(x != y))
	}
	x.eachClass(func(p class, whenP term.Term) {
		y.eachClass(func(q class, whenQ term.Term) {
			if p != q {
				clash = g.Or(clash, g.And(whenP, whenQ))
			}
		})
	})
	if functions := g.And(x.FuncWhen, y.FuncWhen); functions != term.False {
		domains := b.listsClash(x.Func, y.Func, b.membersClash(&Set{members: x.Func}, &Set{members: y.Func}))
		clash = g.Or(clash, g.And(functions, g.Or(domains, b.entriesClash(x.Func, y.Func))))
	}
	return clash
}

// listsClash narrows a clash of members to where sizes do not settle the comparison first.
func (b *Builder) listsClash(x, y Table, members term.Term) term.Term {
	if members == term.False {
		return members
	}
	return b.Graph.And(members, b.Same(b.count(x), b.count(y)))
}

// entriesClash compares values in the order of their keys, and stops at the first difference.
func (b *Builder) entriesClash(x, y Table) term.Term {
	g, clash := b.Graph, term.False
	known, _ := x.Split()
	for _, row := range slices.Backward(known) {
		other := y.Find(row.Key)
		if other.When == term.False {
			continue
		}
		here := b.clash(row.Value, other.Value)
		if clash != term.False {
			clash = g.And(clash, g.Implies(row.When, b.Same(row.Value, other.Value)))
		}
		clash = g.Or(clash, g.And(row.When, here))
	}
	if clash == term.False {
		return clash
	}
	return g.And(clash, b.sameKeys(x, y))
}
