package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// repeated translates the body of a loop.
func (t *translator) repeated(body func() *node) *node {
	t.loops++
	defer func() { t.loops-- }()
	return body()
}

func (t *translator) component(tuple *node, i int) *node {
	return newNode(model.Apply, tuple, t.literal(value.Int(i+1)))
}

// bind names an element, or its components. It also returns how many of those there are.
func (t *translator) bind(sc *scope, bound model.Bound, element *node) (*scope, int) {
	if !bound.Tuple {
		return sc.with(bound.Locals[0], &binding{node: element}), 0
	}
	for i, name := range bound.Locals {
		sc = sc.with(name, &binding{node: t.component(element, i)})
	}
	return sc, len(bound.Locals)
}

func (t *translator) boundSets(e *model.Expr, at place) []*node {
	sets := make([]*node, len(e.Bounds))
	for i, bound := range e.Bounds {
		if sets[i] = abortNode(); bound.Set != nil {
			sets[i] = t.translate(bound.Set, at)
		}
	}
	return sets
}

// binder nests one node for each bound. As in TLC, all the sets are evaluated first.
func (t *translator) binder(e *model.Expr, at place, body func(place) *node) *node {
	sets, first := t.boundSets(e, at), len(t.locals)
	nested := make([]node, len(sets))
	for i, bound := range e.Bounds {
		nested[i].cell = t.newLocal()
		at.scope, nested[i].arity = t.bind(at.scope, bound, local(nested[i].cell))
	}
	n := t.repeated(func() *node { return body(at) })
	split, held := n.split, make([]int, len(sets))
	for i, set := range slices.Backward(sets) {
		if i > 0 {
			held[i] = t.newLocal()
			set = local(held[i])
		}
		n = newNode(e.Op, set, n)
		n.cell, n.arity, n.source, n.guarded, n.split = nested[i].cell, nested[i].arity, e, t.guards.Watches(e), split
		if n.set = sets[i]; e.Op == model.Forall {
			n.function = &function{cells: slices.Clip(t.locals[first:])}
		} else if e.Op == model.Image && i < len(sets)-1 {
			n = newNode(model.BigUnion, n)
		}
	}
	for i := 1; i < len(sets); i++ {
		n = newNode(opBindSet, sets[i], n)
		n.cell, n.split = held[i], split
	}
	return n
}

func (t *translator) fold(e *model.Expr, at place) *node {
	base, set, operator := t.translate(e.Args[1], at), t.translate(e.Args[2], at), e.Args[0].Def
	element, sofar := t.newLocal(), t.newLocal()
	at.scope = at.scope.with(operator.Params[0], &binding{node: local(element)}).with(operator.Params[1], &binding{node: local(sofar)})
	n := newNode(model.Fold, set, base, t.repeated(func() *node { return t.translate(operator.Body, at) }))
	n.cell, n.guarded = element, t.guards.Watches(e)
	return n
}

func (t *translator) lambda(e *model.Expr, at place) *node {
	sets := t.boundSets(e, at)
	first := len(t.locals)
	f := &function{params: []int{t.newLocal()}, domain: sets[0], recursive: e.Local != nil}
	if key := local(f.params[0]); len(sets) == 1 {
		at.scope, f.arity = t.bind(at.scope, e.Bounds[0], key)
	} else {
		f.domain = newNode(model.Product, sets...)
		f.domain.source = &model.Expr{Op: model.Product, Span: e.Span}
		for i, bound := range e.Bounds {
			if bound.Tuple {
				return abortNode()
			}
			at.scope, _ = t.bind(at.scope, bound, t.component(key, i))
		}
	}
	if f.recursive {
		at.scope = at.scope.with(e.Local, &binding{function: f, primed: at.primed})
	}
	f.body = t.repeated(func() *node { return t.translate(e.Args[0], at) })
	f.cells = slices.Clip(t.locals[first:])
	n := newNode(model.Function, f.domain)
	n.function, n.level = f, max(n.level, f.body.level)
	return n
}

// application calls a function that is recursive or may be infinite, and looks any other up.
func (t *translator) application(e *model.Expr, at place) *node {
	key := t.translate(e.Args[1], at)
	if name := e.Args[0]; name.Op == model.Ref {
		if b := at.scope.find(name.Local); b.function != nil && b.primed == at.primed {
			n := newNode(opCall, key)
			n.function = b.function
			return n
		}
	}
	n := newNode(model.Apply, t.translate(e.Args[0], at), key)
	f := n.args[0].unwrapped()
	if f.op == opConstant && f.source.Op == model.Function {
		f = t.structure(f)
	}
	if f.op == model.Function && (f.function.recursive || t.isLazy(f.function.domain)) {
		n.op, n.args, n.function = opCall, n.args[1:], f.function
	}
	return n
}
