package eval

import (
	"fmt"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A binder runs a body for each combination of the elements of its bounds, in ascending order.
type binder struct {
	*site
	bounds []model.Bound
	sets   []code
	inner  *scope
	// quantifier says that only the existence of an element matters, so that witnesses may stand in.
	quantifier bool
	// branching says that each element is a branch of a search, and exhaustive that none is skipped.
	branching, exhaustive bool
}

func (in *Interpreter) newBinder(e *model.Expr, sc *scope) *binder {
	b := &binder{site: in.at(e), bounds: e.Bounds, inner: sc, quantifier: e.Op == model.Exists || e.Op == model.Forall}
	b.exhaustive = b.quantifier && in.Guards.Watches(e)
	for _, bound := range e.Bounds {
		kind := byValue
		if bound.Tuple {
			kind = byPosition
		}
		b.inner = b.inner.with(kind, bound.Locals...)
		if bound.Set != nil {
			b.sets = append(b.sets, in.expression(bound.Set, sc))
		} else {
			b.sets = append(b.sets, b.refuse(bound.Locals[0].Name+" ranges over no set, so it cannot be searched for",
				"Give it a bound such as x \\in S, or override the definition in the config."))
		}
	}
	b.sets[0] = in.hoist(e, sc, b.sets[0])
	return b
}

func (s *site) refuse(message, hint string) code {
	return func(*cell) value.Value { panic(s.fault(source.Unsupported, message, hint)) }
}

// some reports whether body returns true for some combination.
func (b *binder) some(env *cell, body test) bool {
	if len(b.sets) == 1 {
		return b.over(b.sets[0](env), 0, env, body)
	}
	start := len(b.domains)
	for _, set := range b.sets {
		domain := b.anySet(set(env))
		b.domains = append(b.domains, domain)
	}
	found := b.over(b.domains[start], 0, env, body)
	b.domains = b.domains[:start]
	return found
}

// over ranges the bound with this index over set, and the later ones over the last of domains.
func (b *binder) over(set value.Value, index int, env *cell, body test) bool {
	if lazy, ok := set.(*lazySet); ok && lazy.listing == nil {
		return b.overLazy(lazy, index, env, body)
	}
	found, c := false, b.push(env, nil)
	for _, v := range b.listed(set).Elements() {
		if c.epoch != b.epoch {
			c = b.push(env, nil)
		}
		if c.value = v; b.visit(c, index, body) {
			if found = true; !b.exhaustive {
				break
			}
		}
	}
	b.release(c, env)
	return found
}

func (b *binder) overLazy(set *lazySet, index int, env *cell, body test) bool {
	visit := func(v value.Value) bool {
		c := b.push(env, v)
		found := b.visit(c, index, body)
		b.release(c, env)
		return found
	}
	if b.quantifier && b.witnessed(set, visit) {
		return true
	}
	found := false
	b.find(set, func(v value.Value) bool {
		found = visit(v) || found
		return found && !b.exhaustive
	})
	return found
}

func (b *binder) visit(c *cell, index int, body test) bool {
	b.tick()
	if b.bounds[index].Tuple {
		b.checkShape(c.value, index)
	}
	switch later := len(b.bounds) - 1 - index; {
	case later > 0:
		return b.over(b.domains[len(b.domains)-later], index+1, c, body)
	case b.branching && b.catching:
		return b.attempt(body, c)
	}
	return body(c)
}

func (b *binder) checkShape(v value.Value, index int) {
	if bound := b.bounds[index]; bound.Tuple && len(b.sequence(v)) != len(bound.Locals) {
		panic(b.expected(fmt.Sprintf("a tuple of %d", len(bound.Locals)), v))
	}
}

// witnessed reports whether stop returns true for one of the Witnesses in a large set.
func (s *site) witnessed(set value.Value, stop func(value.Value) bool) bool {
	if len(s.Witnesses) == 0 {
		return false
	}
	if n, _ := s.size(set); n <= smallSet {
		return false
	}
	for _, v := range s.Witnesses {
		member := false
		if s.try(func() { member = s.has(set, v) }) == nil && member && stop(v) {
			return true
		}
	}
	return false
}

func (in *Interpreter) choose(e *model.Expr, sc *scope) code {
	if in.Guards.Watches(e) {
		return in.Guards.choose(in, e, sc)
	}
	b := in.newBinder(e, sc)
	fits := in.predicate(e.Args[0], b.inner, shortCircuit)
	var chosen value.Value
	take := func(c *cell) bool {
		if !fits(c) {
			return false
		}
		chosen = c.value
		return true
	}
	return func(env *cell) value.Value {
		set := b.sets[0](env)
		if !b.over(set, 0, env, take) {
			panic(b.undefined("CHOOSE finds no element of " + brief(set) + " that satisfies its condition"))
		}
		return chosen
	}
}

func (in *Interpreter) filter(e *model.Expr, sc *scope) code {
	b := in.newBinder(e, sc)
	fits := in.predicate(e.Args[0], b.inner, shortCircuit)
	collect := func(c *cell) bool {
		if fits(c) {
			in.scratch = append(in.scratch, c.value)
		}
		return false
	}
	decide := func(c *cell) value.Value {
		b.checkShape(c.value, 0)
		return value.Bool(fits(c))
	}
	return func(env *cell) value.Value {
		base := b.reduced(b.sets[0](env))
		if whole, ok := base.(*value.Set); ok {
			start := len(in.scratch)
			b.over(whole, 0, env, collect)
			return in.subsetFromScratch(whole, start)
		}
		then := in.capture(e, env)
		return b.newLazy(selection{base, func(v value.Value) bool { return b.boolean(b.runCaptured(then, env, v, decide)) }})
	}
}

// image lists the values of an Image's body, with repeats. Only UNION can use lazy ones.
func (in *Interpreter) image(e *model.Expr, sc *scope, keepLazy bool) func(env *cell) []value.Value {
	b := in.newBinder(e, sc)
	element := in.expression(e.Args[0], b.inner)
	return func(env *cell) []value.Value {
		start := len(in.scratch)
		b.some(env, func(c *cell) bool {
			v := element(c)
			if !keepLazy {
				v = b.plain(v)
			}
			if in.scratch = append(in.scratch, v); len(in.scratch)-start > 2*maxListed {
				b.dropRepeats(start)
			}
			return false
		})
		return in.takeScratch(start)
	}
}

func (s *site) dropRepeats(start int) {
	distinct := s.setOf(s.allPlain(s.scratch[start:])).Len()
	s.checkLength(distinct)
	s.scratch = s.scratch[:start+distinct]
}
