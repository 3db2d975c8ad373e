package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// A membership tests for the elements of a set, by its structure where the interpreter goes by that.
type membership struct {
	// prepare meets the errors of evaluating the set. Its result is for has.
	prepare code
	has     func(m *Machine, prepared, v intern.ID) bool
}

func (s *membership) contains(m *Machine, v intern.ID) bool { return s.has(m, s.prepare(m), v) }

func (s *membership) containsAll(m *Machine, values []intern.ID) bool {
	prepared := s.prepare(m)
	m.tick(4 * len(values))
	for _, v := range values {
		if !s.has(m, prepared, v) {
			return false
		}
	}
	return true
}

func isDescription(op model.Op) bool {
	switch op {
	case model.PowerSet, model.FunctionSet, model.RecordSet, model.Product, model.Sequences, model.Naturals, model.Integers, model.Strings:
		return true
	default:
		return false
	}
}

// isLazy reports whether the interpreter may hold a set as a description.
func (t *translator) isLazy(n *node) bool {
	switch n = t.structure(n); n.op {
	case model.Union, model.Intersection, model.If:
		return slices.ContainsFunc(n.args[len(n.args)-2:], t.isLazy)
	case model.Difference, model.Filter:
		return t.isLazy(n.args[0])
	case model.Let, opBind:
		return t.isLazy(n.last())
	case model.BigUnion:
		family := t.structure(n.args[0])
		return family.op == model.SetOf && slices.ContainsFunc(family.args, t.isLazy) || family.op == model.Image && t.isLazy(family.last())
	case model.Apply:
		f := t.structure(n.args[0])
		return f.op == model.Function && !f.function.recursive && t.isLazy(f.function.body)
	default:
		return isDescription(n.op)
	}
}

func (c *compiler) membership(n *node) *membership {
	switch n = n.unwrapped(); {
	case n.member != nil:
	case n.op == opConstant:
		n.member = c.constantMembership(n)
	case n.op == model.Range:
		n.member = c.interval(n)
	case c.isLazy(n):
		n.member = inLoop(c, c.described, n)
	default:
		set := c.value(n)
		n.member = &membership{
			prepare: func(m *Machine) intern.ID {
				v := set.get(m)
				m.Elements(v)
				return v
			},
			has: func(m *Machine, set, v intern.ID) bool { return m.Has(set, v) },
		}
	}
	return n.member
}

// constantMembership prepares the set if the interpreter lists it, and True if that describes it.
func (c *compiler) constantMembership(n *node) *membership {
	source, listed, cell := n.source, c.value(n), c.newCell(intern.None)
	prepared := operand{cell, func(m *Machine) intern.ID {
		v := intern.True
		if lazy, err := m.Interpreter.IsLazy(source); err != nil {
			panic(intern.Abort{})
		} else if !lazy {
			v = listed.get(m)
			m.Elements(v)
		}
		m.cells[cell] = v
		return v
	}}
	described := func(m *Machine, v intern.ID) bool {
		m.Work += delegationCost
		has, err := m.Interpreter.Contains(source, m.Export(v))
		if err != nil {
			panic(intern.Abort{})
		}
		return has
	}
	structure := c.structure(n)
	if isDescription(structure.op) || structure.op == model.Range {
		described = c.membership(structure).contains
	}
	if len(structure.args) > 0 && structure.op != model.Range && c.caching {
		element, uncached := c.newCell(intern.None), described
		cached := c.memoise(&facts{direct: 6}, []*path{c.path(pathStep{cell: element})}, false, func() code {
			return func(m *Machine) intern.ID { return intern.Bool(uncached(m, m.cells[element])) }
		})
		described = func(m *Machine, v intern.ID) bool {
			m.cells[element] = v
			return cached(m) == intern.True
		}
	}
	return &membership{prepared.get, func(m *Machine, set, v intern.ID) bool {
		if set == intern.True {
			return described(m, v)
		}
		return m.Has(set, v)
	}}
}

// foreign answers for a value of another kind than the elements of the set.
func foreign(v intern.ID) bool {
	if !v.IsUntypedModel() {
		panic(intern.Abort{})
	}
	return false
}

func (c *compiler) interval(n *node) *membership {
	low, high := c.value(n.args[0]), c.value(n.args[1])
	return &membership{
		prepare: func(m *Machine) intern.ID {
			m.Int(low.get(m))
			v := high.get(m)
			m.Int(v)
			return v
		},
		has: func(m *Machine, high, v intern.ID) bool {
			from, to := m.Int(low.get(m)), m.Int(high)
			if !m.IsInt(v) {
				return from <= to && foreign(v)
			}
			return from <= m.Int(v) && m.Int(v) <= to
		},
	}
}

// described compiles membership in a set for which isLazy holds. Its parts are prepared again as they are used.
func (c *compiler) described(n *node) *membership {
	switch n.op {
	case model.Let, opBind:
		inner := c.membership(n.last())
		return &membership{scoped(c, n, inner.prepare), inner.has}
	case model.If:
		condition, arms := c.predicate(n.args[0]), [2]*membership{c.membership(n.args[2]), c.membership(n.args[1])}
		return &membership{
			prepare: func(m *Machine) intern.ID {
				holds := intern.Bool(condition(m))
				arms[holds-intern.False].prepare(m)
				return holds
			},
			has: func(m *Machine, holds, v intern.ID) bool { return arms[holds-intern.False].contains(m, v) },
		}
	case model.Apply:
		return c.entry(c.structure(n.args[0]).function, n.args[1])
	default:
	}
	operands := n.args
	switch n.op {
	case model.Filter:
		operands = operands[:1]
	case model.BigUnion:
		family := c.structure(n.args[0])
		if operands = family.args; family.op == model.Image {
			return c.unionOfImage(family)
		}
	default:
	}
	parts := make([]*membership, len(operands))
	for i, operand := range operands {
		parts[i] = c.membership(operand)
	}
	has := c.combination(n, parts)
	if has == nil {
		has = c.construction(n, parts)
	}
	if n.source != nil && n.source.Closed && n.source.Level == model.ConstantLevel {
		// The interpreter has evaluated the constant.
		parts = nil
	}
	return &membership{
		prepare: func(m *Machine) intern.ID {
			for _, part := range parts {
				part.prepare(m)
			}
			return intern.True
		},
		has: has,
	}
}

