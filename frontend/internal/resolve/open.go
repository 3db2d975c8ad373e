package resolve

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// open makes a variable of each of these constants, which so far have their sets as values. It comes
// after the check of levels, since they are constants to the author.
func (r *resolver) open(constants []*syntax.Field) {
	if len(constants) == 0 || len(r.faults) > 0 {
		return
	}
	var variables []*model.Expr
	for _, constant := range constants {
		name := constant.Name
		def := r.named(name).Expr.Def
		if def == nil {
			r.failConfig(name.Span, "`"+name.Text+"` cannot be left open", `Write NAME \in SET for a constant without parameters.`)
			return
		}
		variable := &model.Variable{Name: name.Text, Index: len(r.spec.Variables), Span: name.Span}
		use := &model.Expr{Op: model.Var, Closed: true, Span: name.Span, Var: variable}
		whole := source.Span{File: name.Span.File, End: len(name.Span.File.Text)}
		membership := model.Build(model.In, whole, use, def.Body)
		r.spec.Variables, variables = append(r.spec.Variables, variable), append(variables, use)
		r.spec.Open = append(r.spec.Open, model.OpenConstant{Variable: variable, Membership: membership})
		def.Body, r.defs = use, append(r.defs, &model.Def{Body: membership})
	}
	r.keepInsideEnabled(variables)
	level.Annotate(r.defs, r.mapped)
	r.spec.Constants = slices.DeleteFunc(r.spec.Constants, func(c model.Named) bool { return c.Expr.Level > model.ConstantLevel })
}

// keepInsideEnabled stops an ENABLED, and the one within a fairness condition, from changing the variables.
func (r *resolver) keepInsideEnabled(variables []*model.Expr) {
	done := map[*model.Expr]bool{} // An expression can have several parents.
	keep := func(e *model.Expr) {
		if appliesEnabled(e) && !done[e] {
			action := e.Args[0]
			kept := model.Build(model.Unchanged, action.Span, model.Build(model.Tuple, action.Span, variables...))
			e.Args[0], done[e] = model.Build(model.And, action.Span, kept, action), true
		}
	}
	for _, def := range r.defs {
		def.Body.Visit(keep)
	}
}
