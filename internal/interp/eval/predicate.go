package eval

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// thoroughness says whether a disjunction stops at its first true part. In a guard of an action TLC
// tries all parts, and so meets their errors.
type thoroughness uint8

const (
	shortCircuit thoroughness = iota
	exhaustive
)

// predicate compiles e for its truth.
func (in *Interpreter) predicate(e *model.Expr, sc *scope, how thoroughness) test {
	in.nesting++
	defer func() { in.nesting-- }()
	if how == exhaustive || !isConstant(e) {
		switch {
		case isCall(e, sc) && (how == exhaustive || len(e.Args) > 0 && !isMapped(e)):
			return in.newCall(e, sc).test(how)
		case e.Op == model.If, e.Op == model.Case:
			return selectArm(in, e, sc, func(arm *model.Expr) test { return in.predicate(arm, sc, how) })
		case isConnective(e.Op):
			return in.memoiseTruth(e, sc, in.connective(e, sc, how))
		}
	}
	s, compiled := in.at(e), in.expression(e, sc)
	return func(env *cell) bool { return s.boolean(compiled(env)) }
}

// isConnective reports whether the operator's result is always a Boolean.
func isConnective(op model.Op) bool {
	switch op {
	case model.And, model.Or, model.Not, model.Implies, model.Exists, model.Forall, model.Unchanged, model.BoxAction,
		model.AngleAction, model.Compose, model.Enabled, model.Assert, model.Equal, model.In, model.Subseteq, model.Equivalent,
		model.Less, model.LessEqual, model.Greater, model.GreaterEqual:
		return true
	default:
		return false
	}
}

func (in *Interpreter) connective(e *model.Expr, sc *scope, how thoroughness) test {
	part := func(i int, how thoroughness) test { return in.predicate(e.Args[i], sc, how) }
	switch e.Op {
	case model.And, model.Or:
		parts := make([]test, len(e.Args))
		for i := range parts {
			parts[i] = part(i, how)
		}
		if e.Op == model.And {
			return conjunction(parts)
		}
		return in.disjunction(parts, how)
	case model.Not:
		return negation(part(0, shortCircuit))
	case model.Implies:
		premise, conclusion := part(0, shortCircuit), part(1, how)
		return func(env *cell) bool { return !premise(env) || conclusion(env) }
	case model.Exists:
		b := in.newBinder(e, sc)
		b.branching, b.exhaustive = how == exhaustive, how == exhaustive || b.exhaustive
		body := in.predicate(e.Args[0], b.inner, how)
		return func(env *cell) bool { return b.some(env, body) }
	case model.Forall:
		b := in.newBinder(e, sc)
		fails := negation(in.predicate(e.Args[0], b.inner, how))
		return func(env *cell) bool { return !b.some(env, fails) }
	case model.Unchanged:
		return in.same(e.Args[0], sc)
	case model.BoxAction:
		return in.disjunction([]test{in.stepTest(e.Args[0], sc), in.same(e.Args[1], sc)}, shortCircuit)
	case model.AngleAction:
		return conjunction([]test{in.stepTest(e.Args[0], sc), negation(in.same(e.Args[1], sc))})
	case model.Compose:
		return in.composes(e, sc)
	case model.Enabled:
		return in.enabled(e, sc)
	case model.Assert:
		return in.assertion(e, sc)
	default:
		return in.relation(e, sc)
	}
}

func negation(holds test) test { return func(env *cell) bool { return !holds(env) } }

func conjunction(parts []test) test {
	return func(env *cell) bool {
		for _, part := range parts {
			if !part(env) {
				return false
			}
		}
		return true
	}
}

func (in *Interpreter) disjunction(parts []test, how thoroughness) test {
	if how == exhaustive {
		return func(env *cell) bool {
			holds := false
			for _, part := range parts {
				holds = in.branch(part, env) || holds
			}
			return holds
		}
	}
	return func(env *cell) bool {
		for _, part := range parts {
			if part(env) {
				return true
			}
		}
		return false
	}
}

func (in *Interpreter) relation(e *model.Expr, sc *scope) test {
	s, op, a, b := in.at(e), e.Op, in.expression(e.Args[0], sc), in.expression(e.Args[1], sc)
	switch op {
	case model.Equal:
		return func(env *cell) bool { return s.equal(a(env), b(env)) }
	case model.In:
		return func(env *cell) bool {
			element := a(env)
			return s.has(b(env), element)
		}
	default:
		return func(env *cell) bool { return s.related(op, a(env), b(env)) }
	}
}

// same compiles UNCHANGED e as a test.
func (in *Interpreter) same(e *model.Expr, sc *scope) test {
	s, before, after := in.at(e), in.expression(e, sc), in.primed(e, sc)
	general := func(env *cell) bool { return s.equal(before(env), after(env)) }
	indexes, ok := e.Variables(isMapped)
	if !ok {
		return general
	}
	return func(env *cell) bool {
		in.nextReads++
		for _, i := range indexes {
			if i >= len(in.next) || in.next[i] == nil || in.now[i] == nil {
				return general(env)
			}
		}
		for _, i := range indexes {
			if !s.equal(in.now[i], in.next[i]) {
				return false
			}
		}
		return true
	}
}

func (in *Interpreter) assertion(e *model.Expr, sc *scope) test {
	s, holds, message := in.at(e), in.predicate(e.Args[0], sc, shortCircuit), in.expression(e.Args[1], sc)
	return func(env *cell) bool {
		if holds(env) {
			return true
		}
		v := message(env)
		text := brief(v)
		if plain, ok := v.(*value.String); ok {
			text = plain.Text
		}
		panic(s.fault(source.FailedAssert, "Assert fails: "+text, ""))
	}
}

func (s *site) boolean(v value.Value) bool {
	b, ok := v.(value.Bool)
	if !ok {
		panic(s.expected("TRUE or FALSE", v))
	}
	return bool(b)
}
