package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// maxSteps is the greatest number of steps from one state that are not left to the interpreter.
const maxSteps = 1 << 16

// emitStep is the last continuation of an action of Next.
func emitStep(action *model.Action) test {
	return func(m *Machine) bool {
		if m.unassigned > 0 || len(m.actions) >= maxSteps {
			panic(intern.Abort{})
		}
		if m.repeats(action) {
			return false
		}
		m.actions, m.targets = append(m.actions, action), append(m.targets, m.next...)
		return m.onlyOne
	}
}

// repeats reports whether one of the last few steps is evidently the current one.
func (m *Machine) repeats(action *model.Action) bool {
	const recent = 3
	for i := len(m.actions) - 1; i >= max(m.firstStep, len(m.actions)-recent) && m.actions[i] == action; i-- {
		if slices.Equal(m.targets[i*len(m.next):][:len(m.next)], m.next) {
			return true
		}
	}
	return false
}

// actionBit stands for the name of an action in a set of them. Beyond 64 names some share one.
func (c *compiler) actionBit(name string) uint64 {
	if c.actionBits[name] == 0 {
		c.actionBits[name] = 1 << (len(c.actionBits) & 63)
	}
	return c.actionBits[name]
}

// actionsIn has the bits of the actions below a part of Next, and all bits anywhere else.
func (c *compiler) actionsIn(n *node) (bits uint64) {
	switch {
	case n.op == opAction:
		return c.actionBit(n.action.Name)
	case !n.split || n.op == opAbort:
		return ^uint64(0)
	case n.op != model.Or:
		return c.actionsIn(n.last())
	}
	for _, arg := range n.args {
		bits |= c.actionsIn(arg)
	}
	return bits
}

// action compiles n so that it calls then for each way to satisfy it. Guards are tested as how says
// while a variable is unassigned.
func (c *compiler) action(n *node, how thoroughness, then test) test {
	if n.level < model.ActionLevel || n.op == model.Forall && n.guarded {
		return c.guard(n, how, then)
	}
	switch n.op {
	case opAction:
		return c.action(n.args[0], how, emitStep(n.action))
	case model.And:
		for _, arg := range slices.Backward(n.args) {
			then = c.action(arg, how, then)
		}
		return then
	case model.Or, model.Exists:
		return c.choice(n, how, then)
	case model.Forall:
		return c.forEach(n, how, then)
	case model.If:
		return either(c.predicate(n.args[0]), c.action(n.args[1], how, then), c.action(n.args[2], how, then))
	case model.Let, opBind, opBindSet:
		return scoped(c, n, c.action(n.last(), how, then))
	case model.Unchanged:
		return c.keep(n.args[0], n.args[1], then)
	case opMark:
		return func(m *Machine) bool {
			m.marks++
			return then(m)
		}
	case opCall:
		return func(*Machine) bool { panic(intern.Abort{}) }
	default:
		if n.variable >= 0 && n.op != model.Var {
			return c.assignment(n, then)
		}
		return c.guard(n, shortCircuit, then)
	}
}

func (c *compiler) guard(n *node, how thoroughness, then test) test {
	holds := c.predicate(n)
	if how == exhaustive && c.branches(n) {
		holds = either(func(m *Machine) bool { return m.unassigned > 0 }, c.test(n, how), holds)
	}
	return func(m *Machine) bool { return holds(m) && then(m) }
}

// choice compiles the operators that branch. Once every variable has a value TLC only tests them.
func (c *compiler) choice(n *node, how thoroughness, then test) test {
	var branches test
	if n.op == model.Or {
		branches = c.alternatives(n, how, then)
	} else {
		branches = c.unlessDisabled(n, c.instances(n, how, then))
	}
	if n.split {
		return branches
	}
	holds := c.predicate(n)
	return func(m *Machine) bool {
		if m.unassigned == 0 {
			return holds(m) && then(m)
		}
		return branches(m)
	}
}

func (c *compiler) alternatives(n *node, how thoroughness, then test) test {
	branches, actions := make([]test, len(n.args)), make([]uint64, len(n.args))
	for i, arg := range n.args {
		branches[i], actions[i] = c.action(arg, how, then), c.actionsIn(arg)
	}
	return func(m *Machine) bool {
		unwanted := m.unwanted
		for i, branch := range branches {
			if unwanted != 0 && actions[i]&^unwanted == 0 {
				// A branch that is left out must not be cached as disabled.
				m.marks++
			} else if branch(m) {
				return true
			}
		}
		return false
	}
}

