package eval

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// subsets is SUBSET base.
type subsets struct{ base value.Value }

func (s *site) powerSet(base value.Value) value.Value { return s.newLazy(subsets{s.anySet(base)}) }

func (p subsets) has(s *site, v value.Value) bool { return s.subseteq(v, p.base) }

func (p subsets) size(s *site) (count, bool) {
	n, exact := s.size(p.base)
	if n == infinite {
		return infinite, exact
	}
	if !exact && n <= maxListed {
		n, exact = count(s.listed(p.base).Len()), true
	}
	return min(math.Pow(2, n), huge), exact
}

func (p subsets) find(s *site, stop func(value.Value) bool) bool {
	base := s.listed(p.base)
	for k := range base.Len() + 1 {
		if (kSubsets{base, k}).find(s, stop) {
			return true
		}
	}
	return false
}

// products is a set of records, or of tuples if fields is nil.
type products struct {
	fields  *value.Set
	factors []value.Value
}

func (s *site) product(fields *value.Set, factors []value.Value) value.Value {
	for _, factor := range factors {
		s.anySet(factor)
	}
	return s.newLazy(products{fields, factors})
}

func (p products) has(s *site, v value.Value) bool {
	f, ok := s.plain(v).(*value.Func)
	switch {
	case p.fields == nil && (!ok || f.Len() > 0 && f.Key(0).Kind() != value.KindInt):
		return s.foreign("tuples", v)
	case p.fields != nil && (!ok || f.Len() > 0 && !f.IsRecord()):
		return s.foreign("records", v)
	case f.Len() != len(p.factors), p.fields == nil && !f.IsSequence():
		return false
	}
	for i, component := range f.Values() {
		s.tick()
		if p.fields != nil && f.Key(i) != p.fields.Elements()[i] || !s.has(p.factors[i], component) {
			return false
		}
	}
	return true
}

func (p products) size(s *site) (count, bool) {
	total, allExact := count(1), true
	for _, factor := range p.factors {
		n, exact := s.size(factor)
		switch allExact = allExact && exact; {
		case n == 0:
			return 0, true
		case n == infinite || total == infinite:
			total = infinite
		default:
			total = min(total*n, huge)
		}
	}
	return total, allExact
}

func (p products) find(s *site, stop func(value.Value) bool) bool {
	if n, _ := p.size(s); n == 0 {
		return false
	}
	factors := make([][]value.Value, len(p.factors))
	for i, factor := range p.factors {
		if factors[i] = s.listed(factor).Elements(); len(factors[i]) == 0 {
			return false
		}
	}
	digits := make([]int, len(factors))
	for {
		s.charge(len(factors))
		values := make([]value.Value, len(factors))
		for i, digit := range digits {
			values[i] = factors[i][digit]
		}
		if stop(p.member(values)) {
			return true
		}
		i := len(digits) - 1
		for ; i >= 0 && digits[i] == len(factors[i])-1; i-- {
			digits[i] = 0
		}
		if i < 0 {
			return false
		}
		digits[i]++
	}
}

func (p products) member(values []value.Value) *value.Func {
	if p.fields == nil {
		return value.NewTuple(values...)
	}
	return value.NewFunc(p.fields, values)
}

// functions is [domain -> codomain].
type functions struct{ domain, codomain value.Value }

func (s *site) functionSet(domain, codomain value.Value) value.Value {
	return s.newLazy(functions{s.anySet(domain), s.anySet(codomain)})
}

func (p functions) has(s *site, v value.Value) bool {
	f, ok := s.plain(v).(*value.Func)
	if !ok {
		return s.foreign("functions", v)
	}
	return s.equal(p.domain, s.domain(f)) && s.hasAll(p.codomain, f.Values())
}

func (p functions) size(s *site) (count, bool) {
	keys, exactKeys := s.size(p.domain)
	if !exactKeys && keys <= maxListed {
		keys, exactKeys = count(s.listed(p.domain).Len()), true
	}
	values, exactValues := s.size(p.codomain)
	switch {
	case keys == 0:
		return 1, true
	case keys == infinite && values > 1, values == infinite:
		return infinite, exactKeys && exactValues
	case !exactKeys:
		return huge, false
	}
	return min(math.Pow(values, keys), huge), exactValues
}

func (p functions) find(s *site, stop func(value.Value) bool) bool {
	domain := s.listed(p.domain)
	return products{domain, slices.Repeat([]value.Value{p.codomain}, domain.Len())}.find(s, stop)
}
