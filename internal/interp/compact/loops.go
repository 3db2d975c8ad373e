package compact

import (
	"math/bits"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// bind starts one pass through a loop.
func (m *Machine) bind(cell, arity int, v intern.ID) {
	if m.cells[cell] = v; arity > 0 && len(m.Sequence(v)) != arity {
		panic(intern.Abort{})
	}
}

// elements lists the set of a loop, and accounts for the passes through it.
func (m *Machine) elements(set intern.ID, direct int) []intern.ID {
	elements := m.Elements(set)
	m.tick(len(elements) * direct)
	return elements
}

// passCost is the work of one pass through a loop that is not counted as it is done.
func (c *compiler) passCost(body *node) int { return 2 + c.factsOf(body).direct }

// release frees the temporary values since top, but for those that thunks hold.
func (m *Machine) release(top intern.ID) { m.Top = max(top, m.pinned) }

func (c *compiler) quantifier(n *node, how thoroughness) test {
	set, body := c.value(n.args[0]), inLoop(c, func(body *node) test { return c.test(body, how) }, n.args[1])
	cell, arity, cost, decisive := n.cell, n.arity, c.passCost(n.args[1]), n.op == model.Exists
	triesAll := n.guarded || how == exhaustive && decisive
	return func(m *Machine) bool {
		found := false
		elements := m.elements(set.get(m), cost)
		top := m.Top
		for _, element := range elements {
			m.bind(cell, arity, element)
			found = body(m) == decisive || found
			if m.release(top); found && !triesAll {
				break
			}
		}
		return found == decisive
	}
}

// selector compiles a loop that puts the elements that fit on the stack. It returns the set, and where they start.
func (c *compiler) selector(n *node, onlyFirst bool) func(m *Machine) (intern.ID, int) {
	set, fits, cell, arity, cost := c.value(n.args[0]), inLoop(c, c.predicate, n.args[1]), n.cell, n.arity, c.passCost(n.args[1])
	return func(m *Machine) (intern.ID, int) {
		whole := set.get(m)
		start, top := len(m.Stack), m.Top
		for _, element := range m.elements(whole, cost) {
			m.bind(cell, arity, element)
			holds := fits(m)
			if m.release(top); holds {
				if m.Stack = append(m.Stack, element); onlyFirst {
					break
				}
			}
		}
		return whole, start
	}
}

func (c *compiler) filter(n *node) code {
	selected := c.selector(n, false)
	return func(m *Machine) intern.ID { return m.PopSubset(selected(m)) }
}

func (c *compiler) choose(n *node) code {
	selected, guards, source := c.selector(n, !n.guarded), c.guards, n.source
	return func(m *Machine) intern.ID {
		_, start := selected(m)
		fitting := m.Stack[start:]
		if len(fitting) == 0 {
			panic(intern.Abort{})
		}
		for _, other := range fitting[1:] {
			if m.Work += delegationCost / 4; guards.Rivals(source, m.Export(fitting[0]), m.Export(other)) {
				panic(intern.Abort{})
			}
		}
		m.Stack = m.Stack[:start]
		return fitting[0]
	}
}

func (c *compiler) image(n *node) code {
	set, body, cell, arity, cost := c.value(n.args[0]), inLoop(c, c.value, n.args[1]), n.cell, n.arity, c.passCost(n.args[1])
	return func(m *Machine) intern.ID {
		start := len(m.Stack)
		for _, element := range m.elements(set.get(m), cost) {
			m.bind(cell, arity, element)
			v := body.get(m)
			m.Stack = append(m.Stack, v)
		}
		return m.PopSet(start)
	}
}

func (c *compiler) tabulate(n *node) code {
	f := n.function
	set, cell, arity, cost := c.value(f.domain), f.params[0], f.arity, c.passCost(f.body)
	var body operand
	if f.recursive {
		call := c.caller(f, shortCircuit)
		body.code = func(m *Machine) intern.ID {
			m.Stack = append(m.Stack, m.cells[cell])
			return call(m, len(m.Stack)-1)
		}
	} else {
		body = inLoop(c, c.value, f.body)
	}
	return func(m *Machine) intern.ID {
		domain, start := set.get(m), len(m.Stack)
		for _, key := range m.elements(domain, cost) {
			m.bind(cell, arity, key)
			v := body.get(m)
			m.Stack = append(m.Stack, v)
		}
		return m.PopFunction(domain, start)
	}
}

func (c *compiler) fold(n *node) code {
	set, base, body, cell, cost := c.value(n.args[0]), c.value(n.args[1]), inLoop(c, c.value, n.args[2]), n.cell, c.passCost(n.args[2])
	combine := func(m *Machine, element, sofar intern.ID) intern.ID {
		m.cells[cell], m.cells[cell+1] = element, sofar
		return body.get(m)
	}
	if n.guarded {
		return func(m *Machine) intern.ID {
			return m.foldInEveryOrder(base.get(m), m.elements(set.get(m), cost), combine)
		}
	}
	return func(m *Machine) intern.ID {
		sofar := base.get(m)
		for _, element := range m.elements(set.get(m), cost) {
			sofar = combine(m, element, sofar)
		}
		return sofar
	}
}

// foldInEveryOrder folds each subset with each of its elements last, and aborts unless the results agree.
func (m *Machine) foldInEveryOrder(base intern.ID, elements []intern.ID, combine func(m *Machine, element, sofar intern.ID) intern.ID) intern.ID {
	var folded [1 << eval.MaxGuardedFold]intern.ID
	if len(elements) > eval.MaxGuardedFold {
		panic(intern.Abort{})
	}
	folded[0] = base
	for subset := uint(1); subset < 1<<len(elements); subset++ {
		for rest := subset; rest != 0; rest &= rest - 1 {
			last := bits.TrailingZeros(rest)
			v := m.Keep(combine(m, elements[last], folded[subset&^(1<<last)]))
			if rest != subset && v != folded[subset] {
				panic(intern.Abort{})
			}
			folded[subset] = v
		}
	}
	return folded[1<<len(elements)-1]
}

// restrict compiles an intersection or a difference.
func (c *compiler) restrict(n *node) code {
	a, b, inside := n.args[0], n.args[1], n.op == model.Intersection
	if inside && c.isLazy(a) && !c.isLazy(b) {
		a, b = b, a
	}
	set, other := c.value(a), c.membership(b)
	return func(m *Machine) intern.ID {
		whole := set.get(m)
		prepared, start := other.prepare(m), len(m.Stack)
		for _, element := range m.elements(whole, 4) {
			if other.has(m, prepared, element) == inside {
				m.Stack = append(m.Stack, element)
			}
		}
		return m.PopSubset(whole, start)
	}
}