func (c *compiler) instances(n *node, how thoroughness, then test) test {
	set, body, cell, arity := c.value(n.args[0]), c.action(n.args[1], how, then), n.cell, n.arity
	if d, bit := c.handlerFor(n); d != nil {
		return func(m *Machine) bool {
			messages := m.Elements(set.get(m))
			s := d.classify(m, messages)
			if m.tick(4); s.accepting&bit == 0 {
				return false
			}
			for i, message := range messages {
				m.cells[cell] = message
				if s.masks[i]&bit != 0 && body(m) {
					return true
				}
			}
			return false
		}
	}
	return func(m *Machine) bool {
		stop := false
		for _, element := range m.elements(set.get(m), 12) {
			m.bind(cell, arity, element)
			if stop = body(m) || stop; stop && !n.guarded {
				break
			}
		}
		return stop
	}
}

// forEach reads \A as the conjunction of its instances. They share their cells, so each restores its own.
func (c *compiler) forEach(n *node, how thoroughness, then test) test {
	set, cells, domain, done := c.value(n.args[0]), n.function.cells, c.newCell(intern.None), c.newCell(intern.None)
	var body test
	next := func(m *Machine) bool {
		whole, position := m.cells[domain], m.cells[done]
		elements := m.Items(whole)
		saved := m.save(cells)
		var stop bool
		if int(position) == len(elements) {
			stop = then(m)
		} else {
			m.bind(n.cell, n.arity, elements[position])
			m.cells[done]++
			stop = body(m)
		}
		m.restore(cells, saved)
		m.cells[domain], m.cells[done] = whole, position
		return stop
	}
	body = c.action(n.args[1], how, next)
	return func(m *Machine) bool {
		whole := set.get(m)
		if len(m.elements(whole, len(cells))) > maxCalls {
			panic(intern.Abort{})
		}
		m.cells[domain], m.cells[done] = whole, 0
		return next(m)
	}
}

func (m *Machine) assign(index int, v intern.ID, then test) bool {
	m.next[index] = v
	m.unassigned--
	stop := then(m)
	m.next[index] = intern.None
	m.unassigned++
	return stop
}

// assignment compiles `x' = e`, `x' \in S` and `x' \subseteq S`, which are tests if x' has a value.
func (c *compiler) assignment(n *node, then test) test {
	right, index := n.args[1], n.variable
	if n.op == model.Subseteq {
		right = newNode(model.PowerSet, right)
		right.source = &model.Expr{Op: model.PowerSet, Span: n.source.Span}
	}
	v := c.value(right)
	holds := c.formula(n, shortCircuit)
	if n.op == model.Equal {
		return func(m *Machine) bool {
			if m.next[index] != intern.None {
				return holds(m) && then(m)
			}
			return m.assign(index, v.get(m), then)
		}
	}
	return func(m *Machine) bool {
		if m.next[index] != intern.None {
			return holds(m) && then(m)
		}
		return slices.ContainsFunc(m.elements(v.get(m), 4), func(element intern.ID) bool { return m.assign(index, element, then) })
	}
}

// keep compiles UNCHANGED in action position, given its operand before and after the step.
func (c *compiler) keep(before, after *node, then test) test {
	if indexes, ok := c.variablesOf(before, nil); ok {
		return keepVariables(indexes, then)
	}
	if before, after = before.unwrapped(), after.unwrapped(); before.op != model.Tuple || after.op != model.Tuple {
		return conjunction([]test{c.equality(before, after), then})
	}
	for i, arg := range slices.Backward(before.args) {
		then = c.keep(arg, after.args[i], then)
	}
	return then
}

func keepVariables(indexes []int, then test) test {
	const maskSize = 64
	if len(indexes) > maskSize {
		indexes, then = indexes[:maskSize], keepVariables(indexes[maskSize:], then)
	}
	return func(m *Machine) bool {
		now, next, unassigned := m.now, m.next, m.unassigned
		var tested uint64
		same := true
		for k, i := range indexes {
			if next[i] == intern.None {
				next[i] = now[i]
				continue
			}
			tested, m.unassigned = tested|1<<k, m.unassigned+1
			same = same && m.Equal(now[i], next[i])
		}
		m.unassigned -= len(indexes)
		stop := same && then(m)
		for k, i := range indexes {
			if tested>>k&1 == 0 {
				next[i] = intern.None
			}
		}
		m.unassigned = unassigned
		return stop
	}
}

func (c *compiler) enabled(n *node) test {
	defer func(outer bool) { c.dispatching = outer }(c.dispatching)
	c.dispatching = false
	action := inLoop(c, func(a *node) test { return c.action(a, shortCircuit, func(*Machine) bool { return true }) }, n.args[0])
	return func(m *Machine) bool {
		start, unassigned := len(m.Stack), m.unassigned
		m.Stack, m.unassigned = append(m.Stack, m.next...), len(m.next)
		clear(m.next)
		m.tick(50)
		holds := action(m)
		copy(m.next, m.Stack[start:])
		m.Stack, m.unassigned = m.Stack[:start], unassigned
		return holds
	}
}
