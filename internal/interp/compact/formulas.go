package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// thoroughness says whether a disjunction stops at its first true part. In a guard of an action TLC
// tries all parts, and so meets their errors.
type thoroughness uint8

const (
	shortCircuit thoroughness = iota
	exhaustive
)

// isFormula reports whether the operator's result is always a Boolean.
func isFormula(op model.Op) bool {
	switch op {
	case model.And, model.Or, model.Not, model.Exists, model.Forall, model.Unchanged, model.Enabled, model.Equal, model.In,
		model.Subseteq, model.Equivalent, model.Less, model.LessEqual, model.Greater, model.GreaterEqual:
		return true
	default:
		return false
	}
}

// branches reports whether thoroughness can make a difference to a formula.
func (t *translator) branches(n *node) bool {
	switch n = t.structure(n); n.op {
	case model.Or, model.Exists, opCall:
		return true
	case model.And:
		return slices.ContainsFunc(n.args, t.branches)
	case model.If:
		return slices.ContainsFunc(n.args[1:], t.branches)
	case model.Forall, model.Let, opBind, opBindSet:
		return t.branches(n.last())
	default:
		return false
	}
}

func (c *compiler) predicate(n *node) test { return c.test(n, shortCircuit) }

func (c *compiler) test(n *node, how thoroughness) test {
	if how == exhaustive && c.branches(n) {
		n = c.structure(n)
	} else {
		how = shortCircuit
	}
	for n.op == opThunk && !n.binding.isCached() {
		n = n.args[0]
	}
	if n.tests[how] == nil {
		n.tests[how] = c.newTest(n, how)
	}
	return n.tests[how]
}

func (c *compiler) newTest(n *node, how thoroughness) test {
	var o operand
	switch f := c.factsOf(n); {
	case n.op == opMark:
		return func(*Machine) bool { return true }
	case n.op == opCall && how == exhaustive:
		o.code = c.functionCall(n, how)
	case isFormula(n.op), n.op == model.If, n.op == model.Let, n.op == opBind, n.op == opBindSet:
		keys, worth := c.worthCaching(f)
		if !worth {
			return c.formula(n, how)
		}
		o.code = c.memoise(f, keys, false, func() code {
			holds := c.formula(n, how)
			return func(m *Machine) intern.ID { return intern.Bool(holds(m)) }
		})
	default:
		o = c.value(n)
	}
	return func(m *Machine) bool { return truth(o.get(m)) }
}

func truth(v intern.ID) bool {
	if v&^1 != intern.False {
		panic(intern.Abort{})
	}
	return v == intern.True
}

func (c *compiler) formula(n *node, how thoroughness) test {
	switch n.op {
	case model.And, model.Or:
		parts := make([]test, len(n.args))
		for i, arg := range n.args {
			parts[i] = c.test(arg, how)
		}
		if n.op == model.And {
			return conjunction(parts)
		}
		return disjunction(parts, how)
	case model.Not:
		holds := c.predicate(n.args[0])
		return func(m *Machine) bool { return !holds(m) }
	case model.If:
		return either(c.predicate(n.args[0]), c.test(n.args[1], how), c.test(n.args[2], how))
	case model.Let, opBind, opBindSet:
		return scoped(c, n, c.test(n.last(), how))
	case model.Exists, model.Forall:
		return c.quantifier(n, how)
	case model.Enabled:
		return c.enabled(n)
	case model.Unchanged:
		return c.same(n)
	case model.Equal:
		return c.equality(n.args[0], n.args[1])
	case model.In:
		element, set := c.value(n.args[0]), c.membership(n.args[1])
		return func(m *Machine) bool { return set.contains(m, element.get(m)) }
	case model.Subseteq:
		subset, set := c.value(n.args[0]), c.membership(n.args[1])
		return func(m *Machine) bool { return set.containsAll(m, m.Elements(subset.get(m))) }
	default:
		return comparison(n.op, c.value(n.args[0]), c.value(n.args[1]))
	}
}

func either(condition, chosen, otherwise test) test {
	return func(m *Machine) bool {
		if condition(m) {
			return chosen(m)
		}
		return otherwise(m)
	}
}

func conjunction(parts []test) test {
	if len(parts) == 1 {
		return parts[0]
	}
	return func(m *Machine) bool {
		for _, part := range parts {
			if !part(m) {
				return false
			}
		}
		return true
	}
}

func disjunction(parts []test, how thoroughness) test {
	return func(m *Machine) bool {
		holds := false
		for _, part := range parts {
			if holds = part(m) || holds; holds && how == shortCircuit {
				break
			}
		}
		return holds
	}
}

func (c *compiler) equality(left, right *node) test {
	a, b := c.value(left), c.value(right)
	if right.op == model.Literal && right.id.IsUntypedModel() {
		wanted := right.id
		return func(m *Machine) bool { return a.get(m) == wanted }
	}
	return func(m *Machine) bool {
		x, y := a.get(m), b.get(m)
		return x == y || !intern.PlainlyDiffer(x, y) && m.Compare(x, y) == 0
	}
}

func comparison(op model.Op, a, b operand) test {
	switch op {
	case model.Less:
		return func(m *Machine) bool { return m.Int(a.get(m)) < m.Int(b.get(m)) }
	case model.LessEqual:
		return func(m *Machine) bool { return m.Int(a.get(m)) <= m.Int(b.get(m)) }
	case model.Greater:
		return func(m *Machine) bool { return m.Int(a.get(m)) > m.Int(b.get(m)) }
	case model.GreaterEqual:
		return func(m *Machine) bool { return m.Int(a.get(m)) >= m.Int(b.get(m)) }
	default:
		return func(m *Machine) bool { return truth(a.get(m)) == truth(b.get(m)) }
	}
}

// variablesOf appends the variables that a node consists of, if it is no more than tuples of them.
func (c *compiler) variablesOf(n *node, indexes []int) ([]int, bool) {
	if n = n.unwrapped(); n.op == opConstant && n.source.Op == model.Tuple && len(n.source.Args) == 0 {
		return indexes, true
	} else if n.op == model.Var {
		return append(indexes, n.variable), n.level == model.StateLevel
	}
	ok := n.op == model.Tuple
	for i := 0; ok && i < len(n.args); i++ {
		indexes, ok = c.variablesOf(n.args[i], indexes)
	}
	return indexes, ok
}

// same compiles UNCHANGED as a test.
func (c *compiler) same(n *node) test {
	indexes, ok := c.variablesOf(n.args[0], nil)
	if !ok {
		return c.equality(n.args[0], n.args[1])
	}
	return func(m *Machine) bool {
		same := true
		for _, i := range indexes {
			after := defined(m.next[i])
			same = same && m.Equal(m.now[i], after)
		}
		return same
	}
}
