package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Disabled is an action that has no step from some state, with the guard that is false there.
type Disabled struct {
	Action behaviour.Action
	Guard  behaviour.Reason
}

// WhyDisabled lists the actions of next that are disabled in a state, once for each choice of their arguments.
// It leaves out those that cannot be evaluated.
func (in *Interpreter) WhyDisabled(next *model.Expr, state value.State) ([]Disabled, error) {
	var all []Disabled
	root, _ := model.Split(next)
	err := in.run(state, nil, func() {
		walk := guardWalk{explanation{Interpreter: in, env: in.emptyEnv}, behaviour.Action{Name: model.UnnamedAction, Span: next.Span}, nil, &all}
		walk.visit(root)
	})
	return all, err
}

// A guardWalk is a cursor at a part of Next. It is passed by value, so that each branch has its own.
type guardWalk struct {
	explanation
	action behaviour.Action
	params []*model.Local
	found  *[]Disabled
}

func (w guardWalk) visit(p *model.Part) {
	w.e = p.Expr
	depth := w.depth
	_ = w.try(func() {
		switch {
		case p.Action != nil:
			w.diagnose()
		case isCall(w.e, w.scope):
			w.call(p)
		case w.e.Op == model.Exists:
			w.quantifier(p)
		default:
			for _, part := range p.Parts {
				w.visit(part)
			}
		}
	})
	w.depth = depth
}

func (w guardWalk) call(p *model.Part) {
	a := w.newCall(w.e, w.scope).enter(w.env)
	if w.scope, w.env = a.callee.scope, a.env; p.Names() {
		w.action, w.params = behaviour.Action{Name: p.Callee.Name, Span: p.Callee.Span}, p.Callee.Params
		w.action.Args = namedCall{p.Callee, a.env}.arguments(a.callee.site)
	}
	w.visit(p.Parts[0])
}

func (w guardWalk) quantifier(p *model.Part) {
	b, empty := w.newBinder(w.e, w.scope), true
	b.some(w.env, func(env *cell) bool {
		inner := w
		inner.scope, inner.env, empty = b.inner, env, false
		inner.visit(p.Parts[0])
		return false
	})
	if !empty {
		return
	}
	w.showOperands(w.e)
	var blame func(part *model.Part)
	blame = func(part *model.Part) {
		if part.Action != nil {
			action := behaviour.Action{Name: part.Action.Name, Span: part.Action.Span}
			*w.found = append(*w.found, Disabled{action, behaviour.Reason{Span: p.Expr.Span, Bindings: w.bindings}})
		}
		for _, inner := range part.Parts {
			blame(inner)
		}
	}
	blame(p)
}

func (w *guardWalk) enabled(conjuncts ...*model.Expr) (holds bool) {
	action := model.Build(model.And, w.e.Span, conjuncts...)
	// A conjunct that needs earlier assignments has no value alone, and is not blamed.
	failure := w.try(func() { holds = w.Interpreter.enabled(model.Build(model.Enabled, w.e.Span, action), w.scope)(w.env) })
	return holds || failure != nil
}

// diagnose descends to the first conjunct after which the action has no branch left.
func (w guardWalk) diagnose() {
	if w.enabled(w.e) {
		return
	}
	for w.shown = w.e.Span; w.e.Level >= model.ActionLevel && w.narrow(); {
		w.shown = w.e.Span
	}
	if w.e.Level < model.ActionLevel {
		w.decide()
	} else if w.e.Op == model.Exists {
		w.showOperands(w.e)
	}
	// The arguments are in the action's name already.
	w.bindings = slices.DeleteFunc(w.bindings, func(b behaviour.Binding) bool {
		return slices.ContainsFunc(w.params, func(param *model.Local) bool { return param.Name == b.Name }) && slices.Contains(w.action.Args, b.Value)
	})
	*w.found = append(*w.found, Disabled{w.action, behaviour.Reason{Span: w.shown, Bindings: w.bindings}})
}

func (w *guardWalk) narrow() bool {
	if w.e.Op != model.And {
		return (isCall(w.e, w.scope) || w.e.Op == model.If || w.e.Op == model.Case) && w.descend()
	}
	for i, conjunct := range w.e.Args {
		if !w.enabled(w.e.Args[:i+1]...) {
			w.e, w.shown = conjunct, conjunct.Span
			return !w.enabled(conjunct)
		}
	}
	return false
}
