package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A call enters the body of a Call, a Ref or a Let.
type call struct {
	*site
	// callee is nil for a Ref, which finds its own in the cell at distance.
	callee   *closure
	distance int
	args     []argument
	defs     []*closure // of a Let
	levels   int
}

type argument struct {
	closure *closure
	literal value.Value
	// distance leads to the cell that the argument only names, or is -1.
	distance int
	level    model.Level
}

// An activation is a call that has been entered. Its callee is nil if a Ref named a plain value,
// which env then holds.
type activation struct {
	callee    *closure
	env, base *cell
	depth     int
}

func (in *Interpreter) newCall(e *model.Expr, sc *scope) *call {
	c := &call{site: in.at(e), levels: in.nesting + 1}
	switch e.Op {
	case model.Let:
		for _, def := range e.Defs {
			sc = sc.with(byName, def.Local)
		}
		for _, def := range e.Defs {
			c.defs = append(c.defs, in.closeOver(def, sc))
		}
		c.callee = in.newClosure(e.Args[0], sc)
		return c
	case model.Call:
		c.callee = in.definition(e.Def)
	default:
		_, c.distance = sc.resolve(e.Local)
	}
	for _, arg := range e.Args {
		c.args = append(c.args, in.newArgument(arg, sc))
	}
	return c
}

// isCall reports whether e stands for another expression.
func isCall(e *model.Expr, sc *scope) bool {
	if e.Op == model.Ref {
		link, _ := sc.resolve(e.Local)
		return link.kind == byName
	}
	return e.Op == model.Call || e.Op == model.Let
}

func (in *Interpreter) newArgument(e *model.Expr, sc *scope) argument {
	arg := argument{closure: in.newClosure(e, sc), distance: -1, level: e.Level}
	switch {
	case e.Op == model.Literal:
		arg.literal = e.Value
	case e.Op == model.Lambda:
		arg.closure, arg.level = in.closeOver(e.Def, sc), max(e.Level, e.Def.Body.Level)
	case e.Op == model.Ref && len(e.Args) == 0:
		if link, distance := sc.resolve(e.Local); link.kind != byPosition {
			arg.distance = distance
		}
	}
	return arg
}

func (c *call) enter(env *cell) activation {
	a := activation{callee: c.callee, base: c.emptyEnv, depth: c.depth}
	switch {
	case c.callee == nil:
		named := env.up(c.distance)
		if named.closure == nil {
			return activation{env: named, base: named, depth: c.depth}
		}
		a.callee, a.base = named.closure, named.env
	case c.callee.def == nil:
		a.base = env
	}
	a.env = a.base
	for i := range c.args {
		a.env = c.bind(a.env, &c.args[i], env)
	}
	for _, def := range c.defs {
		a.env = c.pushClosure(a.env, def, nil)
	}
	for defined, i := a.env, 0; i < len(c.defs); defined, i = defined.parent, i+1 {
		defined.env = a.env
	}
	if c.depth > deepRecursion && len(c.args) > 0 {
		c.depth += heldByArguments(env)
	}
	c.descend(c.levels)
	return a
}

func (in *Interpreter) leave(a activation) {
	in.depth = a.depth
	in.release(a.env, a.base)
}

func (in *Interpreter) bind(top *cell, arg *argument, env *cell) *cell {
	if arg.literal != nil {
		return in.push(top, arg.literal)
	}
	if arg.distance >= 0 {
		if named := env.up(arg.distance); named.closure == nil {
			return in.push(top, named.value)
		}
	}
	c := in.pushClosure(top, arg.closure, env)
	c.level = max(c.level, arg.level, env.level)
	return c
}

// deepRecursion is the depth from which the size of arguments counts towards maxDepth, so that a
// recursion whose argument keeps growing is stopped before it has filled the memory.
const deepRecursion = 1000

func heldByArguments(env *cell) int {
	const elementsPerLevel = 128
	elements := 0
	for ; env != nil; env = env.parent {
		if sized, ok := env.value.(interface{ Len() int }); ok && env.closure != nil && env.closure.body.Op != model.Ref {
			elements += sized.Len()
		}
	}
	return elements / elementsPerLevel
}

func (c *call) value(env *cell) value.Value {
	a := c.enter(env)
	v := a.callee.code()(a.env)
	c.leave(a)
	return v
}

func (c *call) test(how thoroughness) test {
	return func(env *cell) bool {
		a := c.enter(env)
		if a.callee == nil {
			return c.boolean(a.env.value)
		}
		holds := a.callee.test(how)(a.env)
		c.leave(a)
		return holds
	}
}

// name compiles a Call, a Ref or a Let for its value.
func (in *Interpreter) name(e *model.Expr, sc *scope) code {
	switch {
	case len(e.Args) > 0:
		return in.newCall(e, sc).value
	case e.Op == model.Call:
		return in.global(e)
	}
	link, distance := sc.resolve(e.Local)
	switch {
	case link.kind == byName:
		s, levels := in.at(e), in.nesting+1
		return func(env *cell) value.Value { return s.force(env.up(distance), levels) }
	case link.kind == byPosition:
		s, position := in.at(e), slices.Index(link.locals, e.Local)
		return func(env *cell) value.Value { return s.function(env.up(distance).value).Values()[position] }
	case distance == 0:
		return func(env *cell) value.Value { return env.value }
	}
	return func(env *cell) value.Value { return env.up(distance).value }
}

// global reads a module-level definition without parameters, which is computed once for each state.
func (in *Interpreter) global(e *model.Expr) code {
	s, callee, levels := in.at(e), in.definition(e.Def), in.nesting+1
	if callee.caches == nil {
		empty := cell{closure: callee, env: in.emptyEnv}
		callee.caches = &[2]cell{empty, empty}
	}
	return func(*cell) value.Value { return s.force(&callee.caches[in.view&1], levels) }
}
