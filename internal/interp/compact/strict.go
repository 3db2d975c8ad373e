package compact

import (
	"math"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// delegationCost is the work of having the interpreter apply one operator.
const delegationCost = 300

// strict compiles the operators that are functions of their operands' values.
func (c *compiler) strict(n *node) code {
	args := c.values(n.args)
	switch fields := n.id; n.op {
	case model.SetOf:
		return func(m *Machine) intern.ID { return m.PopSet(m.pushAll(args)) }
	case model.Tuple:
		return func(m *Machine) intern.ID { return m.Pop(intern.Tuple, intern.None, m.pushAll(args)) }
	case model.Record:
		return func(m *Machine) intern.ID { return m.PopFunction(fields, m.pushAll(args)) }
	default:
	}
	delegate := delegated(n.op, n.source)
	switch len(args) {
	case 1:
		if compiled := unary(n.op, args[0], delegate); compiled != nil {
			return compiled
		}
	case 2:
		if compiled := arithmetic(n.op, args[0], args[1]); compiled != nil {
			return compiled
		}
		if compiled := binary(n.op, args[0], args[1], delegate); compiled != nil {
			return compiled
		}
	}
	return func(m *Machine) intern.ID {
		var v intern.ID
		start := m.pushAll(args)
		if operands := m.Stack[start:]; n.op == model.SubSeq && !operands[0].IsString() {
			v = m.subSequence(m.Sequence(operands[0]), m.Int(operands[1]), m.Int(operands[2]))
		} else {
			v = delegate(m, operands...)
		}
		m.Stack = m.Stack[:start]
		return v
	}
}

type operator func(m *Machine, operands ...intern.ID) intern.ID

// delegated has the interpreter apply an operator that is rare, or that is applied to strings.
func delegated(op model.Op, source *model.Expr) operator {
	return func(m *Machine, operands ...intern.ID) intern.ID {
		if m.Work += delegationCost; m.combinations(op, operands) > intern.MaxLength {
			panic(intern.Abort{})
		}
		return m.imported(m.Interpreter.Operate(source, m.ExportAll(operands)))
	}
}

// combinations is the size of a set that the interpreter could walk through without listing it.
func (m *Machine) combinations(op model.Op, operands []intern.ID) float64 {
	size := func(i int) float64 { return float64(len(m.Elements(operands[i]))) }
	total := 1.0
	switch op {
	case model.PowerSet:
		total = math.Pow(2, size(0))
	case model.FunctionSet:
		total = math.Pow(size(1), size(0))
	case model.Product, model.RecordSet:
		for i := range operands {
			total *= size(i)
		}
	default:
	}
	return total
}

func unary(op model.Op, a operand, delegate operator) code {
	switch op {
	case model.Domain:
		return func(m *Machine) intern.ID { return m.Domain(a.get(m)) }
	case model.Negate:
		return func(m *Machine) intern.ID { return m.Fit(-m.Int(a.get(m))) }
	case model.Cardinality:
		return func(m *Machine) intern.ID { return intern.SmallInt(len(m.Elements(a.get(m)))) }
	case model.Len:
		return func(m *Machine) intern.ID {
			v := a.get(m)
			if v.IsString() {
				return delegate(m, v)
			}
			return intern.SmallInt(len(m.Sequence(v)))
		}
	case model.Head:
		return func(m *Machine) intern.ID {
			values := m.Sequence(a.get(m))
			if len(values) == 0 {
				panic(intern.Abort{})
			}
			return values[0]
		}
	case model.Tail:
		return func(m *Machine) intern.ID {
			v := a.get(m)
			if v.IsString() || len(m.Sequence(v)) == 0 {
				return delegate(m, v)
			}
			return m.subSequence(m.Items(v), 2, int64(len(m.Items(v))))
		}
	case model.BigUnion:
		return func(m *Machine) intern.ID {
			family, start := m.Elements(a.get(m)), len(m.Stack)
			for _, part := range family {
				m.push(start, m.elements(part, 10))
			}
			return m.PopSet(start)
		}
	default:
		return nil
	}
}

// push adds items to those on the stack from start on.
func (m *Machine) push(start int, items []intern.ID) {
	if len(m.Stack)-start+len(items) > intern.MaxLength {
		panic(intern.Abort{})
	}
	m.Stack = append(m.Stack, items...)
}

func (m *Machine) subSequence(values []intern.ID, from, to int64) intern.ID {
	if from > to {
		from, to = 1, 0
	} else if from < 1 || to > int64(len(values)) {
		panic(intern.Abort{})
	}
	id, items := m.Allocate(intern.Tuple, intern.None, int(to-from+1))
	copy(items, values[from-1:to])
	return id
}

func arithmetic(op model.Op, a, b operand) code {
	switch op {
	case model.Add:
		return func(m *Machine) intern.ID { return m.Fit(m.Int(a.get(m)) + m.Int(b.get(m))) }
	case model.Subtract:
		return func(m *Machine) intern.ID { return m.Fit(m.Int(a.get(m)) - m.Int(b.get(m))) }
	case model.Multiply:
		return func(m *Machine) intern.ID { return m.Fit(m.Int(a.get(m)) * m.Int(b.get(m))) }
	case model.Range:
		return func(m *Machine) intern.ID { return m.Interval(m.Int(a.get(m)), m.Int(b.get(m))) }
	case model.Divide, model.Modulo:
		return func(m *Machine) intern.ID {
			x, y := m.Int(a.get(m)), m.Int(b.get(m))
			if y == 0 || y < 0 && op == model.Modulo {
				panic(intern.Abort{})
			}
			quotient := x / y
			if x%y != 0 && (x < 0) != (y < 0) {
				quotient--
			}
			if op == model.Modulo {
				return m.Fit(x - quotient*y)
			}
			return m.Fit(quotient)
		}
	default:
		return nil
	}
}

func binary(op model.Op, a, b operand, delegate operator) code {
	switch op {
	case model.Union:
		return func(m *Machine) intern.ID { return m.Union(a.get(m), b.get(m)) }
	case model.Merge:
		return func(m *Machine) intern.ID { return m.Merge(a.get(m), b.get(m)) }
	case model.Singleton:
		return func(m *Machine) intern.ID {
			key, v := m.Keep(a.get(m)), b.get(m)
			domain, keys := m.Allocate(intern.Set, intern.None, 1)
			keys[0], m.Stack = key, append(m.Stack, v)
			return m.PopFunction(domain, len(m.Stack)-1)
		}
	case model.Append:
		return func(m *Machine) intern.ID {
			front, last := m.Sequence(a.get(m)), b.get(m)
			id, items := m.Allocate(intern.Tuple, intern.None, len(front)+1)
			items[copy(items, front)] = last
			return id
		}
	case model.Concat:
		return func(m *Machine) intern.ID {
			left, right, start := a.get(m), b.get(m), len(m.Stack)
			if left.IsString() {
				return delegate(m, left, right)
			}
			m.push(start, m.Sequence(left))
			m.push(start, m.Sequence(right))
			return m.Pop(intern.Tuple, intern.None, start)
		}
	default:
		return nil
	}
}
