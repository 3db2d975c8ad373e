package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

type (
	code func(m *Machine) intern.ID
	// A test is a predicate, or an action. An action returns true to end the enumeration.
	test func(m *Machine) bool
)

// An operand is the value in a cell or, while that holds None, the result of some code.
type operand struct {
	cell int
	code code
}

func (o *operand) get(m *Machine) intern.ID {
	if v := m.cells[o.cell]; v != intern.None {
		return v
	}
	return o.code(m)
}

// A compiler turns nodes into closures, which all machines share.
type compiler struct {
	translator
	caching bool
	paths   map[pathStep]*path
	memos   int
	// dispatching says that the current node is part of Next, and not of an ENABLED.
	dispatching bool
	dispatchers map[poolKey]*dispatcher
	actionBits  map[string]uint64
	dispatches  int
	// enclosing points to the keys of the memo around the current node, unless a loop lies between.
	enclosing *[]*path
}

func abort(*Machine) intern.ID { panic(intern.Abort{}) }

func (c *compiler) value(n *node) operand {
	if n.value == nil {
		o := c.newOperand(n)
		n.value = &o
	}
	return *n.value
}

func (c *compiler) values(nodes []*node) []operand {
	operands := make([]operand, len(nodes))
	for i, n := range nodes {
		operands[i] = c.value(n)
	}
	return operands
}

// inLoop compiles what can be evaluated several times for one lookup of the enclosing memo.
func inLoop[T any](c *compiler, compile func(*node) T, n *node) T {
	outer := c.enclosing
	c.enclosing = nil
	defer func() { c.enclosing = outer }()
	return compile(n)
}

func (c *compiler) newOperand(n *node) operand {
	switch cell := n.cell; {
	case n.op == model.Literal, n.op == model.Var, n.op == opLocal, n.op == opAbort:
		return operand{cell, abort}
	case n.op == opConstant:
		source := n.source
		return operand{cell, func(m *Machine) intern.ID {
			m.cells[cell] = m.imported(m.Interpreter.Value(source, nil, nil))
			return m.cells[cell]
		}}
	case n.op == opThunk && n.binding.isCached():
		body := c.value(n.args[0])
		return operand{cell, func(m *Machine) intern.ID {
			v := body.get(m)
			m.cells[cell], m.pinned = v, m.Top
			return v
		}}
	case n.op == opThunk:
		return c.value(n.args[0])
	case isFormula(n.op):
		holds := c.predicate(n)
		return operand{0, func(m *Machine) intern.ID { return intern.Bool(holds(m)) }}
	}
	return operand{0, c.cached(c.factsOf(n), func() code { return c.uncached(n) })}
}

func (c *compiler) uncached(n *node) code {
	switch n.op {
	case model.Let, opBind, opBindSet:
		body := c.value(n.last())
		return scoped(c, n, body.get)
	case model.If:
		condition, chosen, otherwise := c.predicate(n.args[0]), c.value(n.args[1]), c.value(n.args[2])
		return func(m *Machine) intern.ID {
			if condition(m) {
				return chosen.get(m)
			}
			return otherwise.get(m)
		}
	case model.Apply:
		return c.apply(n)
	case model.Except:
		return c.update(n)
	case model.Choose:
		return c.choose(n)
	case model.Filter:
		return c.filter(n)
	case model.Image:
		return c.image(n)
	case model.Function:
		return c.tabulate(n)
	case model.Fold:
		return c.fold(n)
	case opCall:
		return c.functionCall(n, shortCircuit)
	case model.Intersection, model.Difference:
		return c.restrict(n)
	default:
		return c.strict(n)
	}
}

// scoped runs the body of a Let, an opBind or an opBindSet.
func scoped[R any, F ~func(*Machine) R](c *compiler, n *node, body F) F {
	if n.op != model.Let {
		bound, cell, isSet := c.value(n.args[0]), n.cell, n.op == opBindSet
		return func(m *Machine) R {
			if m.cells[cell] = bound.get(m); isSet {
				m.Elements(m.cells[cell])
			}
			return body(m)
		}
	}
	cells := make([]int, len(n.bindings))
	for i, b := range n.bindings {
		cells[i] = b.cell
	}
	return func(m *Machine) R {
		for _, cell := range cells {
			m.cells[cell] = intern.None
		}
		return body(m)
	}
}

func defined(v intern.ID) intern.ID {
	if v == intern.None {
		panic(intern.Abort{})
	}
	return v
}

