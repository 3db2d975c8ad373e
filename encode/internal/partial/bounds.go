package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A stated bound above largestBound is ignored, and so is a \A over more than mostInstances values.
const largestBound, mostInstances = 128, 1024

// A sizeBound says that the Len or the Cardinality of a part of a variable is at most limit.
type sizeBound struct {
	measure model.Op
	// path has the known arguments that lead from the variable to the part.
	path  []*sym.Value
	limit int
}

// A boundFinder collects the bounds that predicates state for one variable.
type boundFinder struct {
	*Evaluator
	variable int
	bounds   []sizeBound
	// waiting says that some bound reads a variable that has no value yet.
	waiting bool
}

// find looks through conjunctions, and through \A over known sets.
func (f *boundFinder) find(e *model.Expr, s scope) {
	switch e, s = f.resolve(e, s); e.Op {
	case model.And:
		for _, arg := range e.Args {
			f.find(arg, s)
		}
	case model.Forall:
		f.findInEach(e.Bounds, e.Args[0], s, s)
	case model.LessEqual, model.In:
		f.note(e.Args[0], e.Args[1], 0, s)
	case model.Less:
		f.note(e.Args[0], e.Args[1], -1, s)
	case model.GreaterEqual:
		f.note(e.Args[1], e.Args[0], 0, s)
	case model.Greater:
		f.note(e.Args[1], e.Args[0], -1, s)
	case model.Equal:
		f.note(e.Args[0], e.Args[1], 0, s)
		f.note(e.Args[1], e.Args[0], 0, s)
	default:
	}
}

func (f *boundFinder) findInEach(bounds []model.Bound, body *model.Expr, outer, inner scope) {
	if len(bounds) == 0 {
		f.find(body, inner)
		return
	}
	if bounds[0].Set == nil || bounds[0].Tuple {
		return
	}
	set, _ := f.known(bounds[0].Set, outer)
	if set == nil || set.SetWhen != term.True || f.Bound(set.Set) > mostInstances {
		return
	}
	var members sym.Table
	if f.Capture(func() { members = f.List(set.Set) }) != (sym.Faults{}) {
		return
	}
	for _, member := range members {
		if member.When == term.True {
			f.findInEach(bounds[1:], body, outer, inner.with(bounds[0].Locals[0], member.Key))
		}
	}
}

// known is the value of an expression that cannot fail and reads only variables that have values, or nil.
func (f *boundFinder) known(e *model.Expr, s scope) (v *sym.Value, unassigned bool) {
	var faults sym.Faults
	used := f.tracking(func() { faults = f.Capture(func() { v = f.value(e, s) }) })
	if unassigned = used&usesUnassigned != 0; unassigned || faults != (sym.Faults{}) {
		return nil, unassigned
	}
	return v, false
}

// note records that a size is at most the largest integer that limit can be or hold, plus an offset.
func (f *boundFinder) note(size, limit *model.Expr, offset int64, s scope) {
	size, inner := f.resolve(size, s)
	if size.Op != model.Len && size.Op != model.Cardinality {
		return
	}
	path, ok := f.path(size.Args[0], inner)
	if !ok {
		return
	}
	v, unassigned := f.known(limit, s)
	if f.waiting = f.waiting || unassigned; v == nil {
		return
	}
	if most, bounded := f.largest(v); bounded && most+offset <= largestBound {
		f.bounds = append(f.bounds, sizeBound{size.Op, path, int(max(most+offset, 0))})
	}
}

func (f *boundFinder) largest(v *sym.Value) (most int64, bounded bool) {
	candidates := sym.Table{{Key: v}}
	if v.SetWhen == term.True && f.Bound(v.Set) <= mostInstances {
		f.Capture(func() { candidates = f.List(v.Set) })
	}
	for _, c := range candidates {
		n := f.AsInteger(c.Key)
		if f.IsInteger(c.Key) != term.True || !n.IsBounded() {
			return 0, false
		}
		most = max(most, n.Hi)
	}
	return most, len(candidates) > 0
}

// path reports whether the expression is the variable, applied to known arguments.
func (f *boundFinder) path(e *model.Expr, s scope) ([]*sym.Value, bool) {
	if e, s = f.resolve(e, s); e.Op != model.Apply {
		return nil, e.Op == model.Var && e.Var.Index == f.variable
	}
	path, ok := f.path(e.Args[0], s)
	if !ok {
		return nil, false
	}
	key, _ := f.known(e.Args[1], s)
	return append(path, key), key != nil && key.Const != nil
}

// pickWithin picks from a range, with as many elements as the bounds allow the parts that they speak of.
// It follows the form of the range as far as a bound's path does.
func (c *chooser) pickWithin(e *model.Expr, s scope, bounds []sizeBound) sym.Choice {
	e, s = c.resolve(e, s)
	descends := slices.ContainsFunc(bounds, func(b sizeBound) bool { return len(b.path) > 0 })
	switch {
	case descends && e.Op == model.FunctionSet:
		keys := c.Distinct(c.List(c.AsSet(c.value(e.Args[0], s))))
		return c.pickEntries(keys, slices.Repeat(e.Args[1:], len(keys)), s, bounds)
	case descends && e.Op == model.RecordSet:
		return c.pickEntries(c.List(c.Of(e.Fields).Set), e.Args, s, bounds)
	case e.Op == model.Sequences:
		return c.pickSized(c.AsSet(c.value(e, s)), model.Len, bounds)
	case e.Op == model.PowerSet:
		return c.pickSized(c.AsSet(c.value(e, s)), model.Cardinality, bounds)
	}
	return c.Pick(c.AsSet(c.value(e, s)), c)
}

func (c *chooser) pickEntries(keys sym.Table, ranges []*model.Expr, s scope, bounds []sizeBound) sym.Choice {
	rows, possible := slices.Clone(keys), term.True
	for i, row := range rows {
		var below []sizeBound
		for _, b := range bounds {
			if len(b.path) > 0 && b.path[0] == row.Key {
				below = append(below, sizeBound{b.measure, b.path[1:], b.limit})
			}
		}
		picked := c.pickWithin(ranges[i], s, below)
		rows[i].Value, possible = picked.Value, c.Graph.And(possible, c.Graph.Implies(row.When, picked.When))
	}
	return sym.Choice{When: possible, Value: c.Function(rows)}
}

// pickSized picks from Seq(S) or SUBSET S. Either asks for its own slots, if at all, before those of its elements.
func (c *chooser) pickSized(set *sym.Set, measure model.Op, bounds []sizeBound) sym.Choice {
	for _, b := range bounds {
		// No slots at all would read as a refusal.
		if limit := max(b.limit, 1); len(b.path) == 0 && b.measure == measure && (c.stated == 0 || limit < c.stated) {
			c.stated = limit
		}
	}
	picked := c.Pick(set, c)
	c.stated = 0
	return picked
}
