package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// The argument of a recursive function is split into known values if it has at most this many.
const fewArguments = 256

func (v *Evaluator) function(e *model.Expr, s scope) *sym.Value {
	ranges := v.ranges(e.Bounds, s)
	for i := range ranges {
		ranges[i] = v.Distinct(ranges[i])
	}
	var rows sym.Table
	v.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
		key := members[0]
		if len(members) > 1 {
			key = v.Tuple(slices.Clone(members))
		}
		v.Under(when, func() { rows = append(rows, sym.Entry{When: when, Key: key, Value: v.Stored(v.entry(e, s, key))}) })
		return true
	})
	return v.Function(rows)
}

// entry is the value of a function expression at a key of its domain.
func (v *Evaluator) entry(e *model.Expr, s scope, key *sym.Value) *sym.Value {
	body := func(s scope) *sym.Value {
		members := []*sym.Value{key}
		if len(e.Bounds) > 1 {
			members = v.Components(key, len(e.Bounds))
		}
		return v.value(e.Args[0], v.bindAll(e.Bounds, members, s))
	}
	if e.Local == nil {
		return body(s)
	}
	return v.remembered(v.memosOf(memoKey{e, s.env, [3]*sym.Value{key}}), s, func() *sym.Value {
		result := v.Undefined()
		v.recurse(func() { result = body(s.in(&binding{local: e.Local, outer: s.env, expr: e, env: s.env})) })
		return result
	})
}

func (v *Evaluator) domain(e *model.Expr, s scope) *sym.Value {
	sets := make([]*sym.Value, len(e.Bounds))
	for i, bound := range e.Bounds {
		sets[i] = v.value(bound.Set, s)
	}
	if len(sets) > 1 {
		return v.Apply(model.Product, sets)
	}
	return sets[0]
}

// onFunction is f[x] or DOMAIN f. Like TLC, it does not build a function that is written out in
// place, which may be recursive or have an infinite domain.
func (v *Evaluator) onFunction(e *model.Expr, s scope) *sym.Value {
	if e.Op == model.Apply && e.Args[1].Op == model.Literal {
		if record := v.atHand(e.Args[0], s); record != nil {
			return v.ValueAt(record, v.literal(e.Args[1]))
		}
	}
	f, inner := v.row(e.Args[0], s)
	if f.Op == model.Except && v.isUnlisted(f, inner) {
		return v.onExcept(e, s, f, inner)
	}
	if f.Op != model.Function && v.choosesWritten(f, inner) {
		return v.onArms(e, s, f, inner)
	}
	if f.Op != model.Function {
		return v.strict(e, s)
	}
	domain := v.domain(f, inner)
	if e.Op == model.Domain {
		return domain
	}
	key := v.value(e.Args[1], s)
	v.At = e.Span
	within := v.Has(v.AsSet(domain), key)
	v.Fail(within.Not())
	keys := []sym.Choice{{When: term.True, Value: key}}
	if f.Local != nil {
		if cases, ok := v.Cases(key, fewArguments); ok {
			keys = cases
		}
	}
	var results []sym.Choice
	for _, k := range keys {
		when := within
		if k.Value != key {
			when = v.Graph.And(k.When, v.Has(v.AsSet(domain), k.Value))
		}
		v.Under(when, func() { results = append(results, sym.Choice{When: k.When, Value: v.entry(f, inner, k.Value)}) })
	}
	return v.Select(results)
}

func (v *Evaluator) except(e *model.Expr, s scope) *sym.Value {
	f := v.value(e.Args[0], s)
	for _, update := range e.Updates {
		f = v.update(f, v.values(update.Path, s), func(old *sym.Value) *sym.Value {
			if update.Old == nil {
				return v.value(update.Value, s)
			}
			return v.value(update.Value, s.with(update.Old, old))
		})
	}
	return f
}

func (v *Evaluator) update(f *sym.Value, path []*sym.Value, change func(old *sym.Value) *sym.Value) *sym.Value {
	if len(path) == 0 {
		return v.Stored(change(f))
	}
	return v.Update(f, path[0], func(old *sym.Value) *sym.Value { return v.update(old, path[1:], change) })
}
