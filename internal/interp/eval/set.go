package eval

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// plain lists a lazy set or function. Only plain values go into sets, functions and states.
func (s *site) plain(v value.Value) value.Value {
	switch v := v.(type) {
	case *lazySet:
		return s.list(v)
	case *lazyFunction:
		return s.tabulate(v)
	}
	return v
}

func isLazy(v value.Value) bool {
	switch v.(type) {
	case *lazySet, *lazyFunction:
		return true
	}
	return false
}

// anySet checks that v is a set, listed or lazy.
func (s *site) anySet(v value.Value) value.Value {
	if v.Kind() != value.KindSet {
		panic(s.expected("a set", v))
	}
	return v
}

// reduced is anySet, but lists a short interval: TLC computes with one at once, as with a listed set.
func (s *site) reduced(v value.Value) value.Value {
	if r, ok := integersOf(v); ok && r.high < math.MaxInt64 && r.high-r.low < smallSet {
		return s.listed(v)
	}
	return s.anySet(v)
}

func (s *site) listed(v value.Value) *value.Set {
	if set, ok := v.(*value.Set); ok {
		return set
	}
	return s.list(s.lazy(v))
}

func (s *site) lazy(v value.Value) *lazySet {
	set, ok := v.(*lazySet)
	if !ok {
		panic(s.expected("a set", v))
	}
	return set
}

// setOf takes over a slice of plain values.
func (s *site) setOf(elements []value.Value) *value.Set {
	if len(elements) <= smallSet {
		slices.SortFunc(elements, s.compare)
	} else {
		slices.SortFunc(elements, func(a, b value.Value) int {
			s.tick()
			return s.compare(a, b)
		})
	}
	return value.SortedSet(slices.CompactFunc(elements, value.Equal))
}

// has is v \in set.
func (s *site) has(set, v value.Value) bool {
	listed, ok := set.(*value.Set)
	if !ok {
		s.tick()
		return s.lazy(set).shape.has(s, v)
	}
	if listed.Len() == 0 {
		return false
	}
	switch v.(type) {
	case *value.String, *value.Model:
		if listed.Has(v) {
			return true
		}
		// Untyped model values come first, so the last element shows whether the kinds fit.
		return s.compare(v, listed.Elements()[listed.Len()-1]) == 0
	}
	_, found := s.search(listed.Elements(), s.plain(v))
	return found
}

