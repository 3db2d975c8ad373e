package chart

import "github.com/fathom/fathom/internal/tla/model"

// byAction maps each name that a step can have to the part of Next that makes such steps.
type byAction map[string]*model.Expr

// splitter follows the walk by which steps get their names. It holds the LET definitions met so far.
type splitter map[*model.Local]*model.Def

func (s splitter) split(e *model.Expr, name string) byAction {
	switch {
	case e.Op == model.Or, e.Op == model.And && len(e.Args) == 1:
		parts := byAction{}
		for _, arg := range e.Args {
			for action, part := range s.split(arg, name) {
				if earlier := parts[action]; earlier != nil {
					part = model.Build(model.Or, e.Span, earlier, part)
				}
				parts[action] = part
			}
		}
		return parts
	case e.Op == model.Exists, e.Op == model.Let:
		for _, def := range e.Defs {
			s[def.Local] = def
		}
		return s.split(e.Args[0], name).inside(*e, func(binder, part *model.Expr) { binder.Args = []*model.Expr{part} })
	case e.Op == model.Call && !e.Def.Recursive:
		return s.enter(e.Def, name).inside(*e, func(call, part *model.Expr) { call.Def = withBody(*e.Def, part) })
	case e.Op == model.Ref && s[e.Local] != nil && !s[e.Local].Recursive:
		return s.enter(s[e.Local], name).inside(*e, func(use, part *model.Expr) {
			def, ref := withBody(*s[e.Local], part), *e
			def.Local = new(*e.Local)
			ref.Local = def.Local
			*use = model.Expr{Op: model.Let, Level: e.Level, Span: e.Span, Defs: []*model.Def{def}, Args: []*model.Expr{&ref}}
		})
	}
	return byAction{name: e}
}

func (s splitter) enter(def *model.Def, name string) byAction {
	if !def.Substitution {
		name = def.Name
	}
	return s.split(def.Body, name)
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
