package eval

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A count is the size of a set. It is a float so that products cannot wrap; it stops at huge
// unless the set is infinite.
type count = float64

const (
	infinite count = math.MaxFloat64
	huge     count = 1e100
	// smallSet is the size up to which listing a set is cheaper than being clever.
	smallSet = 4096
)

// A shape is the structure of a set that is not listed.
type shape interface {
	has(s *site, v value.Value) bool
	// size is an upper bound, and says whether it is exact.
	size(s *site) (count, bool)
	// find visits the elements of a finite set in ascending order, until stop returns true.
	find(s *site, stop func(value.Value) bool) bool
}

type lazySet struct {
	shape   shape
	span    source.Span
	listing *value.Set
	// constant says that the set is used again and again, so that a long listing pays too.
	constant bool
}

func (s *site) newLazy(of shape) *lazySet { return &lazySet{shape: of, span: s.span} }

func (*lazySet) Kind() value.Kind { return value.KindSet }
func (*lazySet) Hash() uint64     { return 0 }
func (l *lazySet) String() string { return l.span.Text() }

func (s *site) size(set value.Value) (n count, exact bool) {
	if listed, ok := set.(*value.Set); ok {
		return count(listed.Len()), true
	}
	lazy := s.lazy(set)
	if lazy.listing != nil {
		return count(lazy.listing.Len()), true
	}
	s.tick()
	return lazy.shape.size(s)
}

func (s *site) list(set *lazySet) *value.Set {
	if set.listing != nil {
		return set.listing
	}
	if n, exact := s.size(set); exact && n > maxListed {
		panic(s.unlistable(set, maxListed))
	}
	var elements []value.Value
	s.walk(set, func(v value.Value) bool {
		if elements = append(elements, v); len(elements) > maxListed {
			panic(s.unlistable(set, maxListed))
		}
		return false
	})
	set.listing = value.SortedSet(elements)
	return set.listing
}

// find visits the elements of any set in ascending order, until stop returns true.
func (s *site) find(set value.Value, stop func(value.Value) bool) bool {
	if lazy, ok := set.(*lazySet); ok && lazy.listing == nil {
		if n, _ := s.size(lazy); n > maxListed || n > smallSet && !lazy.constant {
			return s.walk(lazy, stop)
		}
	}
	return slices.ContainsFunc(s.listed(set).Elements(), stop)
}

func (s *site) walk(set *lazySet, stop func(value.Value) bool) bool {
	n, _ := s.size(set)
	// A search in a wide interval often ends early, so it is given its chance.
	if _, interval := set.shape.(integers); n == infinite || n > maxVisited && !interval {
		panic(s.unlistable(set, maxVisited))
	}
	visited := 0
	return set.shape.find(s, func(v value.Value) bool {
		if visited++; visited > maxVisited {
			panic(s.unlistable(set, maxVisited))
		}
		s.tick()
		return stop(v)
	})
}

func (s *site) unlistable(set *lazySet, limit int) fault {
	if n, _ := s.size(set); n == infinite {
		return s.fault(source.Unsupported, "cannot list the infinite set "+brief(set),
			"Use a finite set here, or override it in the config.")
	}
	return s.tooLarge(brief(set), limit)
}

// foreign answers a test of membership for a value of another kind than the set's elements.
func (s *site) foreign(kind string, v value.Value) bool {
	if !isUntypedModel(v) {
		panic(s.undefined("cannot test whether " + brief(v) + " is in a set of " + kind))
	}
	return false
}

// integers is low..high, Nat or Int.
type integers struct{ low, high value.Int }

func integersOf(set value.Value) (r integers, ok bool) {
	if lazy, isLazy := set.(*lazySet); isLazy {
		r, ok = lazy.shape.(integers)
	}
	return r, ok
}

func (s *site) interval(left, right value.Value) value.Value {
	low, high := s.integer(left), s.integer(right)
	if low > high {
		return s.emptySet
	}
	if low < 0 || high >= value.Int(len(s.intervals)) {
		return s.newLazy(integers{low, high})
	}
	if s.intervals[low] == nil {
		s.intervals[low] = make([]*value.Set, len(s.intervals))
	}
	if s.intervals[low][high] == nil {
		s.intervals[low][high] = s.list(s.newLazy(integers{low, high}))
	}
	return s.intervals[low][high]
}

func (r integers) has(s *site, v value.Value) bool {
	if n, ok := v.(value.Int); ok {
		return r.low <= n && n <= r.high
	}
	return s.foreign("integers", v)
}

func (r integers) size(*site) (count, bool) {
	if r.high == math.MaxInt64 {
		return infinite, true
	}
	return count(r.high - r.low + 1), true
}

func (r integers) find(_ *site, stop func(value.Value) bool) bool {
	for n := r.low; n <= r.high; n++ {
		if stop(n) {
			return true
		}
	}
	return false
}

// allStrings is STRING. It is infinite, and so never walked.
type allStrings struct{}

func (allStrings) size(*site) (count, bool)                { return infinite, true }
func (allStrings) find(*site, func(value.Value) bool) bool { return false }

func (allStrings) has(s *site, v value.Value) bool {
	return v.Kind() == value.KindString || s.foreign("strings", v)
}

// sequences is Seq(base).
type sequences struct{ base value.Value }

func (s *site) sequencesOf(base value.Value) value.Value { return s.newLazy(sequences{s.anySet(base)}) }

func (q sequences) size(s *site) (count, bool) {
	if n, _ := s.size(q.base); n == 0 {
		return 1, true
	}
	return infinite, true
}

// find is called only for Seq({}).
func (sequences) find(_ *site, stop func(value.Value) bool) bool { return stop(value.NewTuple()) }

func (q sequences) has(s *site, v value.Value) bool {
	if f, ok := s.plain(v).(*value.Func); ok && f.IsSequence() {
		return s.hasAll(q.base, f.Values())
	}
	return s.foreign("sequences", v)
}

// selection is the elements of base that pass a test.
type selection struct {
	base value.Value
	keep func(value.Value) bool
}

func (f selection) has(s *site, v value.Value) bool { return s.has(f.base, v) && f.keep(s.plain(v)) }

func (f selection) size(s *site) (count, bool) {
	n, _ := s.size(f.base)
	return n, n == 0
}

func (f selection) find(s *site, stop func(value.Value) bool) bool {
	return s.find(f.base, func(v value.Value) bool { return f.keep(v) && stop(v) })
}

// unionOf is the union of some sets.
type unionOf []value.Value

func (u unionOf) has(s *site, v value.Value) bool {
	for _, part := range u {
		if s.has(part, v) {
			return true
		}
	}
	return false
}

func (u unionOf) size(s *site) (count, bool) {
	var total count
	for _, part := range u {
		n, exact := s.size(part)
		if n == infinite {
			return infinite, exact
		}
		total += n
	}
	return min(total, huge), total == 0
}

func (u unionOf) find(s *site, stop func(value.Value) bool) bool {
	return slices.ContainsFunc(s.flatten(u).Elements(), stop)
}
