package reduce

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// closeReads adds the variables on which a read variable depends, and those whose updates Slice cannot replace.
func (a *analysis) closeReads() {
	if a.failure != nil {
		a.read = ^variableSet(0)
	}
	a.spreadReads()
	if view := a.model.Spec.View; view != nil && a.TrustConfig && a.hiddenRead() != nil {
		// What the view shows may stand in for what it hides.
		a.markRead(shownBy(view), view)
		a.spreadReads()
	}
}

func (a *analysis) spreadReads() {
	for before := variableSet(0); before != a.read; {
		before = a.read
		for i, sources := range a.sources {
			if a.read&(1<<i) != 0 {
				a.markRead(sources, &model.Expr{Span: a.readAt[i]})
			}
		}
		for e, u := range a.updates {
			if u.variables&a.read != 0 || a.tests[e] || e.Op != model.Equal || e.Args[0].Op != model.Prime {
				a.markRead(u.variables, e)
			}
		}
	}
}

// shownBy has the variables that are components of e.
func shownBy(e *model.Expr) variableSet {
	var shown variableSet
	switch {
	case e.Op == model.Var && e.Var.Index < lastVariable:
		shown = variableBit(e.Var.Index)
	case e.IsName():
		shown = shownBy(e.Def.Body)
	case e.Op == model.Tuple || e.Op == model.Record:
		for _, arg := range e.Args {
			shown |= shownBy(arg)
		}
	}
	return shown
}

// hiddenRead is a read variable that the VIEW does not show in full, or nil.
func (a *analysis) hiddenRead() *model.Variable {
	hidden := a.read &^ shownBy(a.model.Spec.View)
	for _, v := range a.model.Spec.Variables {
		if hidden&variableBit(v.Index) != 0 {
			return v
		}
	}
	return nil
}

func (a *analysis) planView(p *Plan) {
	dropping := !a.OnlyConfig && !slices.Contains(a.Without, UnreadVariables)
	if dropping {
		a.planUnread(p)
	}
	view := a.model.Spec.View
	if view == nil {
		return
	}
	hidden := a.hiddenRead()
	switch {
	case hidden == nil && dropping:
	case a.TrustConfig:
		if p.View = view; hidden != nil || a.counted&^a.read != 0 {
			p.Assumes = append(p.Assumes, AssumesView)
		}
	case hidden == nil:
	case a.failure != nil:
		p.warnUnused("VIEW is not shown to be safe", a.failure.span, a.failure.cause())
	default:
		at := a.readAt[min(hidden.Index, lastVariable)]
		if at.File == nil {
			at = hidden.Span
		}
		p.warnUnused("VIEW is not shown to be safe", at, hazard{span: at, reason: "depends on " + hidden.Name + ", which the view does not show in full"}.cause())
	}
}

func (a *analysis) planUnread(p *Plan) {
	unread := make([]bool, len(a.variables))
	for i := range unread {
		unread[i] = a.read&variableBit(i) == 0
	}
	if slices.Contains(unread, true) {
		p.Unread = unread
	}
	if a.counted&^a.read != 0 {
		p.Assumes = append(p.Assumes, AssumesUnboundedIntegers)
	}
}
