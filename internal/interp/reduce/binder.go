package reduce

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// binder visits the operators that range over sets.
func (n *inference) binder(e *model.Expr, env *binding) fact {
	sets, inner, keys := fact{shape: n.none}, env, []*shape(nil)
	for _, bound := range e.Bounds {
		if bound.Set == nil {
			return n.giveUp(e, "ranges over no set")
		}
		f := n.operand(bound.Set, env)
		n.require(f.shape.only(set) && !bound.Tuple && f.effects&lazy == 0, bound.Set, &f)
		key := n.elements(f.shape)
		for i, local := range bound.Locals {
			s := key
			if bound.Tuple {
				s = n.at(key, value.Int(i+1))
			}
			inner = n.bindValue(inner, local, s, f.reads)
		}
		sets, keys = n.merge(sets, f), append(keys, key)
	}
	key := keys[0]
	if len(keys) > 1 {
		key = n.rowOf(nil, keys)
	}
	body := n.body(e, inner, key, sets.reads)
	if body.effects&mayFail != 0 || body.assigns != 0 {
		n.markRead(sets.reads, e)
	}
	n.noteCounted(sets.reads, body)
	return n.bound(e, key, sets, body)
}

func (n *inference) body(e *model.Expr, env *binding, key *shape, reads variableSet) fact {
	switch {
	case e.Op == model.Function && e.Local != nil:
		self := application{e, env, n.position}
		return n.summarise(self, func() fact {
			values := n.summarise(self, nil)
			values.shape, values.reads = n.mappingOf(key, values.shape), values.reads|reads
			return n.operand(e.Args[0], n.bind(binding{outer: env, local: e.Local, fact: values}))
		})
	case e.Op == model.Function || e.Op == model.Image:
		return n.operand(e.Args[0], env)
	}
	f := n.visit(e.Args[0], env)
	n.require(f.shape.only(boolean), e, &f)
	if e.Op != model.Exists {
		n.mayCompare(f.assigns, e)
	}
	return f
}

// bound is the fact of a binder whose keys come from sets.
func (n *inference) bound(e *model.Expr, key *shape, sets, body fact) fact {
	whole := n.merge(sets, body)
	switch e.Op {
	case model.Function:
		whole.shape = n.mappingOf(key, body.shape)
	case model.Image:
		whole.shape = n.setOf(body.shape)
		if n.comparesAmong(e, body.shape, &whole); body.effects&lazy != 0 && key.holds() != 0 {
			whole.effects |= ordersParts
		}
	case model.Filter:
		if whole.shape = n.setOf(key); sets.effects&lazy != 0 && body.effects&mayFail != 0 {
			if whole.effects |= membershipMayFail; e.Bounds[0].Set.Op != model.Range {
				whole.effects |= filtersLazily
			}
		}
	case model.Choose:
		whole.shape, whole.effects = key, mayFail
		n.require(false, e, &whole)
		n.guard(e, key.holds(), false)
	default:
		whole.shape, whole.effects = n.atom(boolean), whole.effects&^ofSets
		if whole.effects&mayFail != 0 {
			n.guard(e, key.holds(), e.Op == model.Forall && body.assigns != 0)
		}
	}
	return whole
}

func (n *inference) guard(e *model.Expr, classes classSet, assigns bool) {
	if known := n.guards[e.Span]; classes != 0 || assigns {
		n.guards[e.Span] = guard{known.classes | classes, max(known.op, e.Op), known.assigns || assigns}
	}
}

// comparesAmong notes that e compares values of a shape with each other.
func (n *inference) comparesAmong(e *model.Expr, elements *shape, whole *fact) {
	if n.clash(elements, elements) {
		n.ruleOut(elements.holds(), e, orderOfErrors)
		n.require(false, e, whole)
	}
}

func (n *inference) fold(e *model.Expr, env *binding) fact {
	operator, sofar, over := e.Args[0].Def, n.operand(e.Args[1], env), n.operand(e.Args[2], env)
	elements := n.elements(over.shape)
	n.guard(e, elements.holds(), false)
	for before := (fact{}); sofar != before && n.failure == nil; {
		before = sofar
		inner := n.bind(binding{outer: n.bindValue(env, operator.Params[0], elements, over.reads), local: operator.Params[1], fact: n.merge(sofar, sofar)})
		sofar = n.merge(sofar, n.operand(operator.Body, inner))
	}
	sofar.reads |= over.reads
	n.require(false, e, &sofar)
	return sofar
}

func (n *inference) except(e *model.Expr, env *binding) fact {
	whole := n.operand(e.Args[0], env)
	whole.form, whole.variable = computed, 0
	for _, u := range e.Updates {
		old, fits := whole.shape, true
		path := make([]value.Value, len(u.Path))
		for i, step := range u.Path {
			key := n.operand(step, env)
			path[i], whole.reads, whole.effects = n.constant(step), whole.reads|key.reads, whole.effects|key.effects
			fits = fits && old.only(function) && !n.clash(n.keys(old), key.shape) && (key.shape.only(integer) || n.keys(old).kinds&integer == 0)
			old = n.at(old, path[i])
		}
		replacement := n.operand(u.Value, n.bindValue(env, u.Old, old, whole.reads))
		n.require(fits && replacement.effects&^mayOverflow == 0, e, &whole)
		n.noteCounted(whole.reads, replacement)
		whole.effects |= replacement.effects
		whole.shape, whole.reads = n.replace(whole.shape, path, replacement.shape), whole.reads|replacement.reads
	}
	return whole
}
