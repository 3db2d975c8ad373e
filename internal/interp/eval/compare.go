package eval

import (
	"cmp"
	"fmt"

	"github.com/fathom/fathom/internal/tla/value"
)

// equal is a = b, for any values.
func (s *site) equal(a, b value.Value) bool {
	switch a := a.(type) {
	case value.Int:
		if b, ok := b.(value.Int); ok {
			return a == b
		}
	case *value.String:
		if b, ok := b.(*value.String); ok {
			return a == b
		}
	}
	if isLazy(a) || isLazy(b) {
		return s.equalLazy(a, b)
	}
	return s.compare(a, b) == 0
}

func (s *site) equalLazy(a, b value.Value) bool {
	if a.Kind() != b.Kind() {
		return s.compareKinds(a, b) == 0
	}
	if a.Kind() == value.KindSet {
		if r, ok := integersOf(a); ok {
			if q, ok := integersOf(b); ok {
				return r == q
			}
		}
		m, exactM := s.size(a)
		if n, exactN := s.size(b); a == b || exactM && exactN && m != n {
			return a == b
		}
	}
	return s.compare(s.plain(a), s.plain(b)) == 0
}

// compare is value.Compare, except that it fails where TLC's order is not defined. Like TLC's, it
// looks no further than the first difference.
func (s *site) compare(a, b value.Value) int {
	switch x := a.(type) {
	case value.Int:
		if y, ok := b.(value.Int); ok {
			return cmp.Compare(x, y)
		}
	case *value.String:
		if y, ok := b.(*value.String); ok {
			return cmp.Compare(x.Rank(), y.Rank())
		}
	case *value.Model:
		if y, ok := b.(*value.Model); ok {
			return s.compareModels(x, y)
		}
	case *value.Func:
		if y, ok := b.(*value.Func); ok {
			return s.compareFunctions(x, y)
		}
	case *value.Set:
		if y, ok := b.(*value.Set); ok {
			return s.compareSets(x, y)
		}
	case value.Bool:
		if _, ok := b.(value.Bool); ok {
			return value.Compare(a, b)
		}
	}
	return s.compareKinds(a, b)
}

func (s *site) compareKinds(a, b value.Value) int {
	switch {
	case isUntypedModel(a):
		return -1
	case isUntypedModel(b):
		return 1
	}
	panic(s.incomparable(a, b))
}

func (s *site) compareModels(a, b *value.Model) int {
	if a == b {
		return 0
	}
	if a.Type() != 0 && b.Type() != 0 && a.Type() != b.Type() {
		panic(s.incomparable(a, b))
	}
	return cmp.Compare(a.Rank(), b.Rank())
}

func (s *site) compareSets(a, b *value.Set) int {
	if a == b || a.Len() != b.Len() {
		return cmp.Compare(a.Len(), b.Len())
	}
	return s.compareInTurn(a.Elements(), b.Elements())
}

func (s *site) compareFunctions(a, b *value.Func) int {
	if a == b || a.Len() != b.Len() {
		return cmp.Compare(a.Len(), b.Len())
	}
	if !a.SharesDomain(b) {
		for i := range a.Len() {
			if order := s.compare(a.Key(i), b.Key(i)); order != 0 {
				return order
			}
		}
	}
	return s.compareInTurn(a.Values(), b.Values())
}

func (s *site) compareInTurn(a, b []value.Value) int {
	for i, v := range a {
		if order := s.compare(v, b[i]); order != 0 {
			return order
		}
	}
	return 0
}

func (s *site) incomparable(a, b value.Value) fault {
	return s.undefined(fmt.Sprintf("cannot compare %s with %s", brief(a), brief(b)))
}

func isUntypedModel(v value.Value) bool {
	m, ok := v.(*value.Model)
	return ok && m.Type() == 0
}
