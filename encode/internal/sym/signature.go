package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A class is a set of values that TLC can compare with one another. Untyped model values have none,
// because they compare with everything. Those of typed ones are negative.
type class int

const (
	noClass    class = 0
	anyClasses class = 1000
)

func classOfKind(kind value.Kind) class { return class(kind) }

func (c class) joined(other class) class {
	switch {
	case c == noClass:
		return other
	case other == noClass || other == c:
		return c
	}
	return anyClasses
}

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
	class class
	// models says which sorts of model value occur, at this position or below it.
	models  modelSorts
	keys    *signature // of a function, or the members of a set
	entries []signedEntry
	others  *signature // of the values at symbolic keys
}

type modelSorts uint8

const (
	typedModels modelSorts = 1 << iota
	untypedModels
)

type signedEntry struct {
	key   *Value
	kinds *signature
}

func (s *signature) sorts() modelSorts {
	if s == nil {
		return 0
	}
	return s.models
}

func (v *Value) signature() *signature {
	if v.kinds != nil {
		return v.kinds
	}
	s := &signature{keys: v.Func.keySignature()}
	v.eachClass(func(c class, _ term.Term) { s.class = s.class.joined(c) })
	for _, atom := range v.Atoms {
		if m, ok := atom.Value.Const.(*value.Model); ok && m.Type() == 0 {
			s.models |= untypedModels
		} else if ok {
			s.models |= typedModels
		}
	}
	if v.SetWhen != term.False {
		s.keys = s.keys.joined(v.Set.signature())
	}
	for _, row := range v.Func {
		kinds := row.Value.signature()
		if s.models |= kinds.models; row.Key.Const != nil {
			s.entries = append(s.entries, signedEntry{row.Key, kinds})
		} else {
			s.others = s.others.joined(kinds)
		}
	}
	s.models |= s.keys.sorts()
	v.kinds = s
	return s
}

// signature is that of the members. Those of a rule that has not been listed may be anything, unless its form tells.
func (s *Set) signature() *signature {
	switch r := s.rule.(type) {
	case interval:
		return &signature{class: classOfKind(value.KindInt)}
	case functionSet:
		return r.signature()
	case product:
		return r.signature()
	}
	if s.rule != nil && !s.listed {
		return &signature{class: anyClasses}
	}
	if s.kinds == nil {
		s.kinds = s.members.keySignature()
	}
	return s.kinds
}

func (r functionSet) signature() *signature {
	all := &signature{class: classOfKind(value.KindFunc)}
	for _, f := range r {
		keys, values := f.key.signature(), f.set.signature()
		one := &signature{class: all.class, models: keys.sorts() | values.sorts(), keys: keys, others: values}
		if f.key.Const != nil {
			one.entries, one.others = []signedEntry{{f.key, values}}, nil
		}
		all = all.joined(one)
	}
	return all
}

func (t Table) keySignature() (all *signature) {
	var previous *signature
	for _, row := range t {
		if kinds := row.Key.signature(); kinds != previous {
			all, previous = all.joined(kinds), kinds
		}
	}
	return all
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
	both := signature{s.class.joined(other.class), s.models | other.models, s.keys.joined(other.keys), s.entries, s.others.joined(other.others)}
	changed := both.class != s.class || both.models != s.models || both.keys != s.keys || both.others != s.others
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
	result := both
	return &result
}

func (s *signature) mayClash(other *signature) bool {
	if s == nil || other == nil || s.class == noClass || other.class == noClass {
		return false
	}
	if s.class.joined(other.class) == anyClasses || s.keys.mayClash(other.keys) || s.others.mayClash(other.others) {
		return true
	}
	if other.others != nil && slices.ContainsFunc(s.entries, func(ours signedEntry) bool { return ours.kinds.mayClash(other.others) }) {
		return true
	}
	return slices.ContainsFunc(other.entries, func(theirs signedEntry) bool {
		i, found := s.entry(theirs.key)
		return found && s.entries[i].kinds.mayClash(theirs.kinds) || s.others.mayClash(theirs.kinds)
	})
}
