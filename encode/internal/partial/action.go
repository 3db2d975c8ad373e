package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// The largest sets that get one branch for each member. From larger ones, inputs pick a member.
const (
	splitListed   = 4096 // under \E
	splitLazy     = 256  // under \E
	splitAssigned = 16   // under x' \in S, and under \E in Init
)

// An actor evaluates formulas that assign variables: primed ones after a state, or else those of
// an initial state. As in TLC, it tries every disjunct and every witness.
type actor struct {
	*Evaluator
	now *State // nil for Init
	// probing is set inside ENABLED, where a formula about the state alone is merely tested.
	probing bool
}

func (a actor) scope(env *binding, from Branch) scope {
	if a.now == nil {
		return scope{env, from.State, a.blank}
	}
	return scope{env, a.now, from.State}
}

// act continues a branch with a formula. The branch's guard is True.
func (a actor) act(e *model.Expr, env *binding, from Branch) Outcome {
	e = e.AnyResult()
	a.At = e.Span
	a.Watch()
	s := a.scope(env, from)
	if o, ok := a.tested(e, s, from); ok {
		return o
	}
	switch e.Op {
	case model.And:
		o := only(from)
		for _, arg := range e.Args {
			o = a.then(o, func(b Branch) Outcome { return a.act(arg, env, b) })
		}
		return o
	case model.Or:
		var o Outcome
		for _, arg := range e.Args {
			a.include(&o, term.True, a.act(arg, env, from))
		}
		return o
	case model.Exists:
		return a.exists(e, s, from, func(inner scope, b Branch, _ term.Term) Outcome { return a.act(e.Args[0], inner.env, b) })
	case model.Forall:
		return a.forall(e, s, from)
	case model.Implies:
		var premise term.Term
		return a.after(func() { premise = a.truth(e.Args[0], s) }, func() Outcome {
			return a.provided(premise, from, func() Outcome { return a.act(e.Args[1], env, from) })
		})
	case model.If, model.Case:
		return a.conditional(e, s, from)
	case model.Equal, model.In, model.Subseteq:
		return a.assignment(e, s, from)
	case model.Compose:
		return a.composition(e, env, from)
	case model.Unchanged:
		return a.keep(e.Args[0], env, from)
	case model.BoxAction:
		o := a.act(e.Args[0], env, from)
		a.include(&o, term.True, a.keep(e.Args[1], env, from))
		return o
	case model.AngleAction:
		return a.then(a.act(e.Args[0], env, from), func(b Branch) Outcome {
			return a.test(b, func() term.Term { return a.unchanged(e.Args[1], a.scope(env, b)).Not() })
		})
	default:
		return a.other(e, s, from)
	}
}

// tested evaluates a choice as a predicate where TLC does: when it has nothing left to assign.
func (a actor) tested(e *model.Expr, s scope, from Branch) (o Outcome, ok bool) {
	complete := !slices.Contains(from.State.Values, nil)
	if !complete && (!a.probing || e.Level >= model.ActionLevel) || !a.isFiniteChoice(e, s) {
		return o, false
	}
	used := a.tracking(func() { o = a.test(from, func() term.Term { return a.truth(e, s) }) })
	a.uses |= used &^ usesUnassigned
	return o, complete || used&usesNext == 0
}

func (a actor) isFiniteChoice(e *model.Expr, s scope) bool {
	finite := e.Op == model.Or || e.Op == model.BoxAction || e.Op == model.Exists
	a.Capture(func() {
		for _, bound := range e.Bounds {
			finite = finite && a.Bound(a.set(bound.Set, s)) <= splitListed
		}
	})
	return finite
}

func (a actor) other(e *model.Expr, s scope, from Branch) (o Outcome) {
	x, ok := a.expand(e, s)
	switch {
	case !ok:
		return a.test(from, func() term.Term { return a.truth(e, s) })
	case !x.isRecursive():
		return a.act(x.expr, x.scope.env, from)
	}
	return a.catching(func() Outcome {
		a.recurse(func() { o = a.act(x.expr, x.scope.env, from) })
		return o
	})
}

// catching adds the faults that are raised along the way to the outcome's own.
func (a actor) catching(ways func() Outcome) (o Outcome) {
	faults := a.Capture(func() { o = ways() })
	a.include(&o, term.True, Outcome{Faults: faults})
	return o
}

// run is act from outside an action.
func (a actor) run(e *model.Expr, env *binding, from Branch) Outcome {
	return a.catching(func() Outcome { return a.act(e, env, from) })
}

func (a actor) test(from Branch, holds func() term.Term) Outcome {
	return a.after(func() { from.Guard = holds() }, func() Outcome { return only(from) })
}

