package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

type (
	code func(env *cell) value.Value
	// A test is a predicate, or an action. An action returns true to end the search.
	test func(env *cell) bool
)

// A scope describes an environment at compile time: one link for each cell.
type scope struct {
	parent *scope
	locals []*model.Local
	kind   binding
}

type binding uint8

const (
	byValue    binding = iota
	byPosition         // the cell holds a tuple, and the locals name its components
	byName
)

func (sc *scope) with(kind binding, locals ...*model.Local) *scope { return &scope{sc, locals, kind} }

// resolve counts the links to a local.
func (sc *scope) resolve(local *model.Local) (link *scope, distance int) {
	for link = sc; !slices.Contains(link.locals, local); link = link.parent {
		distance++
	}
	return link, distance
}

// A cell is one link of an environment. It holds a value, or else a closure with its environment
// and the value that it had under stamp. On the stack of continuations it holds then and env.
type cell struct {
	parent  *cell
	value   value.Value
	closure *closure
	env     *cell
	then    test
	stamp   stamp
	epoch   uint64
	// level is the highest of any argument from here on up, which Expr.Level does not count.
	level model.Level
}

func (c *cell) up(distance int) *cell {
	for range distance {
		c = c.parent
	}
	return c
}

func (in *Interpreter) push(parent *cell, v value.Value) *cell {
	c := in.free
	if c == nil {
		c = new(cell)
	} else {
		in.free = c.parent
	}
	c.parent, c.value, c.closure, c.epoch, c.level = parent, v, nil, in.epoch, parent.level
	return c
}

func (in *Interpreter) pushClosure(parent *cell, of *closure, env *cell) *cell {
	c := in.push(parent, nil)
	c.closure, c.env, c.stamp = of, env, 0
	return c
}

// release hands back the cells from top down to, but without, base.
func (in *Interpreter) release(top, base *cell) {
	for top != base && top.epoch == in.epoch {
		parent := top.parent
		top.parent, in.free = in.free, top
		top = parent
	}
}

// A closure is an expression with its scope: a definition, or an argument. It keeps each form that
// it has been compiled to.
type closure struct {
	*site
	def   *model.Def // nil for an argument
	body  *model.Expr
	scope *scope

	asCode     code
	asTest     [2]test
	asAction   [modes]test
	asSplit    [initial + 1]test
	asVariable [2]code
	// caches holds the value of a module-level definition, unprimed and primed.
	caches *[2]cell
}

func (in *Interpreter) newClosure(body *model.Expr, sc *scope) *closure {
	return &closure{site: in.at(body), body: body, scope: sc}
}

func (in *Interpreter) closeOver(def *model.Def, sc *scope) *closure {
	for _, param := range def.Params {
		sc = sc.with(byName, param)
	}
	c := in.newClosure(def.Body, sc)
	c.def = def
	return c
}

func (in *Interpreter) definition(def *model.Def) *closure {
	c := in.definitions[def]
	if c == nil {
		c = in.closeOver(def, nil)
		in.definitions[def] = c
	}
	return c
}

func (c *closure) code() code {
	if c.asCode == nil {
		c.asCode = c.operand(c.body, c.scope)
	}
	return c.asCode
}

func (c *closure) test(how thoroughness) test {
	if c.asTest[how] == nil {
		c.asTest[how] = c.predicate(c.body, c.scope, how)
	}
	return c.asTest[how]
}

// force is the value of a cell. A value that did not depend on the next state outlives the
// assignments to it.
func (s *site) force(c *cell, levels int) value.Value {
	switch {
	case c.closure == nil, c.stamp == s.view:
		return c.value
	case c.stamp == s.version:
		s.nextReads++
		return c.value
	}
	reads := s.nextReads
	s.descend(levels)
	c.value, c.stamp = c.closure.code()(c.env), s.view
	s.depth -= levels
	if s.nextReads != reads {
		c.stamp = s.version
	}
	return c.value
}

// capture keeps env and the present meaning of variables alive for a lazy value made from e.
func (in *Interpreter) capture(e *model.Expr, env *cell) moment {
	in.epoch++
	if max(e.Level, env.level) >= model.ActionLevel {
		in.nextReads++
	}
	return in.moment
}

// runCaptured runs body at a captured moment, with one more value bound.
func (s *site) runCaptured(then moment, env *cell, v value.Value, body code) value.Value {
	const levels = 4
	present, inner := s.moment, s.push(env, v)
	s.moment = then
	s.descend(levels)
	result := body(inner)
	s.depth -= levels
	s.moment = present
	s.release(inner, env)
	return result
}
