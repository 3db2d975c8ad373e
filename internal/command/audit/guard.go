package audit

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// guard is a conjunct of an action that reads only the current state. It is a place in the text, so
// one in a helper belongs to every action that uses the helper.
type guard struct {
	span    source.Span
	actions []string
}

func guardsOf(next *model.Expr) []guard {
	g := guardFinder{lets: map[*model.Local]*model.Def{}}
	for _, action := range model.Actions(next) {
		g.action, g.entered = action.Name, map[*model.Def]bool{}
		for _, def := range action.Lets {
			g.lets[def.Local] = def
		}
		g.walk(action.Body)
	}
	return g.guards
}

type guardFinder struct {
	lets    map[*model.Local]*model.Def
	action  string
	entered map[*model.Def]bool
	guards  []guard
}

func (g *guardFinder) walk(e *model.Expr) {
	if e.Level < model.ActionLevel || e.Op.IsStrict() {
		return
	}
	for _, def := range e.Defs {
		g.lets[def.Local] = def
	}
	if def := e.Callee(g.lets); def != nil && !g.entered[def] {
		g.entered[def] = true
		g.walk(def.Body)
	}
	for _, arg := range e.Args {
		if e.Op == model.And && arg.Level < model.ActionLevel {
			for _, conjunct := range arg.Conjuncts() {
				g.add(conjunct)
			}
		} else {
			g.walk(arg)
		}
	}
}

func (g *guardFinder) add(e *model.Expr) {
	switch i := slices.IndexFunc(g.guards, func(known guard) bool { return known.span == e.Span }); {
	case alwaysHolds(e), e.Span.TestsLabel():
	case i < 0:
		g.guards = append(g.guards, guard{e.Span, []string{g.action}})
	case !slices.Contains(g.guards[i].actions, g.action):
		g.guards[i].actions = append(g.guards[i].actions, g.action)
	}
}

// alwaysHolds recognises TRUE, Assert and PrintT, which disable nothing.
func alwaysHolds(e *model.Expr) bool {
	if e.Op == model.Call {
		e = e.Def.Body
	}
	return e.Op == model.Assert || e.Op == model.Literal && e.Value == value.Bool(true)
}

// without returns the model in which the guard reads TRUE: in Next, and so in the fairness
// conditions too. The properties keep their meaning.
func (g guard) without(m model.Model) model.Model {
	r := remover{span: g.span, copies: map[*model.Def]*model.Def{}}
	m.Next, m.Fairness = r.expr(m.Next), r.formulas(m.Fairness)
	return m
}

type remover struct {
	span   source.Span
	copies map[*model.Def]*model.Def
}

func (r remover) expr(e *model.Expr) *model.Expr {
	// Only actions and conjunctions lead to a guard.
	if e == nil || e.Level < model.ActionLevel && e.Op != model.And && e.Op != model.Enabled {
		return e
	}
	c := *e
	c.Args, c.Defs = slices.Clone(e.Args), slices.Clone(e.Defs)
	for i, arg := range e.Args {
		if e.Op == model.And && arg.Span == r.span {
			c.Args[i] = model.Constant(value.Bool(true), arg.Span)
		} else {
			c.Args[i] = r.expr(arg)
		}
	}
	for i, def := range e.Defs {
		c.Defs[i] = r.def(def)
	}
	if e.Def != nil {
		c.Def = r.def(e.Def)
	}
	return &c
}

func (r remover) def(def *model.Def) *model.Def {
	if r.copies[def] == nil {
		c := *def
		r.copies[def] = &c
		c.Body = r.expr(def.Body)
	}
	return r.copies[def]
}

func (r remover) formulas(formulas []*model.Formula) []*model.Formula {
	var copies []*model.Formula
	for _, formula := range formulas {
		c := *formula
		c.Atom, c.Args = r.expr(formula.Atom), r.formulas(formula.Args)
		copies = append(copies, &c)
	}
	return copies
}