// provided takes the ways only where the condition holds, and elsewhere goes on unchanged.
func (a actor) provided(condition term.Term, from Branch, ways func() Outcome) Outcome {
	var taken Outcome
	a.Under(condition, func() { taken = ways() })
	return a.oneOf([]guarded{{condition, taken}, {condition.Not(), only(from)}})
}

func (a actor) conditional(e *model.Expr, s scope, from Branch) Outcome {
	var cases []guarded
	return a.after(func() {
		a.arms(e, s, func(when term.Term, arm *model.Expr) { cases = append(cases, guarded{when, a.act(arm, s.env, from)}) })
	}, func() Outcome { return a.oneOf(cases) })
}

func (a actor) forall(e *model.Expr, s scope, from Branch) Outcome {
	var ranges []sym.Table
	return a.after(func() {
		ranges = a.ranges(e.Bounds, s)
		a.guardForall(e, s, from, ranges)
	}, func() Outcome {
		o := only(from)
		a.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
			o = a.then(o, func(b Branch) Outcome {
				return a.provided(when, b, func() Outcome {
					var inner scope
					return a.after(func() { inner = a.bindAll(e.Bounds, members, s) }, func() Outcome { return a.act(e.Args[0], inner.env, b) })
				})
			})
			return len(o.Branches) > 0
		})
		return o
	})
}

// exists continues with body for each witness. Body also gets the condition that the witness is one.
func (a actor) exists(e *model.Expr, s scope, from Branch, body func(scope, Branch, term.Term) Outcome) Outcome {
	ranges := make([]sym.Table, len(e.Bounds))
	faults := a.Capture(func() {
		for i, bound := range e.Bounds {
			set, limit := a.set(bound.Set, s), splitListed
			if a.now == nil {
				limit = splitAssigned
			} else if set.IsLazy() {
				limit = splitLazy
			}
			ranges[i], from.used = a.candidates(set, limit, from.used)
		}
	})
	o := Outcome{Faults: faults}
	a.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
		when = a.Graph.And(when, a.Sound(faults))
		a.includeUnder(&o, when, func() Outcome {
			var inner scope
			binding := a.Capture(func() { inner = a.bindAll(e.Bounds, members, s) })
			ways := Outcome{Faults: binding}
			a.includeUnder(&ways, a.Sound(binding), func() Outcome { return body(inner, from, a.Graph.And(when, a.Sound(binding))) })
			return ways
		})
		return true
	})
	return o
}

// candidates lists the members of a set of up to limit, and else one that inputs choose.
func (a actor) candidates(set *sym.Set, limit int, used cursor) (sym.Table, cursor) {
	if a.Bound(set) <= float64(limit) {
		return a.List(set), used
	}
	picked, used := a.pick(set, used)
	return sym.Table{{When: picked.When, Key: picked.Value}}, used
}

// target is the variable that an expression names, if a branch has yet to assign it.
func (a actor) target(e *model.Expr, s scope, from Branch, primed bool) (int, bool) {
	if e, s = a.resolve(e, s); e.Op == model.Prime && !primed {
		return a.target(e.Args[0], s, from, true)
	}
	slot, ok := from.State.slot(e)
	return slot, ok && primed == (a.now != nil) && from.State.Values[slot] == nil
}

func (a actor) assignment(e *model.Expr, s scope, from Branch) Outcome {
	variable, ok := a.target(e.Args[0], s, from, false)
	if !ok {
		return a.test(from, func() term.Term { return a.truth(e, s) })
	}
	var values sym.Table
	return a.after(func() {
		right, limit := a.value(e.Args[1], s), splitAssigned
		if a.now == nil {
			limit = 1
		}
		switch a.At = e.Args[1].Span; e.Op {
		case model.Equal:
			values = sym.Table{{When: term.True, Key: a.Stored(right)}}
		case model.Subseteq:
			values, from.used = a.candidates(a.AsSet(a.Apply(model.PowerSet, []*sym.Value{right})), limit, from.used)
		default:
			values, from.used = a.candidates(a.AsSet(right), limit, from.used)
		}
	}, func() (o Outcome) {
		for _, assigned := range values {
			a.include(&o, assigned.When, only(Branch{term.True, from.State.with(variable, assigned.Key), from.used}))
		}
		return o
	})
}

// keep is UNCHANGED e.
func (a actor) keep(e *model.Expr, env *binding, from Branch) Outcome {
	e, s := a.resolve(e, a.scope(env, from))
	if e.Op == model.Tuple {
		o := only(from)
		for _, component := range e.Args {
			o = a.then(o, func(b Branch) Outcome { return a.keep(component, s.env, b) })
		}
		return o
	}
	if variable, ok := a.target(e, s, from, true); ok {
		var kept *sym.Value
		return a.after(func() { kept = a.value(e, s) }, func() Outcome {
			return only(Branch{term.True, from.State.with(variable, kept), from.used})
		})
	}
	return a.test(from, func() term.Term { return a.unchanged(e, s) })
}
