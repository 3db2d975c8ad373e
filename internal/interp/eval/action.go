package eval

import (
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/tla/model"
)

// A mode says how an expression in action position is read.
type mode uint8

const (
	initial   mode = 1 << iota // it assigns unprimed variables
	unchanged                  // it is the operand of UNCHANGED
	modes                      // the number of combinations
)

// assigning is the lowest level at which an expression can assign a variable.
func (m mode) assigning() model.Level {
	if m&initial != 0 {
		return model.StateLevel
	}
	return model.ActionLevel
}

// action compiles e so that it calls then, in the same environment, for each way to satisfy it.
func (in *Interpreter) action(e *model.Expr, sc *scope, m mode, then test) test {
	if e.Effects&model.Random != 0 && in.Random == nil {
		return in.randomAction(e, sc, m, then)
	}
	return in.plainAction(e, sc, m, then)
}

func (in *Interpreter) plainAction(e *model.Expr, sc *scope, m mode, then test) test {
	in.nesting++
	defer func() { in.nesting-- }()
	if m&unchanged != 0 {
		return in.keep(e, sc, then)
	}
	if e.Level >= m.assigning() {
		return in.assigner(e, sc, m, then)
	}
	guard := in.guard(e, sc)
	// A parameter can stand for a primed variable or for an action.
	general := sync.OnceValue(func() test { return in.assigner(e, sc, m, then) })
	level := m.assigning()
	return func(env *cell) bool {
		if env.level >= level && !e.Closed {
			return general()(env)
		}
		return guard(env) && then(env)
	}
}

// guard compiles a conjunct that assigns nothing. It goes on once, however many disjuncts hold.
func (in *Interpreter) guard(e *model.Expr, sc *scope) test {
	if e.Op.IsStrict() {
		return in.predicate(e, sc, shortCircuit)
	}
	c := in.newClosure(e, sc)
	return func(env *cell) bool {
		if in.unassigned == 0 || in.search == nil {
			return c.test(shortCircuit)(env)
		}
		return c.test(exhaustive)(env)
	}
}

func (in *Interpreter) assigner(e *model.Expr, sc *scope, m mode, then test) test {
	switch {
	case isCall(e, sc):
		return in.callAction(e, sc, m, then)
	case e.Op == model.And:
		return in.inTurn(e.Args, sc, m, then)
	case e.Op == model.Or, e.Op == model.Exists, e.Op == model.BoxAction:
		return in.choice(e, sc, m, then)
	case e.Op == model.Forall && in.Guards.Watches(e):
		return conjunction([]test{in.guard(e, sc), then})
	case e.Op == model.Forall:
		return in.forEach(e, sc, m, then)
	case e.Op == model.If, e.Op == model.Case:
		return selectArm(in, e, sc, func(arm *model.Expr) test { return in.action(arm, sc, m, then) })
	case e.Op == model.Implies:
		premise, conclusion := in.predicate(e.Args[0], sc, shortCircuit), in.action(e.Args[1], sc, m, then)
		return func(env *cell) bool {
			if premise(env) {
				return conclusion(env)
			}
			return then(env)
		}
	case e.Op == model.AngleAction:
		return in.action(e.Args[0], sc, m, conjunction([]test{negation(in.same(e.Args[1], sc)), then}))
	case e.Op == model.Unchanged:
		return in.keep(e.Args[0], sc, then)
	case e.Op == model.Compose:
		return in.composition(e, sc, then)
	case e.Op == model.Equal, e.Op == model.In, e.Op == model.Subseteq:
		return in.assignment(e, sc, m, then)
	}
	return conjunction([]test{in.predicate(e, sc, shortCircuit), then})
}

func (in *Interpreter) inTurn(parts []*model.Expr, sc *scope, m mode, then test) test {
	for _, part := range slices.Backward(parts) {
		then = in.action(part, sc, m, then)
	}
	return then
}

// choice compiles the operators that branch. Once every variable has a value TLC only tests them.
func (in *Interpreter) choice(e *model.Expr, sc *scope, m mode, then test) test {
	branches := in.branches(e, sc, then, func(i int, sc *scope, then test) test {
		if e.Op == model.BoxAction && i == 1 {
			return in.keep(e.Args[1], sc, then)
		}
		return in.action(e.Args[i], sc, m, then)
	})
	whole := in.newClosure(e, sc)
	return func(env *cell) bool {
		if in.unassigned == 0 {
			return whole.test(shortCircuit)(env) && then(env)
		}
		return branches(env)
	}
}

// branches compiles a choice among the Args of e, or among the values of an \E.
func (in *Interpreter) branches(e *model.Expr, sc *scope, then test, arg func(i int, sc *scope, then test) test) test {
	if e.Op == model.Exists {
		b := in.newBinder(e, sc)
		b.branching = true
		body := arg(0, b.inner, func(inner *cell) bool { return then(inner.up(len(e.Bounds))) })
		return func(env *cell) bool { return b.some(env, body) }
	}
	branches := make([]test, len(e.Args))
	for i := range branches {
		branches[i] = arg(i, sc, then)
	}
	return func(env *cell) bool {
		for _, branch := range branches {
			if in.branch(branch, env) {
				return true
			}
		}
		return false
	}
}

// forEach reads \A as the conjunction of its instances.
func (in *Interpreter) forEach(e *model.Expr, sc *scope, m mode, then test) test {
	b := in.newBinder(e, sc)
	b.quantifier = false
	body := in.action(e.Args[0], b.inner, m, in.resume)
	return func(env *cell) bool {
		var instances []*cell
		b.some(env, func(inner *cell) bool {
			in.epoch++
			instances = append(instances, inner)
			b.checkLength(len(instances))
			return false
		})
		outer, depth := in.pending, in.depth
		b.descend(len(instances))
		in.postpone(then, env)
		for _, inner := range slices.Backward(instances) {
			in.postpone(body, inner)
		}
		stop := in.resume(nil)
		in.release(in.pending, outer)
		in.pending, in.depth = outer, depth
		return stop
	}
}

func (in *Interpreter) postpone(then test, env *cell) {
	in.pending = in.push(in.pending, nil)
	in.pending.then, in.pending.env = then, env
}

// resume is the continuation of a body that is shared between its callers.
func (in *Interpreter) resume(*cell) bool {
	top := in.pending
	in.pending = top.parent
	stop := top.then(top.env)
	in.pending = top
	return stop
}

func (c *closure) action(m mode) test {
	if c.asAction[m] == nil {
		c.asAction[m] = c.Interpreter.action(c.body, c.scope, m, c.resume)
	}
	return c.asAction[m]
}

func (in *Interpreter) callAction(e *model.Expr, sc *scope, m mode, then test) test {
	c := in.newCall(e, sc)
	return func(env *cell) bool {
		a := c.enter(env)
		if a.callee == nil {
			return (m&unchanged != 0 || c.boolean(a.env.value)) && then(env)
		}
		return in.runCall(a, a.callee.action(m), then, env)
	}
}

// runCall runs the body of an action that has been entered, and leaves it.
func (in *Interpreter) runCall(a activation, body, then test, env *cell) bool {
	outer := in.pending
	in.postpone(then, env)
	stop := body(a.env)
	in.release(in.pending, outer)
	in.pending = outer
	in.leave(a)
	return stop
}
