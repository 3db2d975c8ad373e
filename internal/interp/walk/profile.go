package walk

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// profileOf is an expression whose value tells the ways in which a predicate can hold apart, as branch
// coverage does for a program: which parts decide each connective, and how many witnesses each \E has.
// An invariant that holds in a new way is often a step nearer to failing.
func profileOf(e *model.Expr) *model.Expr { return (&profiler{budget: profiledNodes}).of(e, true) }

// profiledNodes bounds the connectives that are taken apart, since definitions may nest without end.
const profiledNodes = 64

type profiler struct{ budget int }

// of profiles a formula that the invariant needs to have the wanted value.
func (p *profiler) of(e *model.Expr, wanted bool) *model.Expr {
	if p.budget--; p.budget < 0 || e.Closed && e.Level == model.ConstantLevel {
		return e
	}
	switch e.Op {
	case model.Not:
		return p.of(e.Args[0], !wanted)
	case model.And, model.Or:
		return p.inTurn(e, e.Args, e.Op == model.And, wanted)
	case model.Implies:
		return p.inTurn(e, []*model.Expr{model.Build(model.Not, e.Span, e.Args[0]), e.Args[1]}, false, wanted)
	case model.If:
		return with(e, model.If, e.Args[0], model.Build(model.Tuple, e.Span, p.of(e.Args[1], wanted)), pair(e, p.of(e.Args[2], wanted)))
	case model.Forall, model.Exists:
		return p.quantifier(e, wanted)
	case model.Let:
		return with(e, model.Let, p.of(e.Args[0], wanted))
	case model.Call:
		if !e.Def.Recursive {
			call, def := *e, *e.Def
			call.Def, def.Body = &def, p.of(def.Body, wanted)
			return &call
		}
	}
	return e
}

// inTurn profiles the operands that TLC evaluates: those up to the first that does not have the value continuesOn.
func (p *profiler) inTurn(e *model.Expr, args []*model.Expr, continuesOn, wanted bool) *model.Expr {
	if len(args) == 0 {
		return model.Build(model.Tuple, e.Span)
	}
	first := p.of(args[0], wanted)
	arms := []*model.Expr{model.Build(model.Tuple, e.Span, first), model.Build(model.Tuple, e.Span, first, p.inTurn(e, args[1:], continuesOn, wanted))}
	if continuesOn {
		arms[0], arms[1] = arms[1], arms[0]
	}
	return model.Build(model.If, e.Span, args[0], arms[0], arms[1])
}

func (p *profiler) quantifier(e *model.Expr, wanted bool) *model.Expr {
	switch {
	case e.Bounds[0].Set == nil:
		return e
	case (e.Op == model.Forall) == wanted:
		// Each instance could fail alone, so what counts is the ways in which they hold.
		return with(e, model.Image, p.of(e.Args[0], wanted))
	case len(e.Bounds) > 1:
		return e
	case e.Op == model.Forall:
		return model.Build(model.Cardinality, e.Span, with(e, model.Filter, model.Build(model.Not, e.Span, e.Args[0])))
	}
	return model.Build(model.Cardinality, e.Span, with(e, model.Filter, e.Args[0]))
}

// with is e under another operator, with the same binders.
func with(e *model.Expr, op model.Op, args ...*model.Expr) *model.Expr {
	changed := *e
	changed.Op, changed.Args = op, args
	return &changed
}

// pair differs in length from a tuple of one, so that comparing the two never compares their parts.
func pair(e, part *model.Expr) *model.Expr {
	return model.Build(model.Tuple, e.Span, part, model.Constant(value.Bool(true), e.Span))
}
