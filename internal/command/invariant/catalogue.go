package invariant

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// largestNamedSet bounds the sets that are worth listing for their names.
const largestNamedSet = 2000

// A name is a constant or a constant definition that a module which extends the spec can use.
type name struct {
	text  string
	value value.Value
	// settable says that the config gives the value.
	settable bool
}

// A catalogue lists the spec's names, the config's constants first.
type catalogue []name

func newCatalogue(ctx context.Context, m *model.Model) (c catalogue) {
	interpreter := eval.New(ctx, m.Spec)
	add := func(text string, e *model.Expr, settable bool) {
		if slices.ContainsFunc(c, func(n name) bool { return n.text == text }) {
			return
		}
		// An expression without a value names nothing.
		size, _ := interpreter.Value(model.Build(model.Cardinality, e.Span, e), nil, nil)
		if n, isSet := size.(value.Int); !isSet || n <= largestNamedSet {
			if v, err := interpreter.Value(e, nil, nil); err == nil {
				c = append(c, name{text, v, settable})
			}
		}
	}
	for _, constant := range m.Spec.Constants {
		add(constant.Name, constant.Expr, true)
	}
	roots := []*model.Expr{m.Init, m.Next}
	for _, invariant := range m.Spec.Invariants {
		roots = append(roots, invariant.Expr)
	}
	entered := map[*model.Def]bool{}
	for _, e := range model.Reachable(roots...) {
		if e.Op == model.Call && !entered[e.Def] && len(e.Args) == 0 && e.Level == model.ConstantLevel && e.Effects == 0 && slices.Contains(m.Spec.Declared, e.Def.Name) {
			entered[e.Def] = true
			add(e.Def.Name, e, false)
		}
	}
	return c
}

// of is the first name of a value.
func (c catalogue) of(v value.Value) (name, bool) {
	i := slices.IndexFunc(c, func(n name) bool { return value.Equal(n.value, v) })
	if i < 0 {
		return name{}, false
	}
	return c[i], true
}

func allOfKind(set *value.Set, kind value.Kind) bool {
	return set.Len() > 0 && !slices.ContainsFunc(set.Elements(), func(v value.Value) bool { return v.Kind() != kind })
}

func subset(inner, outer *value.Set) bool {
	return !slices.ContainsFunc(inner.Elements(), func(v value.Value) bool { return !outer.Has(v) })
}

// covering is the named set that has v and most of the other values, and of those the smallest.
// A set of strings must be one that the config gives.
func (c catalogue) covering(v value.Value, others []value.Value) (best name, found bool) {
	bestScore := 0
	for _, n := range c {
		set, ok := n.value.(*value.Set)
		if !ok || !set.Has(v) || !allOfKind(set, v.Kind()) || v.Kind() != value.KindModel && !n.settable {
			continue
		}
		score := -set.Len()
		for _, other := range others {
			if set.Has(other) {
				score += 2 * largestNamedSet
			}
		}
		// A set that only adds a value such as Nil is less use than the one without it.
		if !n.settable && slices.ContainsFunc(set.Elements(), c.standsAlone) {
			continue
		}
		if !found || score > bestScore {
			best, bestScore, found = n, score, true
		}
	}
	return best, found
}

// standsAlone reports that a value has a name of its own, and is in no set that the config gives.
func (c catalogue) standsAlone(v value.Value) bool {
	_, named := c.of(v)
	return named && !slices.ContainsFunc(c, func(n name) bool {
		set, ok := n.value.(*value.Set)
		return ok && n.settable && set.Has(v)
	})
}

// quorums lists the named sets whose members are non-empty subsets of a set.
func (c catalogue) quorums(of *value.Set) (list []name) {
	for _, n := range c {
		family, ok := n.value.(*value.Set)
		if ok && family.Len() > 0 && !slices.ContainsFunc(family.Elements(), func(v value.Value) bool {
			member, isSet := v.(*value.Set)
			return !isSet || member.Len() == 0 || !subset(member, of)
		}) {
			list = append(list, n)
		}
	}
	return list
}
