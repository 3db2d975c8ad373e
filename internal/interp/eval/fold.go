package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func (in *Interpreter) fold(e *model.Expr, sc *scope) code {
	if in.Guards.Watches(e) {
		return in.Guards.fold(in, e, sc)
	}
	s, operator := in.at(e), in.closeOver(e.Args[0].Def, sc)
	base, set := in.expression(e.Args[1], sc), in.expression(e.Args[2], sc)
	condition, element := appends(operator.def)
	if element != nil {
		return s.collect(base, set, in.predicate(condition, operator.scope, shortCircuit), in.expression(element, operator.scope))
	}
	return func(env *cell) value.Value {
		sofar := base(env)
		s.find(set(env), func(element value.Value) bool {
			in.tick()
			top := in.push(in.push(env, element), sofar)
			sofar = operator.code()(top)
			in.release(top, env)
			return false
		})
		return sofar
	}
}

// appends takes apart LAMBDA x, s : IF condition THEN Append(s, element) ELSE s, with or without the IF,
// where neither part reads s. The element is nil for any other operator.
func appends(operator *model.Def) (condition, element *model.Expr) {
	body, sofar := operator.Body, operator.Params[1]
	isSofar := func(e *model.Expr) bool { return e.Op == model.Ref && e.Local == sofar }
	condition = model.Constant(value.Bool(true), body.Span)
	if body.Op == model.If && isSofar(body.Args[2]) {
		condition, body = body.Args[0], body.Args[1]
	}
	if body.Op != model.Append || !isSofar(body.Args[0]) || condition.Mentions(sofar) || body.Args[1].Mentions(sofar) {
		return nil, nil
	}
	return condition, body.Args[1]
}

// collect is a fold that only appends, such as SelectSeq. It builds the sequence once, and so in linear time.
func (s *site) collect(base, set code, condition test, element code) code {
	return func(env *cell) value.Value {
		first := base(env)
		var added []value.Value
		s.find(set(env), func(x value.Value) bool {
			s.tick()
			top := s.push(s.push(env, x), first)
			if condition(top) {
				added = append(added, s.plain(element(top)))
			}
			s.release(top, env)
			return false
		})
		if added == nil {
			return first
		}
		return value.NewTuple(slices.Concat(s.sequence(first), added)...)
	}
}
