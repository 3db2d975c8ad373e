package reduce

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// watchInvariants returns the properties with the guards of their tests for membership in place.
func (p Plan) watchInvariants(properties []model.Property) []model.Property {
	// Properties that share a formula must still share it, since the searches group them by it.
	watched, copies := slices.Clone(properties), map[*model.Expr]*model.Expr{}
	for i, property := range watched {
		if property.Always != nil && copies[property.Always] == nil {
			copies[property.Always] = p.watchConjuncts(property.Always)
		}
		watched[i].Always = copies[property.Always]
	}
	return watched
}

// watchConjuncts visits the same conjuncts as inference.invariant. It returns e if none is guarded.
func (p Plan) watchConjuncts(e *model.Expr) *model.Expr {
	switch {
	case e.Op == model.And:
		if args := mapSlice(e.Args, p.watchConjuncts); !slices.Equal(args, e.Args) {
			return model.Build(model.And, e.Span, args...)
		}
	case e.IsName():
		if body := p.watchConjuncts(e.Def.Body); body != e.Def.Body {
			return body
		}
	case isMembership(e.Op) && p.Guards.Watches(e):
		return failsUnlessTrue(e)
	}
	return e
}

func isMembership(op model.Op) bool { return op == model.In || op == model.Subseteq }

// failsUnlessTrue is \A a \in {TRUE} : e \/ \A b \in BOOLEAN : ~Assert(~b), all at the place of e. That
// has the value and the errors of e, but under a guard at that place it also fails where e is false.
func failsUnlessTrue(e *model.Expr) *model.Expr {
	forall := func(name *model.Local, body *model.Expr, elements ...value.Value) *model.Expr {
		all := model.Build(model.Forall, e.Span, body)
		all.Bounds = []model.Bound{{Locals: []*model.Local{name}, Set: model.Constant(value.NewSet(elements...), e.Span)}}
		// A constant would be evaluated without the guards.
		all.Level, all.Closed = model.StateLevel, true
		return all
	}
	not := func(operand *model.Expr) *model.Expr { return model.Build(model.Not, e.Span, operand) }
	a, b, truth := &model.Local{Name: "a"}, &model.Local{Name: "b"}, value.Bool(true)
	assert := model.Build(model.Assert, e.Span, not(&model.Expr{Op: model.Ref, Local: b, Span: e.Span}), model.Constant(truth, e.Span))
	return forall(a, model.Build(model.Or, e.Span, e, forall(b, not(assert), value.Bool(false), truth)), truth)
}
