package eval

import (
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// GuardHoisting is the name that switches Host.Hoist off.
const GuardHoisting = "guard-hoisting"

// minHoisted is the least number of elements, or combinations of them, for which hoisting pays.
const minHoisted = 16

// hoist wraps the first set of an \E in an action, so that it is empty when a guard at the start of the
// action is false and does not read the bound names. The action would then be false for every element.
//
// It must also have no error, so each earlier guard that does read those names is tried on all elements.
// A memo keeps that result for as long as the sets, and the little that the guard reads, stay the same.
// After any error the action runs as written.
func (in *Interpreter) hoist(e *model.Expr, sc *scope, set code) code {
	plain := !slices.ContainsFunc(e.Bounds, func(b model.Bound) bool { return b.Tuple || b.Set == nil || !isGuard(b.Set) })
	if !in.Hoist || in.Guards != nil || e.Op != model.Exists || e.Level < model.ActionLevel || !plain {
		return set
	}
	s := in.at(e)
	possible := sync.OnceValue(func() test { return in.predicate(hoistedGuards(e), sc, exhaustive) })
	return func(env *cell) value.Value {
		v := set(env)
		n, _ := s.size(s.anySet(v))
		if n > smallSet || n < minHoisted && (len(e.Bounds) == 1 || n*n < minHoisted) || env.level >= model.ActionLevel {
			return v
		}
		holds, catching := true, in.catching
		in.catching = false
		_ = in.try(func() { holds = possible()(env) })
		if in.catching = catching; holds {
			return v
		}
		return in.emptySet
	}
}

func hoistedGuards(e *model.Expr) *model.Expr {
	guards, _ := guardsOf(e.Args[0])
	useful := 0
	for i, guard := range guards {
		if slices.ContainsFunc(e.Binds(), guard.Mentions) {
			guards[i] = definedThroughout(guard, e)
		} else {
			useful = i + 1
		}
	}
	return model.Build(model.And, e.Span, guards[:useful]...)
}

// definedThroughout is true, unless the guard has an error for some element of a quantifier's sets. It binds
// the sets to names of their own, so that its memo has their values for a key, and not what they are made from.
func definedThroughout(guard, quantifier *model.Expr) *model.Expr {
	span := quantifier.Span
	body := model.Build(model.Or, span, guard, model.Constant(value.Bool(true), span))
	inner := &model.Expr{Op: model.Forall, Level: model.StateLevel, Span: span, Args: []*model.Expr{body}}
	outer := &model.Expr{Op: model.Forall, Level: model.StateLevel, Span: span, Args: []*model.Expr{inner}}
	for _, b := range quantifier.Bounds {
		name := &model.Local{}
		inner.Bounds = append(inner.Bounds, model.Bound{Locals: b.Locals, Set: &model.Expr{Op: model.Ref, Local: name, Span: b.Set.Span}})
		outer.Bounds = append(outer.Bounds, model.Bound{Locals: []*model.Local{name}, Set: model.Build(model.SetOf, b.Set.Span, b.Set)})
	}
	return outer
}

func isGuard(e *model.Expr) bool { return e.Level <= model.StateLevel && e.Effects == 0 }

// guardsOf lists the conjuncts that an action starts with, up to the first that reads the next state or
// has an effect. Each can stand in the action's place. Whole says that they are all of it.
func guardsOf(e *model.Expr) (guards []*model.Expr, whole bool) {
	switch {
	case e.Op == model.And:
		for _, conjunct := range e.Args {
			more, whole := guardsOf(conjunct)
			if guards = append(guards, more...); !whole {
				return guards, false
			}
		}
		return guards, true
	case isGuard(e):
		return []*model.Expr{e}, true
	case e.Op == model.Call && !e.Def.Recursive && e.Def.Body.Level >= model.ActionLevel:
		inside, _ := guardsOf(e.Def.Body)
		for _, guard := range inside {
			call := callOf(guard, e)
			if !isGuard(call) {
				break
			}
			guards = append(guards, call)
		}
	case e.Op == model.Let:
		guards, _ = guardsOf(e.Args[0])
		if n := slices.IndexFunc(guards, func(guard *model.Expr) bool {
			return slices.ContainsFunc(e.Defs, func(def *model.Def) bool { return guard.Mentions(def.Local) })
		}); n >= 0 {
			guards = guards[:n]
		}
	}
	return guards, false
}

// callOf is a call of a part of a definition's body, with only the arguments that the part reads.
func callOf(part, call *model.Expr) *model.Expr {
	def := &model.Def{Name: call.Def.Name, Body: part, Span: call.Def.Span}
	var args []*model.Expr
	for i, param := range call.Def.Params {
		if part.Mentions(param) {
			def.Params, args = append(def.Params, param), append(args, call.Args[i])
		}
	}
	e := model.Build(model.Call, call.Span, args...)
	e.Def, e.Level = def, max(e.Level, model.StateLevel)
	return e
}
