package chart

import "github.com/fathom/fathom/internal/tla/model"

// byAction maps each name that a step can have to the part of Next that makes such steps.
type byAction map[string]*model.Expr

func splitByAction(p *model.Part) byAction {
	e := p.Expr
	switch {
	case p.Action != nil:
		return byAction{p.Action.Name: e}
	case e.Op == model.Call:
		return splitByAction(p.Parts[0]).inside(*e, func(call, part *model.Expr) { call.Def = withBody(*e.Def, part) })
	case e.Op == model.Ref:
		return splitByAction(p.Parts[0]).inside(*e, func(use, part *model.Expr) {
			def, ref := withBody(*p.Callee, part), *e
			def.Local = new(*e.Local)
			ref.Local = def.Local
			*use = model.Expr{Op: model.Let, Level: e.Level, Span: e.Span, Defs: []*model.Def{def}, Args: []*model.Expr{&ref}}
		})
	case e.Op == model.Exists, e.Op == model.Let:
		return splitByAction(p.Parts[0]).inside(*e, func(binder, part *model.Expr) { binder.Args = []*model.Expr{part} })
	}
	parts := byAction{}
	for _, disjunct := range p.Parts {
		for action, part := range splitByAction(disjunct) {
			if earlier := parts[action]; earlier != nil {
				part = model.Build(model.Or, e.Span, earlier, part)
			}
			parts[action] = part
		}
	}
	return parts
}

// inside puts each part into its own copy of the expression that it came out of.
func (parts byAction) inside(whole model.Expr, put func(whole, part *model.Expr)) byAction {
	for action, part := range parts {
		parts[action] = new(whole)
		put(parts[action], part)
	}
	return parts
}

func withBody(def model.Def, body *model.Expr) *model.Def {
	def.Body = body
	return &def
}
