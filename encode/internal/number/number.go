// Package number is integer arithmetic on terms: bits where the range is known, else an integer term.
package number

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// Int is an integer. A bounded one lies in Lo..Hi wherever it is used, and has bits enough for
// that range, so nothing wraps. Operands must fit in 33 bits, which keeps every range within 64.
type Int struct {
	Lo, Hi    int64
	bits      []term.Term // two's complement, least significant first
	unbounded term.Term   // False for a bounded Int
}

// Constant is the integer n.
func Constant(n int64) Int {
	digits := make([]term.Term, width(n, n))
	for i := range digits {
		digits[i] = term.Bool(n>>i&1 == 1)
	}
	return Int{Lo: n, Hi: n, bits: digits}
}

// FromBits reads bits, extended by zeros, as a two's complement number in lo..hi.
func FromBits(digits []term.Term, lo, hi int64) Int {
	if lo == hi {
		return Constant(lo)
	}
	fitted := make([]term.Term, width(lo, hi))
	copy(fitted, digits)
	if lo >= 0 || hi < 0 {
		fitted[len(fitted)-1] = term.Bool(hi < 0)
	}
	return Int{Lo: lo, Hi: hi, bits: fitted}
}

// Unbounded wraps an integer term.
func Unbounded(t term.Term) Int { return Int{unbounded: t} }

// IsBounded reports whether Lo, Hi and Bit apply.
func (x Int) IsBounded() bool { return x.unbounded == term.False }

// Bit is the i-th bit, with the sign repeated for ever.
func (x Int) Bit(i int) term.Term { return x.bits[min(i, len(x.bits)-1)] }

// Narrow is x where it lies in lo..hi.
func (x Int) Narrow(lo, hi int64) Int {
	if !x.IsBounded() || lo <= x.Lo && x.Hi <= hi {
		return x
	}
	lo = min(max(lo, x.Lo), hi)
	return FromBits(x.bits, lo, max(min(hi, x.Hi), lo))
}

// Under is the value of x in a valuation.
func (x Int) Under(valuation term.Valuation) int64 {
	if !x.IsBounded() {
		return valuation.Of(x.unbounded)
	}
	var n int64
	for i := range 64 {
		n |= valuation.Of(x.Bit(i)) << i
	}
	return n
}

func width(lo, hi int64) int {
	magnitude := func(n int64) int { return bits.Len64(uint64(max(n, ^n))) }
	return max(magnitude(lo), magnitude(hi)) + 1
}

// Calculator builds the terms of Ints in a graph.
type Calculator struct{ Graph *term.Graph }

// Term is x as an integer term.
func (c Calculator) Term(x Int) term.Term {
	g := c.Graph
	if !x.IsBounded() {
		return x.unbounded
	}
	sum := g.Number(0)
	for i, bit := range x.bits {
		weight := int64(1) << i
		if i == len(x.bits)-1 {
			weight = -weight
		}
		sum = g.Arithmetic(term.OpAdd, sum, g.If(bit, g.Number(weight), g.Number(0)))
	}
	return sum
}

// Bound is x in bits, where it lies in lo..hi.
func (c Calculator) Bound(x Int, lo, hi int64) Int {
	if x.IsBounded() {
		return x.Narrow(lo, hi)
	}
	g, digits := c.Graph, make([]term.Term, width(lo, hi))
	for i := range digits {
		shifted := g.Arithmetic(term.OpDivide, x.unbounded, g.Number(1<<i))
		digits[i] = g.Arithmetic(term.OpEqual, g.Arithmetic(term.OpModulo, shifted, g.Number(2)), g.Number(1))
	}
	return FromBits(digits, lo, hi)
}

// If is IF condition THEN x ELSE y.
func (c Calculator) If(condition term.Term, x, y Int) Int {
	switch {
	case condition == term.True:
		return x
	case condition == term.False:
		return y
	case !x.IsBounded() || !y.IsBounded():
		return Unbounded(c.Graph.If(condition, c.Term(x), c.Term(y)))
	}
	lo, hi := min(x.Lo, y.Lo), max(x.Hi, y.Hi)
	digits := make([]term.Term, width(lo, hi))
	for i := range digits {
		digits[i] = c.Graph.If(condition, x.Bit(i), y.Bit(i))
	}
	return FromBits(digits, lo, hi)
}

// OneOf is the value whose condition holds; exactly one must.
func (c Calculator) OneOf(conditions []term.Term, values []int64) Int {
	lo, hi := slices.Min(values), slices.Max(values)
	digits := make([]term.Term, width(lo, hi))
	for i := range digits {
		for k, n := range values {
			if n>>i&1 == 1 {
				digits[i] = c.Graph.Or(digits[i], conditions[k])
			}
		}
	}
	return FromBits(digits, lo, hi)
}

// Equal is x = y.
func (c Calculator) Equal(x, y Int) term.Term {
	if !x.IsBounded() || !y.IsBounded() {
		return c.Graph.Arithmetic(term.OpEqual, c.Term(x), c.Term(y))
	}
	if x.Hi < y.Lo || y.Hi < x.Lo {
		return term.False
	}
	equal := term.True
	for i := max(len(x.bits), len(y.bits)) - 1; i >= 0; i-- {
		equal = c.Graph.And(equal, c.Graph.Iff(x.Bit(i), y.Bit(i)))
	}
	return equal
}

// LessEqual is x <= y.
func (c Calculator) LessEqual(x, y Int) term.Term {
	g := c.Graph
	switch {
	case !x.IsBounded() || !y.IsBounded():
		return g.Arithmetic(term.OpLessEqual, c.Term(x), c.Term(y))
	case x.Hi <= y.Lo || x.Lo > y.Hi:
		return term.Bool(x.Hi <= y.Lo)
	}
	holds, sign := term.True, max(len(x.bits), len(y.bits))-1
	for i := range sign {
		holds = c.majority(x.Bit(i).Not(), y.Bit(i), holds)
	}
	return c.majority(x.Bit(sign), y.Bit(sign).Not(), holds)
}

// Between is lo <= x <= hi.
func (c Calculator) Between(x Int, lo, hi int64) term.Term {
	return c.Graph.And(c.LessEqual(Constant(lo), x), c.LessEqual(x, Constant(hi)))
}

func (c Calculator) majority(a, b, carry term.Term) term.Term {
	g := c.Graph
	return g.Or(g.And(a, b), g.And(carry, g.Or(a, b)))
}
