package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// TLC tests membership in a lazy set by its form, so `Nil \in (SUBSET S) \ {{}}` is an error and not FALSE.
// The encoder lists small sets for speed. To fail in the same places, such a set keeps its origins.

// isLazyInTLC reports whether TLC tests membership by the set's form. It lists a short interval at once.
func (b *Builder) isLazyInTLC(s *Set) bool {
	_, isInterval := s.rule.(interval)
	return s.origins != nil || s.rule != nil && (!isInterval || !b.isSmall(s))
}

// addOrigins adds those of a set that is taken from s where the condition holds.
func (b *Builder) addOrigins(origins []guardedSet, s *Set, condition term.Term) []guardedSet {
	own := s.origins
	if s.rule != nil && b.isLazyInTLC(s) {
		own = []guardedSet{{term.True, s}}
	}
	for _, origin := range own {
		i := slices.IndexFunc(origins, func(other guardedSet) bool { return other.set == origin.set })
		if i < 0 {
			i, origins = len(origins), append(origins, guardedSet{term.False, origin.set})
		}
		origins[i].when = b.Graph.Or(origins[i].when, b.Graph.And(condition, origin.when))
	}
	return origins
}

// Stored is v as a part of another value or of a state, where the interpreter has listed it.
func (b *Builder) Stored(v *Value) *Value {
	if v.SetWhen == term.False || !b.isLazyInTLC(v.Set) || b.Bound(v.Set) > filteredAtOnce {
		return v
	}
	parts := v.Parts
	parts.Atoms = slices.Clone(v.Atoms)
	b.Under(v.SetWhen, func() { parts.Set = &Set{members: b.List(v.Set), listed: true} })
	return b.Make(parts)
}

// AllStored is Stored for each of the values. It takes the slice over.
func (b *Builder) AllStored(values []*Value) []*Value {
	for i, v := range values {
		values[i] = b.Stored(v)
	}
	return values
}
