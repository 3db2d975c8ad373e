package number

import "github.com/fathom/fathom/internal/circuit/term"

// Add is x + y.
func (c Calculator) Add(x, y Int) Int {
	if !x.IsBounded() || !y.IsBounded() {
		return c.onTerms(term.OpAdd, x, y)
	}
	lo, hi := x.Lo+y.Lo, x.Hi+y.Hi
	return FromBits(c.sum(width(lo, hi), x.Bit, y.Bit, term.False), lo, hi)
}

// Subtract is x - y.
func (c Calculator) Subtract(x, y Int) Int {
	if !x.IsBounded() || !y.IsBounded() {
		return c.Add(x, c.Multiply(Constant(-1), y))
	}
	lo, hi := x.Lo-y.Hi, x.Hi-y.Lo
	inverted := func(i int) term.Term { return y.Bit(i).Not() }
	return FromBits(c.sum(width(lo, hi), x.Bit, inverted, term.True), lo, hi)
}

// Multiply is x * y.
func (c Calculator) Multiply(x, y Int) Int {
	if !x.IsBounded() || !y.IsBounded() {
		return c.onTerms(term.OpMultiply, x, y)
	}
	if x.Lo == x.Hi {
		x, y = y, x
	}
	lo, hi := min(x.Lo*y.Lo, x.Lo*y.Hi, x.Hi*y.Lo, x.Hi*y.Hi), max(x.Lo*y.Lo, x.Lo*y.Hi, x.Hi*y.Lo, x.Hi*y.Hi)
	product := make([]term.Term, width(lo, hi))
	for shift := range product {
		sofar := product
		row := func(i int) term.Term {
			if i < shift {
				return term.False
			}
			return c.Graph.And(y.Bit(shift), x.Bit(i-shift))
		}
		product = c.sum(len(sofar), func(i int) term.Term { return sofar[i] }, row, term.False)
	}
	return FromBits(product, lo, hi)
}

// Divide returns x \div y, rounded down, and x % y. They mean something only where y is positive.
func (c Calculator) Divide(x, y Int) (quotient, remainder Int) {
	y = c.If(c.LessEqual(y, Constant(0)), Constant(1), y)
	if !x.IsBounded() || !y.IsBounded() {
		return c.onTerms(term.OpDivide, x, y), c.onTerms(term.OpModulo, x, y)
	}
	y = y.Narrow(1, max(y.Hi, 1))
	// For a negative x, divide -1 - x, whose bits are those of x inverted, and invert the quotient.
	negative := x.Bit(len(x.bits))
	digits := make([]term.Term, len(x.bits))
	digits[len(digits)-1], remainder = negative, Constant(0)
	for i := len(digits) - 2; i >= 0; i-- {
		shifted := append([]term.Term{c.Graph.Xor(x.Bit(i), negative)}, remainder.bits...)
		remainder = FromBits(shifted, 0, 2*remainder.Hi+1)
		fits := c.LessEqual(y, remainder)
		remainder = c.If(fits, c.Subtract(remainder, y), remainder).Narrow(0, y.Hi-1)
		digits[i] = c.Graph.Xor(fits, negative)
	}
	if negative != term.False {
		mirrored := c.Subtract(c.Subtract(y, Constant(1)), remainder)
		remainder = c.If(negative, mirrored, remainder).Narrow(0, y.Hi-1)
	}
	lo, hi := min(floorDivide(x.Lo, y.Lo), floorDivide(x.Lo, y.Hi)), max(floorDivide(x.Hi, y.Lo), floorDivide(x.Hi, y.Hi))
	return FromBits(digits, lo, hi), remainder
}

// Count is the number of conditions that hold.
func (c Calculator) Count(conditions []term.Term) Int {
	switch len(conditions) {
	case 0:
		return Constant(0)
	case 1:
		return c.If(conditions[0], Constant(1), Constant(0))
	}
	half := len(conditions) / 2
	return c.Add(c.Count(conditions[:half]), c.Count(conditions[half:]))
}

func floorDivide(a, b int64) int64 { return (a - (a%b+b)%b) / b }

func (c Calculator) onTerms(op term.Op, x, y Int) Int {
	return Unbounded(c.Graph.Arithmetic(op, c.Term(x), c.Term(y)))
}

func (c Calculator) sum(width int, x, y func(int) term.Term, carry term.Term) []term.Term {
	digits := make([]term.Term, width)
	for i := range digits {
		a, b := x(i), y(i)
		digits[i], carry = c.Graph.Xor(c.Graph.Xor(a, b), carry), c.majority(a, b, carry)
	}
	return digits
}
