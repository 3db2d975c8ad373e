package solver

import (
	"errors"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver/internal/cnf"
	"github.com/fathom/fathom/solver/internal/z3"
)

// integers holds the integer terms that have been handed to Z3.
type integers struct {
	z3        *z3.Solver
	defined   map[term.Term]z3.Integer
	variables []term.Term
	values    []int64 // of the variables, in the last model
}

func newIntegers(backend *z3.Solver) *integers {
	return &integers{z3: backend, defined: map[term.Term]z3.Integer{}}
}

func (n *integers) readModel() error {
	n.values = n.values[:0]
	for _, variable := range n.variables {
		value, fits := n.z3.Value(n.defined[variable])
		if !fits {
			return errors.New("its model has an integer of more than 64 bits")
		}
		n.values = append(n.values, value)
	}
	return nil
}

func (t *translation) comparison(n term.Node) cnf.Literal {
	holds := t.fresh()
	if t.integers == nil {
		t.fault = errors.New("it was made for a graph without integers")
		return holds
	}
	t.integers.z3.Compare(holds, n.Op, t.integer(n.A), t.integer(n.B))
	return holds
}

func (t *translation) integer(x term.Term) z3.Integer {
	result, ok := t.integers.defined[x]
	if ok {
		return result
	}
	switch n, backend := t.graph.Node(x), t.integers.z3; n.Op {
	case term.OpIntVar:
		result = backend.Variable()
		t.integers.variables = append(t.integers.variables, x)
	case term.OpNumber:
		result = backend.Number(n.Number())
	case term.OpSelect:
		result = backend.Select(t.literal(n.C), t.integer(n.A), t.integer(n.B))
	default:
		result = backend.Arithmetic(n.Op, t.integer(n.A), t.integer(n.B))
	}
	t.integers.defined[x] = result
	return result
}
