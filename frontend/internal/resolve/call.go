package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

func (r *resolver) call(in env, e *syntax.Expr) *model.Expr {
	name := e.Path[0].Name.Text
	if op, isJunction := junctions[name]; isJunction && len(e.Path[0].Args) == 2 {
		return model.Build(op, e.Span, r.junctionOperands(in, e, name)...)
	}
	if r.readsAsModelValue(in, e) {
		return model.Constant(r.modelValue(name), e.Span)
	}
	callee, written := r.callee(in, e)
	if callee == nil {
		return r.unavailable(e.Span, name)
	}
	if len(written) != len(callee.params) {
		return r.fail(e.Span, fmt.Sprintf("`%s` takes %s, but is given %d", callee.name.Text, arguments(len(callee.params)), len(written)), arityHint(callee, written))
	}
	applied := r.apply(in, callee, e.Span, r.arguments(in, callee, written))
	if applied.Op == model.Call && len(written) > 0 && len(callee.mapped) > 0 {
		r.instanceCalls = append(r.instanceCalls, instanceCall{applied, callee.mapped})
	}
	return applied
}

func arityHint(callee *symbol, written []*syntax.Expr) string {
	if len(callee.params) == 0 && len(written) > 0 {
		return "To apply a function, write " + callee.name.Text + "[...]."
	}
	return ""
}

// junctionOperands flattens a /\ b /\ c, which the parser nests to the left.
func (r *resolver) junctionOperands(in env, e *syntax.Expr, name string) []*model.Expr {
	if sides, ok := e.Operands(name); ok && len(sides) == 2 {
		return append(r.junctionOperands(in, sides[0], name), r.expr(in, sides[1]))
	}
	return []*model.Expr{r.expr(in, e)}
}

// callee follows a path through its instances, and gathers the arguments on the way. It is nil after a fault.
func (r *resolver) callee(in env, e *syntax.Expr) (*symbol, []*syntax.Expr) {
	var qualified string
	var args []*syntax.Expr
	for i, step := range e.Path {
		qualified, args = qualified+step.Name.Text, append(args, step.Args...)
		s, rest := in.scope.lookup(qualified), e.Path[i+1:]
		switch {
		case s == nil:
			r.unknown(in, qualified, step.Name.Span)
			return nil, nil
		case s.isOperator() && len(rest) == 0:
			return s, args
		case s.isOperator():
			return r.subexpression(s, args, rest)
		case len(args) != len(s.params):
			r.fail(step.Name.Span, fmt.Sprintf("the instance `%s` takes %s", qualified, arguments(len(s.params))), "")
			return nil, nil
		}
		qualified += "!"
	}
	r.fail(e.Span, "`"+e.Span.Text()+"` is a module, not a value", "Name one of its definitions, as in "+qualified+"Spec.")
	return nil, nil
}

func (r *resolver) unknown(in env, name string, span source.Span) {
	if len(r.faults) < maxFaults {
		r.fail(span, "`"+name+"` is not defined", unknownHint(in.scope, name, span))
	}
}

func unknownHint(in scope, name string, span source.Span) string {
	if s := in.later(name); s != nil && s.name.Span.Start < span.Start {
		return "To let it refer to itself, declare it RECURSIVE above its definition."
	} else if s != nil {
		return fmt.Sprintf("Its definition on line %d must come before this use.", s.name.Span.Line())
	}
	if provider, found := library.Provider(name); found {
		return "Add " + provider + " to EXTENDS."
	}
	return spell.Hint(name, in.names(), "Define or declare it above this line.")
}

func (r *resolver) arguments(in env, callee *symbol, written []*syntax.Expr) []*model.Expr {
	args := make([]*model.Expr, len(written))
	for i, e := range written {
		if arity := callee.params[i]; arity == 0 {
			args[i] = r.expr(in, e)
		} else {
			params, body := r.operator(in, e, arity)
			args[i] = lambda(e.Span, params, body)
		}
	}
	return args
}

// operator resolves a LAMBDA, or the name of an operator, as parameters and a body.
func (r *resolver) operator(in env, e *syntax.Expr, arity int) ([]*model.Local, *model.Expr) {
	if e.Kind == syntax.Lambda && len(e.Params) == arity {
		inner, params := r.bind(in, e.Params)
		return params, r.expr(inner, e.Args[0])
	}
	if e.Kind == syntax.Call {
		callee, written := r.callee(in, e)
		if callee == nil {
			return nil, r.unavailable(e.Span, e.Span.Text())
		}
		if given := len(written); given <= len(callee.params) && slices.Equal(callee.params[given:], make([]int, arity)) {
			params, refs := freshParams(e.Span, callee.params[given:])
			return params, r.apply(in, callee, e.Span, append(r.arguments(in, callee, written), refs...))
		}
	}
	return nil, r.fail(e.Span, "expected an operator that takes "+arguments(arity), "Give the name of such an operator, or a LAMBDA.")
}

// freshParams makes parameters, and the arguments that pass them on.
func freshParams(span source.Span, arities []int) (params []*model.Local, args []*model.Expr) {
	for i, arity := range arities {
		param := &model.Local{Name: fmt.Sprintf("arg%d", i+1), Arity: arity}
		params, args = append(params, param), append(args, passOn(span, param, make([]int, arity)))
	}
	return params, args
}

// passOn is the argument that stands for a Local whose parameters have the given arities.
func passOn(span source.Span, local *model.Local, arities []int) *model.Expr {
	params, args := freshParams(span, arities)
	ref := &model.Expr{Op: model.Ref, Span: span, Local: local, Args: args}
	if len(params) == 0 {
		return ref
	}
	return lambda(span, params, ref)
}

func lambda(span source.Span, params []*model.Local, body *model.Expr) *model.Expr {
	return &model.Expr{Op: model.Lambda, Span: span, Def: &model.Def{Name: "LAMBDA", Span: span, Params: params, Body: body}}
}

func (r *resolver) apply(in env, s *symbol, span source.Span, args []*model.Expr) *model.Expr {
	if replacement := r.replacement(s); replacement != nil {
		return r.apply(in, replacement, span, args[len(args)-len(replacement.params):])
	}
	args = args[s.ignored:]
	switch {
	case s.build != nil:
		return in.withMapped(s.build(span, args))
	case s.local != nil:
		return &model.Expr{Op: model.Ref, Span: span, Local: in.localOf(s), Args: args}
	}
	r.require(s.definition)
	var all []*model.Expr
	for _, captured := range s.captured {
		all = append(all, passOn(span, in.localOf(captured), captured.params))
	}
	return &model.Expr{Op: model.Call, Span: span, Def: s.definition.def, Args: append(all, args...)}
}

func (in env) localOf(s *symbol) *model.Local { return cmp.Or(in.renamed[s], s.local) }