func (s *site) search(elements []value.Value, v value.Value) (int, bool) {
	low, high := 0, len(elements)
	for low < high {
		middle := (low + high) >> 1
		switch order := s.compare(v, elements[middle]); {
		case order == 0:
			return middle, true
		case order > 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, false
}

func (s *site) hasAll(set value.Value, elements []value.Value) bool {
	for _, v := range elements {
		if s.tick(); !s.has(set, v) {
			return false
		}
	}
	return true
}

func (s *site) subseteq(a, b value.Value) bool {
	if listed, ok := a.(*value.Set); ok {
		return s.hasAll(s.anySet(b), listed.Elements())
	}
	left := s.lazy(a)
	if right, ok := s.anySet(b).(*lazySet); ok {
		if included, decided := s.structuralSubset(left.shape, right.shape); decided {
			return included
		}
	}
	return !s.find(left, func(v value.Value) bool { return !s.has(b, v) })
}

// structuralSubset decides the inclusions that need no listing.
func (s *site) structuralSubset(a, b shape) (included, decided bool) {
	switch b := b.(type) {
	case integers:
		a, ok := a.(integers)
		return b.low <= a.low && a.high <= b.high, ok
	case subsets:
		a, ok := a.(subsets)
		return ok && s.subseteq(a.base, b.base), ok
	}
	return false, false
}

func (s *site) union(a, b value.Value) value.Value {
	left, listedLeft := s.reduced(a).(*value.Set)
	right, listedRight := s.reduced(b).(*value.Set)
	switch {
	case listedLeft && listedRight:
		return s.merged(left, right)
	case listedRight:
		// TLC asks the listed side first, which keeps `Nil \in SUBSET S \cup {Nil}` from being an error.
		a, b = b, a
	}
	return s.newLazy(unionOf{a, b})
}

func (s *site) merged(a, b *value.Set) *value.Set {
	if a.Len() < b.Len() {
		a, b = b, a
	}
	var elements []value.Value
	rest, copied := a.Elements(), 0
	s.charge(a.Len())
	for i, v := range b.Elements() {
		s.tick()
		at, found := s.search(rest[copied:], v)
		if found {
			continue
		}
		if elements == nil {
			elements = make([]value.Value, 0, a.Len()+b.Len()-i)
		}
		elements = append(append(elements, rest[copied:copied+at]...), v)
		copied += at
	}
	if elements == nil {
		return a
	}
	s.checkLength(len(elements) + len(rest) - copied)
	return value.SortedSet(append(elements, rest[copied:]...))
}

func (s *site) checkLength(n int) {
	if n > maxListed {
		panic(s.tooLarge(shorten(s.span.Text()), maxListed))
	}
}

func (s *site) intersection(a, b value.Value) value.Value {
	if a, b = s.reduced(a), s.reduced(b); isLazy(a) {
		// TLC goes through a listed operand. A large lazy one may have no listing, so it comes second too.
		m, _ := s.size(a)
		if n, _ := s.size(b); !isLazy(b) || m > smallSet && n < m {
			a, b = b, a
		}
	}
	return s.restricted(a, b, true)
}

func (s *site) difference(a, b value.Value) value.Value {
	return s.restricted(s.anySet(a), s.anySet(b), false)
}

// restricted keeps the elements of a that are inside b, or those outside.
func (s *site) restricted(a, b value.Value, inside bool) value.Value {
	listed, ok := s.reduced(a).(*value.Set)
	if !ok {
		return s.newLazy(selection{a, func(v value.Value) bool { return s.has(b, v) == inside }})
	}
	start := len(s.scratch)
	for _, v := range listed.Elements() {
		if s.tick(); s.has(b, v) == inside {
			s.scratch = append(s.scratch, v)
		}
	}
	return s.subsetFromScratch(listed, start)
}

// subsetFromScratch saves an allocation where all of whole was kept, or none.
func (in *Interpreter) subsetFromScratch(whole *value.Set, start int) *value.Set {
	switch len(in.scratch) - start {
	case whole.Len():
		in.scratch = in.scratch[:start]
		return whole
	case 0:
		return in.emptySet
	}
	return value.SortedSet(in.takeScratch(start))
}

// takeScratch moves the values from start on into a slice of their own.
func (in *Interpreter) takeScratch(start int) []value.Value {
	values := make([]value.Value, len(in.scratch)-start)
	copy(values, in.scratch[start:])
	in.scratch = in.scratch[:start]
	return values
}

func (s *site) bigUnion(family value.Value) value.Value {
	return s.unionOfAll(s.listed(family).Elements())
}

func (s *site) unionOfAll(parts []value.Value) value.Value {
	if slices.ContainsFunc(parts, func(part value.Value) bool { return isLazy(s.anySet(part)) }) {
		return s.newLazy(unionOf(parts))
	}
	return s.flatten(parts)
}

func (s *site) flatten(parts []value.Value) *value.Set {
	var elements []value.Value
	for _, part := range parts {
		s.charge(s.listed(part).Len())
		if elements = append(elements, s.listed(part).Elements()...); len(elements) > 2*maxListed {
			elements = s.setOf(elements).Elements()
			s.checkLength(len(elements))
		}
	}
	return s.setOf(elements)
}

func (s *site) cardinality(set value.Value) value.Value {
	n, exact := s.size(set)
	switch {
	case !exact:
		return value.Int(s.listed(set).Len())
	case n > math.MaxInt32:
		panic(s.undefined("the size of " + brief(set) + " does not fit in 32 bits"))
	}
	return value.Int(n)
}

func (s *site) isFiniteSet(set value.Value) value.Value {
	n, exact := s.size(set)
	if !exact && n == infinite {
		panic(s.undefined("cannot tell whether " + brief(set) + " is finite"))
	}
	return value.Bool(n < infinite)
}