// entry compiles membership in the value of a function that is written out.
func (c *compiler) entry(f *function, argument *node) *membership {
	key, domain, body := c.value(argument), c.membership(f.domain), c.membership(f.body)
	return &membership{
		prepare: func(m *Machine) intern.ID {
			k := key.get(m)
			if !domain.contains(m, k) {
				panic(intern.Abort{})
			}
			m.bind(f.params[0], f.arity, k)
			body.prepare(m)
			return k
		},
		has: func(m *Machine, k, v intern.ID) bool {
			m.bind(f.params[0], f.arity, k)
			return body.contains(m, v)
		},
	}
}

// unionOfImage compiles membership in UNION {part : x \in S}.
func (c *compiler) unionOfImage(image *node) *membership {
	set, part, cost := c.value(image.args[0]), c.membership(image.last()), c.passCost(image.last())
	return &membership{
		prepare: func(m *Machine) intern.ID {
			indexes := set.get(m)
			for _, index := range m.elements(indexes, cost) {
				m.bind(image.cell, image.arity, index)
				part.prepare(m)
			}
			return indexes
		},
		has: func(m *Machine, indexes, v intern.ID) bool {
			return slices.ContainsFunc(m.elements(indexes, cost), func(index intern.ID) bool {
				m.bind(image.cell, image.arity, index)
				return part.contains(m, v)
			})
		},
	}
}

type elementTest = func(m *Machine, _, v intern.ID) bool

// combination covers the sets whose elements are those of their parts.
func (c *compiler) combination(n *node, parts []*membership) elementTest {
	switch n.op {
	case model.Union, model.Intersection:
		a, b := parts[0], parts[1]
		if !c.isLazy(n.args[1]) {
			// TLC asks the listed side first.
			a, b = b, a
		}
		if n.op == model.Union {
			return func(m *Machine, _, v intern.ID) bool { return a.contains(m, v) || b.contains(m, v) }
		}
		if c.isLazy(n.args[0]) && c.isLazy(n.args[1]) {
			// Both are asked, since their sizes decide which of them the interpreter asks first.
			return func(m *Machine, _, v intern.ID) bool {
				inA, inB := a.contains(m, v), b.contains(m, v)
				return inA && inB
			}
		}
		listed := c.value(n)
		return func(m *Machine, _, v intern.ID) bool { return m.Has(listed.get(m), v) }
	case model.BigUnion:
		return func(m *Machine, _, v intern.ID) bool {
			return slices.ContainsFunc(parts, func(part *membership) bool { return part.contains(m, v) })
		}
	case model.Difference:
		return func(m *Machine, _, v intern.ID) bool { return parts[0].contains(m, v) && !parts[1].contains(m, v) }
	case model.Filter:
		fits := c.predicate(n.args[1])
		return func(m *Machine, _, v intern.ID) bool {
			if !parts[0].contains(m, v) {
				return false
			}
			m.bind(n.cell, n.arity, v)
			return fits(m)
		}
	default:
		return nil
	}
}

func (c *compiler) construction(n *node, parts []*membership) elementTest {
	switch n.op {
	case model.Naturals, model.Integers:
		signed := n.op == model.Integers
		return func(m *Machine, _, v intern.ID) bool {
			if !m.IsInt(v) {
				return foreign(v)
			}
			return signed || m.Int(v) >= 0
		}
	case model.Strings:
		return func(_ *Machine, _, v intern.ID) bool { return v.IsString() || foreign(v) }
	case model.PowerSet:
		return func(m *Machine, _, v intern.ID) bool { return parts[0].containsAll(m, m.Elements(v)) }
	case model.Sequences:
		return func(m *Machine, _, v intern.ID) bool {
			if m.Shape(v) != intern.Tuple {
				return foreign(v)
			}
			return parts[0].containsAll(m, m.Items(v))
		}
	case model.FunctionSet:
		domain := c.value(n.args[0])
		return func(m *Machine, _, v intern.ID) bool {
			if !m.IsFunction(v) {
				return foreign(v)
			}
			return m.Equal(domain.get(m), m.Domain(v)) && parts[1].containsAll(m, m.Items(v))
		}
	default:
		return product(n.id, parts)
	}
}

// product covers sets of records, and of tuples if fields is None.
func product(fields intern.ID, factors []*membership) elementTest {
	return func(m *Machine, _, v intern.ID) bool {
		if !m.IsFunction(v) {
			return foreign(v)
		}
		values := m.Items(v)
		if len(values) == 0 {
			return false
		}
		first, last := m.Key(v, 0), m.Key(v, len(values)-1)
		if fields == intern.None && !m.IsInt(first) || fields != intern.None && (!first.IsString() || !last.IsString()) {
			return foreign(v)
		}
		if len(values) != len(factors) || fields == intern.None && m.Shape(v) != intern.Tuple {
			return false
		}
		m.tick(4 * len(values))
		for i, component := range values {
			if fields != intern.None && m.Key(v, i) != m.Items(fields)[i] || !factors[i].contains(m, component) {
				return false
			}
		}
		return true
	}
}
