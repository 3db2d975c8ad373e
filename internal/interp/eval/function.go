package eval

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A lazyFunction computes each of its values when it is first asked for.
type lazyFunction struct {
	span    source.Span
	domain  value.Value
	compute func(key value.Value) value.Value
	known   map[uint64]value.Pair // by the hash of the key; of two that collide the later stays
	table   *value.Func
	// holdsInfinite says that one of the values cannot be listed, whatever the domain.
	holdsInfinite bool
}

func (*lazyFunction) Kind() value.Kind { return value.KindFunc }
func (*lazyFunction) Hash() uint64     { return 0 }
func (f *lazyFunction) String() string { return f.span.Text() }

func (f *lazyFunction) at(key value.Value) value.Value {
	if pair, ok := f.known[key.Hash()]; ok && value.Equal(pair.Key, key) {
		return pair.Value
	}
	v := f.compute(key)
	if f.known == nil || len(f.known) > maxListed {
		f.known = map[uint64]value.Pair{}
	}
	f.known[key.Hash()] = value.Pair{Key: key, Value: v}
	return v
}

// isInfinite reports whether v is known to be or to hold an infinite set or function.
func (s *site) isInfinite(v value.Value) bool {
	switch v := v.(type) {
	case *lazySet:
		n, exact := s.size(v)
		return exact && n == infinite
	case *lazyFunction:
		return v.holdsInfinite || s.isInfinite(v.domain)
	}
	return false
}

// recordOf takes over the values. A record with an infinite one stays lazy, so that its fields can be read.
func (s *site) recordOf(fields *value.Set, values []value.Value) value.Value {
	holdsInfinite := false
	for i, v := range values {
		switch {
		case !isLazy(v):
		case s.isInfinite(v):
			holdsInfinite = true
		default:
			values[i] = s.plain(v)
		}
	}
	if !holdsInfinite {
		return value.NewFunc(fields, values)
	}
	return &lazyFunction{span: s.span, domain: fields, holdsInfinite: true, compute: func(key value.Value) value.Value {
		i, _ := s.search(fields.Elements(), key)
		return values[i]
	}}
}

func (s *site) tabulate(f *lazyFunction) *value.Func {
	if f.table == nil {
		domain := s.listed(f.domain)
		values := make([]value.Value, domain.Len())
		for i, key := range domain.Elements() {
			if f.known == nil {
				values[i] = s.plain(f.compute(key))
			} else {
				values[i] = s.plain(f.at(key))
			}
		}
		f.table = value.NewFunc(domain, values)
	}
	return f.table
}

func (s *site) function(v value.Value) *value.Func {
	switch f := v.(type) {
	case *value.Func:
		return f
	case *lazyFunction:
		return s.tabulate(f)
	}
	panic(s.expected("a function", v))
}

func (s *site) apply(function, key value.Value) value.Value {
	key = s.plain(key)
	if f, ok := function.(*lazyFunction); ok && f.table == nil {
		if !s.has(f.domain, key) {
			panic(s.outsideDomain(f, key))
		}
		return f.at(key)
	}
	f := s.function(function)
	i, found := f.Index(key)
	if !found {
		panic(s.outsideDomain(f, key))
	}
	return f.Values()[i]
}

func (s *site) outsideDomain(f, key value.Value) fault {
	return s.undefined(fmt.Sprintf("%s is not in the domain of %s", brief(key), brief(f)))
}

func (s *site) domain(v value.Value) value.Value {
	if f, ok := v.(*lazyFunction); ok {
		return f.domain
	}
	f := s.function(v)
	if f.IsSequence() {
		return s.interval(value.Int(1), value.Int(f.Len()))
	}
	return f.Domain()
}

// update is [function EXCEPT !path = change(@)]. A path that leaves a domain changes nothing.
func (s *site) update(function value.Value, path []value.Value, change func(old value.Value) value.Value) value.Value {
	if len(path) == 0 {
		return change(function)
	}
	if f, ok := function.(*lazyFunction); ok {
		if n, _ := s.size(f.domain); n > maxListed || f.holdsInfinite {
			return s.updateLazy(f, path, change)
		}
	}
	f := s.function(function)
	s.charge(f.Len())
	i, found := f.Index(path[0])
	if !found {
		if f.IsSequence() && f.Len() > 0 {
			s.integer(path[0])
		}
		return f
	}
	old := f.Values()[i]
	if v := s.plain(s.update(old, path[1:], change)); v != old {
		return f.With(i, v)
	}
	return f
}

// updateLazy is update for a function that cannot be listed, such as one over Nat.
func (s *site) updateLazy(f *lazyFunction, path []value.Value, change func(old value.Value) value.Value) value.Value {
	changed := path[0]
	if !s.has(f.domain, changed) {
		return f
	}
	v := s.update(f.at(changed), path[1:], change)
	if !s.isInfinite(v) {
		v = s.plain(v)
	}
	return &lazyFunction{span: s.span, domain: f.domain, holdsInfinite: f.holdsInfinite, compute: func(key value.Value) value.Value {
		if value.Equal(key, changed) {
			return v
		}
		s.descend(1)
		old := f.at(key)
		s.depth--
		return old
	}}
}

func (s *site) singleton(key, v value.Value) value.Value {
	return value.NewFunc(value.SortedSet([]value.Value{s.plain(key)}), []value.Value{s.plain(v)})
}

func (s *site) merge(left, right value.Value) value.Value {
	f, g := s.function(left), s.function(right)
	domain := s.merged(s.listed(s.domain(f)), s.listed(s.domain(g)))
	if domain.Len() == f.Len() {
		return f
	}
	values := slices.Clone(domain.Elements())
	fromF, fromG := 0, 0
	for i, key := range domain.Elements() {
		if fromG < g.Len() && value.Equal(g.Key(fromG), key) {
			values[i] = g.Values()[fromG]
			fromG++
		}
		if fromF < f.Len() && value.Equal(f.Key(fromF), key) {
			values[i] = f.Values()[fromF]
			fromF++
		}
	}
	return value.NewFunc(domain, values)
}
