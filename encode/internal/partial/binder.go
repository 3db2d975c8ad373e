package partial

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A member of a set is split into at most this many known values where the order of members matters.
const maxToOrder = 4096

// set evaluates the set of a bound variable. TLC cannot evaluate a variable that has none.
func (v *Evaluator) set(e *model.Expr, s scope) *sym.Set {
	if e == nil {
		return v.AsSet(v.Undefined())
	}
	set := v.AsSet(v.value(e, s))
	v.At = e.Span
	return set
}

func (v *Evaluator) ordered(e *model.Expr, s scope) sym.Table {
	return v.Listed(v.List(v.set(e, s)), maxToOrder)
}

// ranges lists the members of each bound's set.
func (v *Evaluator) ranges(bounds []model.Bound, s scope) []sym.Table {
	ranges := make([]sym.Table, len(bounds))
	for i, bound := range bounds {
		ranges[i] = v.List(v.set(bound.Set, s))
	}
	return ranges
}

func (v *Evaluator) bind(bound model.Bound, member *sym.Value, s scope) scope {
	if !bound.Tuple {
		return s.with(bound.Locals[0], member)
	}
	for i, component := range v.Components(member, len(bound.Locals)) {
		s = s.with(bound.Locals[i], component)
	}
	return s
}

func (v *Evaluator) bindAll(bounds []model.Bound, members []*sym.Value, s scope) scope {
	for i, bound := range bounds {
		s = v.bind(bound, members[i], s)
	}
	return s
}

// combinations visits each way to take one member from each range, with the condition that all are
// present, until visit returns false. The slice is reused.
func (v *Evaluator) combinations(ranges []sym.Table, visit func(when term.Term, members []*sym.Value) bool) {
	members := make([]*sym.Value, len(ranges))
	var from func(i int, when term.Term) bool
	from = func(i int, when term.Term) bool {
		if i == len(ranges) {
			return visit(when, members)
		}
		for _, member := range ranges[i] {
			v.Watch()
			members[i] = member.Key
			if present := v.Graph.And(when, member.When); present != term.False && !from(i+1, present) {
				return false
			}
		}
		return true
	}
	from(0, term.True)
}

func (v *Evaluator) choose(e *model.Expr, s scope) *sym.Value {
	g, members := v.Graph, v.ordered(e.Bounds[0].Set, s)
	v.guardChoice(e, s, members)
	inOrder, none := members.IsOrdered(), term.True
	// The search ends at the least member that passes the test or fails in it.
	var ends sym.Table
	var faults []sym.Faults
	for _, member := range members {
		reached, passes := g.And(member.When, g.Or(none, term.Bool(!inOrder))), term.False
		own := v.Capture(func() {
			v.Under(reached, func() { passes = v.truth(e.Args[0], v.bind(e.Bounds[0], member.Key, s)) })
		})
		if here := g.And(reached, g.Or(passes, v.Sound(own).Not())); here != term.False {
			ends, faults = append(ends, sym.Entry{When: here, Key: member.Key}), append(faults, own)
			none = g.And(none, g.And(member.When, g.Or(passes, v.Sound(own).Not())).Not())
		}
	}
	if v.At = e.Span; !inOrder {
		ends = v.Least(ends)
	}
	choices := make([]sym.Choice, len(ends))
	for i, end := range ends {
		choices[i] = sym.Choice{When: end.When, Value: end.Key}
		v.Raise(v.Restrict(faults[i], end.When))
	}
	v.Fail(none)
	return v.Select(choices)
}

func (v *Evaluator) filter(e *model.Expr, s scope) *sym.Value {
	result := v.Filter(v.set(e.Bounds[0].Set, s), func(member *sym.Value) term.Term {
		return v.truth(e.Args[0], v.bind(e.Bounds[0], member, s))
	})
	if result.Set.IsLazy() && (!e.Closed || e.Level > model.ConstantLevel) {
		// The test runs later, in this scope.
		v.uses, v.reads = v.uses|usesNow|usesNext, readsAll
	}
	return result
}

// written lists the members of a SetOf or an Image as they are evaluated, with repeats.
func (v *Evaluator) written(e *model.Expr, s scope) (rows sym.Table) {
	v.combinations(v.ranges(e.Bounds, s), func(when term.Term, members []*sym.Value) bool {
		v.Under(when, func() {
			for _, member := range v.values(e.Args, v.bindAll(e.Bounds, members, s)) {
				rows = append(rows, sym.Entry{When: when, Key: member})
			}
		})
		return true
	})
	return rows
}

// bigUnion keeps lazy the members of a family that is written out, as TLC does.
func (v *Evaluator) bigUnion(e *model.Expr, s scope) *sym.Value {
	if family := e.Args[0]; family.Op == model.SetOf || family.Op == model.Image {
		rows := v.written(family, s)
		v.At = e.Span
		return v.BigUnion(rows)
	}
	return v.strict(e, s)
}
