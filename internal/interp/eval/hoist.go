package eval

import (
	"maps"
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// GuardHoisting is the name that switches Host.Hoist off.
const GuardHoisting = "guard-hoisting"

// hoistFrom is the least number of elements, or combinations of them, for which hoisting pays.
const hoistFrom = 16

// hoist wraps the first set of an \E in an action, so that it is empty when the guards at the start
// of the action rule every element out. Those that do not read the bound names are evaluated once.
// The others are evaluated apart from the action, which lets a memo keep their result for as long as
// the sets and the few variables that they read stay the same.
//
// The guards are the conjuncts that the action itself evaluates first. If they are false and have
// no error, then so is the action; after an error the action runs as written.
func (in *Interpreter) hoist(e *model.Expr, sc *scope, set code) code {
	plain := !slices.ContainsFunc(e.Bounds, func(b model.Bound) bool { return b.Tuple || b.Set == nil || b.Set.Effects != 0 })
	if !in.Hoist || in.Guards != nil || e.Op != model.Exists || e.Level < model.ActionLevel || !plain {
		return set
	}
	s := in.at(e)
	possible := sync.OnceValue(func() test { return in.predicate(hoistedGuards(e), sc, exhaustive) })
	return func(env *cell) value.Value {
		v := set(env)
		n, _ := s.size(s.anySet(v))
		if n > smallSet || n < hoistFrom && (len(e.Bounds) == 1 || n*n < hoistFrom) || env.level >= model.ActionLevel {
			return v
		}
		holds, careful := true, in.careful
		in.careful = false
		_ = in.try(func() { holds = possible()(env) })
		if in.careful = careful; holds {
			return v
		}
		return in.emptySet
	}
}

func hoistedGuards(e *model.Expr) *model.Expr {
	bound := map[*model.Local]bool{}
	inner := &model.Expr{Op: model.Exists, Level: model.StateLevel, Span: e.Span, Args: []*model.Expr{guardsOf(e.Args[0], nil)}}
	// The sets are bound to names of their own, so that the memo of the inner \E has their values for its key.
	outer := &model.Expr{Op: model.Exists, Level: model.StateLevel, Span: e.Span, Args: []*model.Expr{inner}}
	for _, b := range e.Bounds {
		name := &model.Local{}
		bound[b.Locals[0]] = true
		inner.Bounds = append(inner.Bounds, model.Bound{Locals: b.Locals, Set: &model.Expr{Op: model.Ref, Local: name, Span: b.Set.Span}})
		outer.Bounds = append(outer.Bounds, model.Bound{Locals: []*model.Local{name}, Set: model.Build(model.SetOf, b.Set.Span, b.Set)})
		outer.Level = max(outer.Level, b.Set.Level)
	}
	if outer.Level > model.StateLevel {
		return guardsOf(e.Args[0], bound)
	}
	return model.Build(model.And, e.Span, guardsOf(e.Args[0], bound), outer)
}

// guardsOf is the conjunction that an action starts with, up to the first conjunct that reads the next
// state or a barred name, or has an effect.
func guardsOf(e *model.Expr, barred map[*model.Local]bool) *model.Expr {
	guards := *e
	guards.Level, guards.Closed, guards.Effects = model.StateLevel, false, 0
	switch {
	case isGuard(e, barred):
		return e
	case e.Op == model.And:
		n := slices.IndexFunc(e.Args, func(conjunct *model.Expr) bool { return !isGuard(conjunct, barred) })
		if n < 0 {
			return e
		}
		guards.Args = append(slices.Clone(e.Args[:n]), guardsOf(e.Args[n], barred))
	case e.Op == model.Call && !e.Def.Recursive && e.Def.Body.Level >= model.ActionLevel:
		callee, params := *e.Def, map[*model.Local]bool{}
		guards.Def, guards.Args = &callee, slices.Clone(e.Args)
		for i, arg := range e.Args {
			if !isGuard(arg, barred) {
				params[callee.Params[i]], guards.Args[i] = true, model.Constant(value.Bool(true), arg.Span)
			}
		}
		callee.Body = guardsOf(callee.Body, params)
	case e.Op == model.Let:
		inner := map[*model.Local]bool{}
		maps.Copy(inner, barred)
		for _, def := range e.Defs {
			inner[def.Local] = true
		}
		return guardsOf(e.Args[0], inner)
	default:
		return model.Constant(value.Bool(true), e.Span)
	}
	return &guards
}

func isGuard(e *model.Expr, barred map[*model.Local]bool) bool {
	return e.Level <= model.StateLevel && e.Effects == 0 &&
		!slices.ContainsFunc(inputsOf(e).locals, func(local *model.Local) bool { return barred[local] })
}
