package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Explain leads from a false predicate or action down to the part of it that decides: through
// conjunctions, quantifiers and definitions, with the values that are bound on the way.
func (in *Interpreter) Explain(e *model.Expr, now, next value.State) ([]behaviour.Reason, error) {
	x := explanation{Interpreter: in, e: e, env: in.emptyEnv, shown: e.Span, constants: now == nil}
	err := in.run(now, next, func() {
		depth := in.depth
		x.decide()
		x.conclude()
		in.depth = depth
	})
	return x.reasons, err
}

// Reasons is Explain for a formula that may have effects. It prints nothing and keeps the registers. A
// formula that draws or sets a register may not be false a second time, and so is given whole.
func (in *Interpreter) Reasons(e *model.Expr, now, next value.State) []behaviour.Reason {
	defer func(host Host) { in.Host = host }(in.Host)
	if in.Print = nil; in.Progress != nil {
		in.Progress = new(*in.Progress)
		in.Progress.readOnly = true
	}
	if reasons, err := in.Explain(e, now, next); err == nil {
		return reasons
	}
	return []behaviour.Reason{{Span: e.Span}}
}

// An explanation is a cursor at a subexpression, whose truth value makes the whole formula false.
type explanation struct {
	*Interpreter
	e     *model.Expr
	scope *scope
	env   *cell
	truth bool
	// shown is the innermost false expression so far.
	shown source.Span
	// constants says that there is no state, so that the values of constant expressions are worth showing.
	constants bool
	inside    bool // of the definition that names the property
	bindings  []behaviour.Binding
	reasons   []behaviour.Reason
}

const (
	maxReasons  = 6
	maxBindings = 8
)

// decide descends as far as it can, and shows the values there.
func (x *explanation) decide() {
	for x.descend() {
		if !x.truth && x.e.Span.File != nil {
			x.shown = x.e.Span
		}
	}
	x.showOperands(x.e)
}

func (x *explanation) conclude() {
	x.reasons, x.bindings = append(x.reasons, behaviour.Reason{Span: x.shown, Bindings: x.bindings}), nil
}

func (x *explanation) holds(e *model.Expr) bool { return x.predicate(e, x.scope, shortCircuit)(x.env) }

// descend moves to the one part of e that decides it, if there is one.
func (x *explanation) descend() bool {
	switch e := x.e; {
	case isCall(e, x.scope):
		return x.enter()
	case e.Op == model.Not:
		x.e, x.truth = e.Args[0], !x.truth
	case e.Op == model.And && !x.truth, e.Op == model.Or && x.truth:
		i := slices.IndexFunc(e.Args, func(arg *model.Expr) bool { return x.holds(arg) == x.truth })
		if i < 0 {
			return false
		}
		x.e = e.Args[i]
	case e.Op == model.Implies && !x.truth:
		x.e = e.Args[1]
	case e.Op == model.BoxAction && !x.truth:
		x.e = e.Args[0]
	case e.Op == model.If, e.Op == model.Case:
		x.e = selectArm(x.Interpreter, e, x.scope, func(arm *model.Expr) func(*cell) *model.Expr {
			return func(*cell) *model.Expr { return arm }
		})(x.env)
	case e.Op == model.Forall && !x.truth, e.Op == model.Exists && x.truth:
		x.pickWitness()
	default:
		return false
	}
	return true
}

func (x *explanation) enter() bool {
	if len(x.reasons) == maxReasons {
		return false
	}
	a := x.newCall(x.e, x.scope).enter(x.env)
	if a.callee == nil {
		return false
	}
	if def := a.callee.def; def != nil && !def.Substitution {
		if x.inside && !x.truth {
			x.conclude()
		}
		x.inside = true
		for i, param := range def.Params {
			if param.Arity == 0 {
				x.show(param.Name, func(*cell) value.Value { return a.callee.force(a.env.up(len(def.Params)-1-i), 1) })
			}
		}
	}
	x.e, x.scope, x.env = a.callee.body, a.callee.scope, a.env
	return true
}

func (x *explanation) pickWitness() {
	b := x.newBinder(x.e, x.scope)
	body := x.predicate(x.e.Args[0], b.inner, shortCircuit)
	b.some(x.env, func(inner *cell) bool {
		if body(inner) != x.truth {
			return false
		}
		x.env = inner
		x.epoch++
		return true
	})
	for _, bound := range x.e.Bounds {
		for _, local := range bound.Locals {
			x.show(local.Name, x.name(&model.Expr{Op: model.Ref, Local: local}, b.inner))
		}
	}
	x.e, x.scope, x.inside = x.e.Args[0], b.inner, true
}

// showOperands gives the values that a formula compares.
func (x *explanation) showOperands(e *model.Expr) {
	switch e.Op {
	case model.And, model.Or, model.Not, model.Implies, model.Equivalent, model.Equal, model.In, model.Subseteq,
		model.Less, model.LessEqual, model.Greater, model.GreaterEqual:
		for _, arg := range e.Args {
			x.showOperands(arg)
		}
	case model.Forall, model.Exists:
		for _, bound := range e.Bounds {
			if bound.Set != nil {
				x.showOperands(bound.Set)
			}
		}
	default:
		if (!isConstant(e) || x.constants && e.Op != model.Literal) && e.Span.File != nil && (e != x.e || x.truth) {
			x.show(e.Span.Text(), x.expression(e, x.scope))
		}
	}
}

// show leaves out what has no value, or none that is short to write.
func (x *explanation) show(name string, compiled code) {
	if len(x.bindings) == maxBindings || slices.ContainsFunc(x.bindings, func(b behaviour.Binding) bool { return b.Name == name }) {
		return
	}
	_ = x.try(func() {
		v := compiled(x.env)
		if _, unlisted := v.(*lazySet); !unlisted && (!x.constants || x.at(x.e).plain(v).String() != name) {
			x.bindings = append(x.bindings, behaviour.Binding{Name: name, Value: x.at(x.e).plain(v)})
		}
	})
}
