package number_test

import (
	"testing"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
)

// An operand is an Int with a way to give it any value of its range.
type operand struct {
	number.Int
	lo, hi int64
	assign func(n int64, assignment map[term.Term]int64)
}

func operands(g *term.Graph) []operand {
	all := []operand{}
	for _, n := range []int64{-3, 0, 1, 5} {
		all = append(all, operand{number.Constant(n), n, n, func(int64, map[term.Term]int64) {}})
	}
	for _, r := range [][2]int64{{0, 7}, {-8, 7}, {3, 9}, {-6, -2}} {
		digits := []term.Term{g.Var(), g.Var(), g.Var(), g.Var(), g.Var()}
		all = append(all, operand{number.FromBits(digits, r[0], r[1]), r[0], r[1], func(n int64, assignment map[term.Term]int64) {
			for i, digit := range digits {
				assignment[digit] = n >> i & 1
			}
		}})
	}
	free := g.IntVar()
	return append(all, operand{number.Unbounded(free), -4, 4, func(n int64, assignment map[term.Term]int64) { assignment[free] = n }})
}

func modulo(a, b int64) int64 { return (a%b + b) % b }

func TestEveryOperatorOverWholeRanges(t *testing.T) {
	g := term.NewGraph()
	c := number.Calculator{Graph: g}
	flag := func(holds term.Term) number.Int { return c.If(holds, number.Constant(1), number.Constant(0)) }
	operators := []struct {
		name     string
		symbolic func(x, y number.Int) number.Int
		concrete func(a, b int64) int64
		positive bool
	}{
		{"+", c.Add, func(a, b int64) int64 { return a + b }, false},
		{"-", c.Subtract, func(a, b int64) int64 { return a - b }, false},
		{"*", c.Multiply, func(a, b int64) int64 { return a * b }, false},
		{"=", func(x, y number.Int) number.Int { return flag(c.Equal(x, y)) }, func(a, b int64) int64 { return int64(term.Bool(a == b)) }, false},
		{"min", func(x, y number.Int) number.Int { return c.If(c.LessEqual(x, y), x, y) }, func(a, b int64) int64 { return min(a, b) }, false},
		{"bound", func(x, y number.Int) number.Int { return c.Bound(c.Add(x, y), -32, 31) }, func(a, b int64) int64 { return a + b }, false},
		{"div", func(x, y number.Int) number.Int { q, _ := c.Divide(x, y); return q }, func(a, b int64) int64 { return (a - modulo(a, b)) / b }, true},
		{"%", func(x, y number.Int) number.Int { _, r := c.Divide(x, y); return r }, modulo, true},
	}
	lefts, rights := operands(g), operands(g)
	for _, op := range operators {
		for _, x := range lefts {
			for _, y := range rights {
				if op.positive {
					y.lo = max(y.lo, 1)
				}
				checkAllValues(t, g, op.name, x, y, op.symbolic(x.Int, y.Int), op.concrete)
			}
		}
	}
}

func checkAllValues(t *testing.T, g *term.Graph, name string, x, y operand, result number.Int, concrete func(a, b int64) int64) {
	t.Helper()
	for a := x.lo; a <= x.hi; a++ {
		for b := y.lo; b <= y.hi; b++ {
			assignment := map[term.Term]int64{}
			x.assign(a, assignment)
			y.assign(b, assignment)
			got, want := result.Under(g.Valuation(assignment)), concrete(a, b)
			if got != want || result.IsBounded() && (want < result.Lo || want > result.Hi) {
				t.Fatalf("%d %s %d = %d in %d..%d, want %d", a, name, b, got, result.Lo, result.Hi, want)
			}
		}
	}
}

func TestCountIsTheNumberOfTrueConditions(t *testing.T) {
	g := term.NewGraph()
	conditions := []term.Term{g.Var(), g.Var(), g.Var(), g.Var(), g.Var()}
	count := number.Calculator{Graph: g}.Count(conditions)
	for pattern := range int64(1) << len(conditions) {
		assignment, want := map[term.Term]int64{}, int64(0)
		for i, condition := range conditions {
			assignment[condition] = pattern >> i & 1
			want += pattern >> i & 1
		}
		if got := count.Under(g.Valuation(assignment)); got != want {
			t.Errorf("pattern %05b counts %d, want %d", pattern, got, want)
		}
	}
}
