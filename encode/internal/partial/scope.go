package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/tla/model"
)

// A scope is all that an expression can see.
type scope struct {
	env       *binding
	now, next *State
}

// A binding gives a Local a value, or else an expression that is evaluated at each use, because an
// argument may be primed there or never needed.
type binding struct {
	local *model.Local
	outer *binding

	value *sym.Value
	expr  *model.Expr
	def   *model.Def // set for an operator or a LET definition, whose body expr then is
	env   *binding   // of expr
	memos memos
}

func (s scope) in(env *binding) scope { return scope{env, s.now, s.next} }

func (s scope) with(local *model.Local, v *sym.Value) scope {
	return s.in(&binding{local: local, outer: s.env, value: v})
}

func (s scope) lookup(local *model.Local) *binding {
	b := s.env
	for b.local != local {
		b = b.outer
	}
	return b
}

func (s scope) withDefinitions(defs []*model.Def) scope {
	bindings, env := make([]binding, len(defs)), s.env
	for i, def := range defs {
		bindings[i] = binding{local: def.Local, outer: env, expr: def.Body, def: def}
		env = &bindings[i]
	}
	for i := range bindings {
		bindings[i].env = env
	}
	return s.in(env)
}

// enter is the scope of a definition's body, given the environment that the definition stands in.
func (v *Evaluator) enter(def *model.Def, env *binding, args []*model.Expr, caller scope) scope {
	bindings := make([]binding, len(args))
	for i, arg := range args {
		b := &bindings[i]
		*b = binding{local: def.Params[i], outer: env, value: v.atHand(arg, caller), expr: arg, env: caller.env}
		if arg.Op == model.Lambda {
			b.expr, b.def = arg.Def.Body, arg.Def
		}
		env = b
	}
	return caller.in(env)
}

// atHand is the value of an argument that needs no evaluation and is the same under a prime, or nil.
func (v *Evaluator) atHand(arg *model.Expr, s scope) *sym.Value {
	switch {
	case arg.Op == model.Literal:
		return v.literal(arg)
	case arg.Op == model.Ref && len(arg.Args) == 0:
		return s.lookup(arg.Local).value
	}
	return nil
}

// An expansion is what a name or a LET stands for. Def is nil unless a definition was entered.
type expansion struct {
	expr  *model.Expr
	scope scope
	def   *model.Def
}

// expand replaces a name or a LET by what it stands for, if that is an expression.
func (v *Evaluator) expand(e *model.Expr, s scope) (expansion, bool) {
	switch e.Op {
	case model.Call:
		return expansion{e.Def.Body, v.enter(e.Def, nil, e.Args, s), e.Def}, true
	case model.Let:
		return expansion{e.Args[0], s.withDefinitions(e.Defs), nil}, true
	case model.Ref:
		b := s.lookup(e.Local)
		return expansion{b.expr, v.enter(b.def, b.env, e.Args, s), b.def}, b.value == nil
	default:
		return expansion{}, false
	}
}

func (x expansion) isRecursive() bool { return x.def != nil && x.def.Recursive }

// resolve expands an expression as far as it can without entering a recursion, or an operator on bags,
// which evaluates both of its operands.
func (v *Evaluator) resolve(e *model.Expr, s scope) (*model.Expr, scope) {
	for {
		if _, onBags := bagOperator(e); onBags || slices.Contains(s.now.mapped, e.Def) || slices.Contains(s.next.mapped, e.Def) {
			return e, s
		}
		x, ok := v.expand(e, s)
		if !ok || x.isRecursive() && x.expr.Op != model.Function {
			return e, s
		}
		e, s = x.expr, x.scope
	}
}
