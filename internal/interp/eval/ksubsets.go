package eval

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// filterOrKSubsets gives {T \in SUBSET S : Cardinality(T) = k}, which is kSubset, without walking the powerset.
func (in *Interpreter) filterOrKSubsets(e *model.Expr, sc *scope) code {
	general, k := in.filter(e, sc), wantedCardinality(e)
	if k == nil {
		return general
	}
	s, base, wanted := in.at(e), in.expression(e.Bounds[0].Set.Args[0], sc), in.expression(k, sc)
	return func(env *cell) value.Value {
		set := s.anySet(base(env))
		k, isInteger := wanted(env).(value.Int)
		if n, _ := s.size(set); !isInteger || n > maxListed {
			return general(env)
		}
		if listed := s.listed(set); k >= 0 && int(k) <= listed.Len() {
			return s.newLazy(kSubsets{listed, int(k)})
		}
		return s.emptySet
	}
}

// wantedCardinality is the k of such a filter, or nil.
func wantedCardinality(e *model.Expr) *model.Expr {
	bound, test := e.Bounds[0], e.Args[0]
	if bound.Tuple || bound.Set == nil || bound.Set.Op != model.PowerSet || test.Op != model.Equal || e.Effects != 0 {
		return nil
	}
	subset, size, k := bound.Locals[0], test.Args[0], test.Args[1]
	if size.Op != model.Cardinality || size.Args[0].Op != model.Ref || size.Args[0].Local != subset || k.Mentions(subset) {
		return nil
	}
	return k
}

// kSubsets is the subsets of base with k elements. There is at least one.
type kSubsets struct {
	base *value.Set
	k    int
}

func (c kSubsets) has(s *site, v value.Value) bool {
	return s.subseteq(v, c.base) && s.listed(v).Len() == c.k
}

func (c kSubsets) size(*site) (count, bool) {
	n, ways := c.base.Len(), count(1)
	for i := range min(c.k, n-c.k) {
		ways = math.Round(ways * count(n-i) / count(i+1))
		if ways >= huge {
			return huge, true
		}
	}
	return ways, true
}

func (c kSubsets) find(_ *site, stop func(value.Value) bool) bool {
	elements, chosen := c.base.Elements(), make([]value.Value, c.k)
	var extend func(have, from int) bool
	extend = func(have, from int) bool {
		if have == c.k {
			return stop(value.SortedSet(slices.Clone(chosen)))
		}
		for i := from; i <= len(elements)-(c.k-have); i++ {
			if chosen[have] = elements[i]; extend(have+1, i+1) {
				return true
			}
		}
		return false
	}
	return extend(0, 0)
}
