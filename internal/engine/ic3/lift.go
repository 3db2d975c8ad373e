package ic3

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// A lifter widens a state to a cube in which some terms keep their values, with the inputs fixed.
// A true gate needs both its operands, and a false one only the cheaper of its false operands.
type lifter struct {
	*unroll.Circuit
	variables []int32 // see System.VarsByNode
	nodes     []nodeValue
	round     uint32

	state point
	cube  cube
}

// A nodeValue is valid for the rounds that it names.
type nodeValue struct {
	evaluated, justified uint32
	cost                 uint16 // roughly the literals that justify it
	value                bool
}

func newLifter(circuit *unroll.Circuit) *lifter {
	return &lifter{Circuit: circuit, variables: circuit.System.VarsByNode(), nodes: make([]nodeValue, circuit.System.Graph.Len())}
}

func (l *lifter) ofState(state point, condition term.Term) cube {
	l.begin(state, nil, nil)
	l.justify(condition)
	return l.cube.with()
}

func (l *lifter) ofTrigger(state point, f firing) cube {
	l.begin(state, l.System.Actions[f.move.Action].Inputs, f.move.Inputs)
	l.justify(f.when)
	l.justify(l.System.Constraint)
	return l.cube.with()
}

// ofStep returns a cube from all of which the move leads into the cube after.
func (l *lifter) ofStep(state point, move system.Move, after cube) cube {
	action, effects := l.System.Actions[move.Action], l.Effects[move.Action]
	l.begin(state, action.Inputs, move.Inputs)
	values := make([]term.Term, 0, len(after)+2)
	for _, wanted := range after {
		at, written := slices.BinarySearchFunc(effects, wanted.variable(), func(e unroll.Effect, v int) int { return e.Var - v })
		if written {
			values = append(values, effects[at].Value)
		} else {
			l.justify(l.System.Vars[wanted.variable()].Now)
		}
	}
	for _, t := range append(values, action.Guard, l.System.Constraint) {
		l.justify(t)
	}
	return l.cube.with()
}

func (l *lifter) begin(state point, inputs []term.Term, values []int64) {
	l.round++
	l.state, l.cube = state, l.cube[:0]
	for i, input := range inputs {
		l.nodes[input.Index()] = nodeValue{evaluated: l.round, value: values[i] != 0}
	}
}

func (l *lifter) evaluate(t term.Term) (value bool, cost uint16) {
	const maxCost = 1 << 14
	node := &l.nodes[t.Index()]
	if node.evaluated != l.round {
		*node = nodeValue{evaluated: l.round}
		if variable := l.variables[t.Index()]; variable != 0 {
			node.value, node.cost = l.state[variable-1], 1
		} else if gate := l.System.Graph.Node(t); gate.Op == term.OpAnd {
			a, costA := l.evaluate(gate.A)
			b, costB := l.evaluate(gate.B)
			if node.value = a && b; node.value {
				node.cost = min(costA+costB, maxCost)
			} else {
				_, node.cost = l.evaluate(l.controlling(gate))
			}
		}
	}
	return node.value != t.Negated(), node.cost
}

// controlling is the cheaper false operand of a false gate.
func (l *lifter) controlling(gate term.Node) term.Term {
	a, costA := l.evaluate(gate.A)
	b, costB := l.evaluate(gate.B)
	if a || !b && costB < costA {
		return gate.B
	}
	return gate.A
}

func (l *lifter) justify(t term.Term) {
	l.evaluate(t)
	node := &l.nodes[t.Index()]
	if node.justified == l.round {
		return
	}
	node.justified, node.cost = l.round, 0
	switch gate, variable := l.System.Graph.Node(t), l.variables[t.Index()]; {
	case variable != 0:
		l.cube = append(l.cube, literalOf(int(variable-1), node.value))
	case gate.Op != term.OpAnd:
	case node.value:
		l.justify(gate.A)
		l.justify(gate.B)
	default:
		l.justify(l.controlling(gate))
	}
}
