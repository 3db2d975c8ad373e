package term

import "math"

// IntVar returns a new free integer.
func (g *Graph) IntVar() Term { return g.add(Node{Op: OpIntVar}, test{}) }

// Number is the integer constant n.
func (g *Graph) Number(n int64) Term {
	return g.intern(Node{Op: OpNumber, A: Term(uint64(n) >> 32), B: Term(n)})
}

// Arithmetic applies one of OpAdd, OpMultiply, OpDivide, OpModulo, OpLessEqual and OpEqual.
func (g *Graph) Arithmetic(op Op, a, b Term) Term {
	compares := op == OpLessEqual || op == OpEqual
	if compares && a == b {
		return True
	}
	x, y := g.Node(a), g.Node(b)
	if !x.isSmallNumber() || !y.isSmallNumber() {
		return g.intern(Node{Op: op, A: a, B: b})
	}
	folded := compute(op, x.Number(), y.Number())
	if compares {
		return Bool(folded != 0)
	}
	return g.Number(folded)
}

// isSmallNumber picks the constants that fold without overflow.
func (n Node) isSmallNumber() bool {
	return n.Op == OpNumber && n.Number() >= math.MinInt32 && n.Number() <= math.MaxInt32
}

func compute(op Op, a, b int64) int64 {
	switch op {
	case OpAdd:
		return a + b
	case OpMultiply:
		return a * b
	case OpLessEqual:
		return int64(Bool(a <= b))
	case OpEqual:
		return int64(Bool(a == b))
	}
	remainder := (a%b + b) % b
	if op == OpModulo {
		return remainder
	}
	return (a - remainder) / b
}

func (g *Graph) intern(n Node) Term {
	t, ok := g.others[n]
	if !ok {
		t = g.add(n, test{})
		g.others[n] = t
	}
	return t
}
