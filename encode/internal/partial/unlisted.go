package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// row resolves an expression to a function, as resolve does. It also enters the f[r] in
// f[r \in S] == [c \in T |-> ... f[r][c - 1] ...], a row that is still being built.
func (v *Evaluator) row(e *model.Expr, s scope) (*model.Expr, scope) {
	e, s = v.resolve(e, s)
	if e.Op != model.Apply || e.Args[0].Op != model.Ref || e.Args[1].Op != model.Ref {
		return e, s
	}
	self := s.lookup(e.Args[0].Local)
	table := self.expr
	if table == nil || table.Local != self.local || len(table.Bounds) != 1 || table.Bounds[0].Tuple ||
		table.Bounds[0].Locals[0] != e.Args[1].Local || table.Args[0].Op != model.Function {
		return e, s
	}
	// With a name of its own the row is memoised and unfolded like a recursive function.
	if v.rows[table] == nil {
		named := *table.Args[0]
		named.Local = &model.Local{}
		v.rows[table] = &named
	}
	return v.rows[table], s.in(s.lookup(e.Args[1].Local))
}

// isUnlisted reports whether e is a function over Nat, Int or STRING that is written out, or an EXCEPT of one.
func (v *Evaluator) isUnlisted(e *model.Expr, s scope) bool {
	e, s = v.resolve(e, s)
	if e.Op == model.Except {
		return v.isUnlisted(e.Args[0], s)
	}
	if e.Op != model.Function {
		return false
	}
	for _, bound := range e.Bounds {
		if set, _ := v.resolve(bound.Set, s); set.Op == model.Naturals || set.Op == model.Integers || set.Op == model.Strings {
			return true
		}
	}
	return false
}

// onExcept is onFunction for an EXCEPT that isUnlisted. The updates apply to the one value that is asked for.
func (v *Evaluator) onExcept(e *model.Expr, s scope, except *model.Expr, inner scope) *sym.Value {
	if e.Op == model.Domain {
		return v.onFunction(model.Build(model.Domain, e.Span, except.Args[0]), inner)
	}
	key, name := v.value(e.Args[1], s), &model.Local{}
	original := model.Build(model.Apply, e.Span, except.Args[0], &model.Expr{Op: model.Ref, Local: name, Span: e.Span})
	result := v.onFunction(original, inner.with(name, key))
	for _, update := range except.Updates {
		path := v.values(update.Path, inner)
		changed := v.Equal(key, path[0])
		v.Under(changed, func() {
			result = v.If(changed, v.update(result, path[1:], func(old *sym.Value) *sym.Value {
				return v.value(update.Value, inner.with(update.Old, old))
			}), result)
		})
	}
	return result
}

// choosesWritten reports whether e is a function that is written out, or an IF or a CASE that can be one.
func (v *Evaluator) choosesWritten(e *model.Expr, s scope) bool {
	if e, s = v.resolve(e, s); e.Op != model.If && e.Op != model.Case {
		return e.Op == model.Function
	}
	return slices.ContainsFunc(e.Args, func(arm *model.Expr) bool { return v.choosesWritten(arm, s) })
}

// onArms is onFunction for each arm of a conditional, so that no other value of the function is evaluated.
func (v *Evaluator) onArms(e *model.Expr, s scope, conditional *model.Expr, inner scope) *sym.Value {
	var key []*model.Expr
	if e.Op == model.Apply {
		name := &model.Local{}
		key, inner = []*model.Expr{{Op: model.Ref, Local: name, Span: e.Span}}, inner.with(name, v.value(e.Args[1], s))
	}
	var choices []sym.Choice
	v.arms(conditional, inner, func(when term.Term, arm *model.Expr) {
		applied := model.Build(e.Op, e.Span, append([]*model.Expr{arm}, key...)...)
		choices = append(choices, sym.Choice{When: when, Value: v.onFunction(applied, inner)})
	})
	return v.Select(choices)
}
