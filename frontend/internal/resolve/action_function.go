package resolve

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// openActionFunctions rewrites A[key], where A[i \in S] is an action, so that the action can assign
// variables, as it does in TLC. The definitions must have their levels.
func (r *resolver) openActionFunctions(lets map[*model.Local]*model.Def) {
	open := func(e *model.Expr) {
		if e.Op != model.Apply || e.Args[0].Level != model.ActionLevel {
			return
		}
		if opened := r.openApplication(e, lets); opened != nil {
			opened.Level, opened.Closed = e.Level, e.Closed
			*e = *opened
		}
	}
	for _, def := range r.defs {
		def.Body.Visit(open)
	}
}

// openApplication is nil unless the function is written out, in place or as the body of a definition.
func (r *resolver) openApplication(e *model.Expr, lets map[*model.Local]*model.Def) *model.Expr {
	function, key := e.Args[0], e.Args[1]
	def := function.Callee(lets)
	switch {
	case isActionFunction(function):
		return actionAt(function, key)
	case def == nil || def.Recursive || !isActionFunction(def.Body):
		return nil
	case function.Op == model.Call:
		param := &model.Local{Name: "key"}
		operator := *def
		operator.Params = append(slices.Clip(def.Params), param)
		operator.Body = actionAt(def.Body, &model.Expr{Op: model.Ref, Span: key.Span, Local: param})
		r.defs = append(r.defs, &operator)
		return &model.Expr{Op: model.Call, Span: e.Span, Def: &operator, Args: append(slices.Clip(function.Args), key)}
	case len(def.Params) == 0:
		return actionAt(def.Body, key)
	}
	return nil
}

func isActionFunction(e *model.Expr) bool {
	return e.Op == model.Function && e.Local == nil && e.Args[0].Level == model.ActionLevel && isBoolean(e.Args[0]) &&
		(len(e.Bounds) == 1 || !slices.ContainsFunc(e.Bounds, func(bound model.Bound) bool { return bound.Tuple }))
}

// isBoolean reports whether the form of e shows that it is TRUE or FALSE.
func isBoolean(e *model.Expr) bool {
	switch e.Op {
	case model.And, model.Or, model.Not, model.Implies, model.Forall, model.Exists, model.Equal, model.In, model.Subseteq,
		model.Unchanged, model.BoxAction, model.AngleAction, model.Compose:
		return true
	case model.Literal:
		return e.Value.Kind() == value.KindBool
	case model.If:
		return isBoolean(e.Args[1]) && isBoolean(e.Args[2])
	case model.Let:
		return isBoolean(e.Args[0])
	case model.Call:
		return !e.Def.Recursive && isBoolean(e.Def.Body)
	default:
		return false
	}
}

// actionAt is `CASE key \in S -> \E i \in {key} : body`. Like the application, it binds i to a value,
// which a prime does not change, and is an error outside the domain.
func actionAt(function, key *model.Expr) *model.Expr {
	bound, span := function.Bounds[0], function.Span
	domain := bound.Set
	if len(function.Bounds) > 1 {
		bound = model.Bound{Tuple: true}
		var factors []*model.Expr
		for _, component := range function.Bounds {
			bound.Locals, factors = append(bound.Locals, component.Locals...), append(factors, component.Set)
		}
		domain = model.Build(model.Product, span, factors...)
	}
	bound.Set = model.Build(model.SetOf, key.Span, key)
	action := &model.Expr{Op: model.Exists, Level: model.ActionLevel, Span: span, Bounds: []model.Bound{bound}, Args: function.Args}
	return model.Build(model.Case, span, model.Build(model.In, key.Span, key, domain), action)
}