func (c *compiler) apply(n *node) code {
	f, key := c.value(n.args[0]), c.value(n.args[1])
	if name := n.args[1].id; n.args[1].op == model.Literal && name.IsString() {
		position := c.newCell(intern.None)
		return func(m *Machine) intern.ID { return defined(m.Field(f.get(m), name, &m.cells[position])) }
	}
	return func(m *Machine) intern.ID { return defined(m.Lookup(f.get(m), key.get(m))) }
}

func (c *compiler) update(n *node) code {
	var f operand
	if inner := n.args[0]; inner.op == model.Except {
		// The steps of one EXCEPT are not cached, as that would keep each of them in the table.
		f.code = c.update(inner)
	} else {
		f = c.value(inner)
	}
	keys, replacement, old := c.values(n.args[1:len(n.args)-1]), c.value(n.last()), n.cell
	var change func(m *Machine, f intern.ID, path []intern.ID) intern.ID
	change = func(m *Machine, f intern.ID, path []intern.ID) intern.ID {
		if len(path) == 0 {
			m.cells[old] = f
			return replacement.get(m)
		}
		i := m.Index(f, path[0])
		if i >= 0 {
			return m.With(f, i, change(m, m.Items(f)[i], path[1:]))
		}
		if len(m.Values(f)) > 0 && m.Shape(f) == intern.Tuple {
			m.Int(path[0])
		}
		return f
	}
	return func(m *Machine) intern.ID {
		before := f.get(m)
		start := m.pushAll(keys)
		after := change(m, before, m.Stack[start:])
		m.Stack = m.Stack[:start]
		return after
	}
}

// pushAll puts values on the stack, and returns where they start.
func (m *Machine) pushAll(operands []operand) int {
	start := len(m.Stack)
	for i := range operands {
		v := operands[i].get(m)
		m.Stack = append(m.Stack, v)
	}
	return start
}

// maxCalls is the deepest recursion that is not left to the interpreter.
const maxCalls = 2000

func (c *compiler) functionCall(n *node, how thoroughness) code {
	if how == exhaustive && slices.ContainsFunc(n.args, c.branches) {
		return abort
	}
	args, call := c.values(n.args), c.caller(n.function, how)
	return func(m *Machine) intern.ID { return call(m, m.pushAll(args)) }
}

// caller compiles a call with the arguments that are on the stack from start on.
func (c *compiler) caller(f *function, how thoroughness) func(m *Machine, start int) intern.ID {
	if f.domain != nil {
		how = shortCircuit
	}
	if f.codes[how] == nil {
		f.codes[how] = new(code)
		*f.codes[how] = inLoop(c, func(*node) code { return c.functionBody(f, how) }, nil)
	}
	body := f.codes[how]
	return func(m *Machine, start int) intern.ID {
		if m.calls++; m.calls > maxCalls {
			panic(intern.Abort{})
		}
		m.tick(len(f.cells))
		saved := m.save(f.cells)
		for i, param := range f.params {
			m.cells[param] = m.Stack[start+i]
		}
		v := (*body)(m)
		m.restore(f.cells, saved)
		m.Stack = m.Stack[:start]
		m.calls--
		return v
	}
}

func (c *compiler) functionBody(f *function, how thoroughness) code {
	compile := func() code {
		if how == exhaustive {
			holds := c.test(f.body, how)
			return func(m *Machine) intern.ID { return intern.Bool(holds(m)) }
		}
		body := c.value(f.body)
		return body.get
	}
	facts := c.functionFacts(f)
	if f.domain == nil {
		return c.cached(facts, compile)
	}
	var body code
	if keys := c.keysOf(facts.inputs); f.recursive && len(facts.open) == 0 && len(keys) <= maxKeys {
		body = c.memoise(facts, keys, true, compile)
	} else if f.recursive {
		return abort
	} else {
		body = compile()
	}
	domain := c.membership(f.domain)
	return func(m *Machine) intern.ID {
		key := m.cells[f.params[0]]
		if !domain.contains(m, key) {
			panic(intern.Abort{})
		}
		m.bind(f.params[0], f.arity, key)
		return body(m)
	}
}

// save puts the contents of some cells on the stack, and returns where they start.
func (m *Machine) save(cells []int) int {
	start := len(m.Stack)
	for _, cell := range cells {
		m.Stack = append(m.Stack, m.cells[cell])
	}
	return start
}

func (m *Machine) restore(cells []int, start int) {
	for i, cell := range cells {
		m.cells[cell] = m.Stack[start+i]
	}
	m.Stack = m.Stack[:start]
}
