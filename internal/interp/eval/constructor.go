package eval

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// lambda compiles a Function. With lazy, or where it must, it computes values only on demand.
func (in *Interpreter) lambda(e *model.Expr, sc *scope, lazy bool) code {
	b := in.newBinder(e, sc)
	inner := b.inner
	if e.Local != nil {
		inner = inner.with(byValue, e.Local)
	}
	body := in.row(e.Args[0], inner, e.Local)
	return func(env *cell) value.Value {
		domain := b.keys(env)
		if n, _ := b.size(domain); lazy || e.Local != nil || n > smallSet {
			return b.deferred(e, domain, env, body)
		}
		keys := b.listed(domain)
		values := make([]value.Value, keys.Len())
		for i, key := range keys.Elements() {
			top := b.bindKey(env, key)
			values[i] = b.plain(body(top))
			in.release(top, env)
		}
		return value.NewFunc(keys, values)
	}
}

// row compiles the body of a function. If that is recursive, a function in the body that refers to it
// stays lazy, so that a row of a table can read its own earlier entries.
func (in *Interpreter) row(e *model.Expr, sc *scope, recursive *model.Local) code {
	switch {
	case recursive == nil || !e.Mentions(recursive):
	case e.Op == model.If, e.Op == model.Case:
		return selectArm(in, e, sc, func(arm *model.Expr) code { return in.row(arm, sc, recursive) })
	case e.Op == model.Function:
		return in.lambda(e, sc, true)
	}
	return in.expression(e, sc)
}

// keys is the domain of a Function.
func (b *binder) keys(env *cell) value.Value {
	if len(b.sets) == 1 {
		return b.anySet(b.sets[0](env))
	}
	return b.product(nil, evaluateAll(b.sets, env))
}

func (b *binder) bindKey(env *cell, key value.Value) *cell {
	b.tick()
	if len(b.sets) == 1 {
		b.checkShape(key, 0)
		return b.push(env, key)
	}
	for i, component := range b.sequence(key) {
		b.checkShape(component, i)
		env = b.push(env, component)
	}
	return env
}

func (b *binder) deferred(e *model.Expr, domain value.Value, env *cell, body code) *lazyFunction {
	f, then := &lazyFunction{span: e.Span, domain: domain}, b.capture(e, env)
	f.compute = func(key value.Value) value.Value {
		top := b.bindKey(env, key)
		var v value.Value
		if e.Local != nil {
			v = b.runCaptured(then, top, f, body)
		} else {
			v = b.runCaptured(then, top.parent, top.value, body)
		}
		b.release(top, env)
		return v
	}
	return f
}

func (in *Interpreter) except(e *model.Expr, sc *scope) code {
	s, function := in.at(e), in.expression(e.Args[0], sc)
	for _, update := range e.Updates {
		before, path := function, in.expressions(update.Path, sc)
		replacement := in.expression(update.Value, sc.with(byValue, update.Old))
		function = func(env *cell) value.Value {
			f := before(env)
			keys := make([]value.Value, 0, 4)
			for _, key := range path {
				keys = append(keys, s.plain(key(env)))
			}
			return s.update(f, keys, func(old value.Value) value.Value {
				c := in.push(env, old)
				v := replacement(c)
				in.release(c, env)
				return v
			})
		}
	}
	return function
}

func (in *Interpreter) application(e *model.Expr, sc *scope) code {
	s, function, key := in.at(e), in.operand(e.Args[0], sc), in.expression(e.Args[1], sc)
	field, ok := e.Args[1].Value.(*value.String)
	if !ok || e.Args[1].Op != model.Literal {
		return func(env *cell) value.Value { return s.apply(function(env), key(env)) }
	}
	// The records that pass one place mostly have the field at the same position.
	position := 0
	return func(env *cell) value.Value {
		v := function(env)
		if record, ok := v.(*value.Func); ok {
			if position < record.Len() {
				if name, ok := record.Key(position).(*value.String); ok && name == field {
					return record.Values()[position]
				}
			}
			if i, found := record.Index(field); found {
				position = i
			}
		}
		return s.apply(v, field)
	}
}

// unionOfFamily keeps the members of a family that is written out lazy, as in UNION {[S -> T] : S \in U}.
func (in *Interpreter) unionOfFamily(e *model.Expr, sc *scope) code {
	s, family := in.at(e), e.Args[0]
	switch family.Op {
	case model.Image:
		parts := in.image(family, sc, true)
		return func(env *cell) value.Value { return s.unionOfAll(parts(env)) }
	case model.SetOf:
		parts := in.expressions(family.Args, sc)
		return func(env *cell) value.Value { return s.unionOfAll(evaluateAll(parts, env)) }
	default:
		return in.operation(e, sc)
	}
}
