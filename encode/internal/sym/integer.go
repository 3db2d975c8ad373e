package sym

import (
	"math"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	// Two lists of atoms are combined pair by pair while there are at most this many pairs.
	fewPairs = 300
	// Up to this many uncertain members are counted into atoms, and more into bits.
	fewToCount = 24
)

// Integer is the Value of n.
func (b *Builder) Integer(n number.Int) *Value {
	if n.IsBounded() && n.Lo == n.Hi {
		return b.Of(value.Int(n.Lo))
	}
	return b.fresh(Parts{IntWhen: term.True, Int: n})
}

func integerAtoms(atoms []Choice) []Choice {
	for len(atoms) > 0 && atoms[0].Value.Const.Kind() != value.KindInt {
		atoms = atoms[1:]
	}
	for len(atoms) > 0 && atoms[len(atoms)-1].Value.Const.Kind() != value.KindInt {
		atoms = atoms[:len(atoms)-1]
	}
	return atoms
}

func knownInteger(v *Value) int64 {
	n, _ := v.Const.(value.Int)
	return int64(n)
}

// IsInteger is the condition that v is an integer.
func (b *Builder) IsInteger(v *Value) term.Term {
	if v.isOnly(value.KindInt) {
		return term.Bool(!v.IsUndefined())
	}
	return b.Graph.Or(v.IntWhen, b.anyOf(integerAtoms(v.Atoms)))
}

// AsInteger is v, where it is an integer.
func (b *Builder) AsInteger(v *Value) number.Int {
	if v.IntWhen != term.False {
		return v.Int
	}
	return b.oneOf(integerAtoms(v.Atoms))
}

func (b *Builder) oneOf(integers []Choice) number.Int {
	if len(integers) == 0 {
		return number.Constant(0)
	}
	conditions, values := make([]term.Term, len(integers)), make([]int64, len(integers))
	for i, atom := range integers {
		conditions[i], values[i] = atom.When, knownInteger(atom.Value)
	}
	return b.Numbers.OneOf(conditions, values)
}

// integer is v, which it is an error not to be an integer.
func (b *Builder) integer(v *Value) *Value {
	if v.isOnly(value.KindInt) {
		return v
	}
	b.Fail(b.IsInteger(v).Not())
	return b.Make(Parts{Atoms: append([]Choice(nil), integerAtoms(v.Atoms)...), IntWhen: v.IntWhen, Int: v.Int})
}

func fewEnough(x, y *Value) bool {
	return x.IntWhen == term.False && y.IntWhen == term.False &&
		(len(x.Atoms)*len(y.Atoms) <= fewPairs || x.Const != nil || y.Const != nil)
}

// LessEqual is x <= y, where both are integers.
func (b *Builder) LessEqual(x, y *Value) term.Term {
	if !fewEnough(x, y) {
		return b.Numbers.LessEqual(b.AsInteger(x), b.AsInteger(y))
	}
	xs, ys := integerAtoms(x.Atoms), integerAtoms(y.Atoms)
	if len(xs) == 0 || len(ys) == 0 || knownInteger(xs[len(xs)-1].Value) <= knownInteger(ys[0].Value) {
		return term.True
	}
	g, holds, atMost := b.Graph, term.False, term.False
	for _, bound := range ys {
		for ; len(xs) > 0 && knownInteger(xs[0].Value) <= knownInteger(bound.Value); xs = xs[1:] {
			atMost = g.Or(atMost, xs[0].When)
		}
		holds = g.Or(holds, g.And(bound.When, g.Or(atMost, term.Bool(len(xs) == 0))))
	}
	return holds
}

func (b *Builder) compare(op model.Op, x, y *Value) term.Term {
	x, y = b.integer(x), b.integer(y)
	switch op {
	case model.Less:
		return b.LessEqual(y, x).Not()
	case model.Greater:
		return b.LessEqual(x, y).Not()
	case model.GreaterEqual:
		return b.LessEqual(y, x)
	default:
		return b.LessEqual(x, y)
	}
}

func (b *Builder) arithmetic(op model.Op, x, y *Value) *Value {
	if x, y = b.integer(x), b.integer(y); x.IsUndefined() || y.IsUndefined() {
		return b.undefined
	}
	switch zero := value.Int(0); {
	// A count to which nothing is added keeps its identity, so that it is not written.
	case y.Const == zero && (op == model.Add || op == model.Subtract):
		return x
	case x.Const == zero && op == model.Add:
		return y
	case fewEnough(x, y):
		return b.byCases(op, []*Value{x, y})
	}
	p, q, numbers := b.AsInteger(x), b.AsInteger(y), b.Numbers
	switch op {
	case model.Add:
		return b.checked(numbers.Add(p, q))
	case model.Subtract:
		return b.checked(numbers.Subtract(p, q))
	case model.Multiply:
		return b.checked(numbers.Multiply(p, q))
	case model.Divide:
		return b.divide(p, q)
	case model.Modulo:
		b.Fail(numbers.LessEqual(q, number.Constant(0)))
		_, remainder := numbers.Divide(p, q)
		return b.Integer(remainder)
	default:
		return b.power(x, y)
	}
}

func (b *Builder) divide(p, q number.Int) *Value {
	numbers, zero := b.Numbers, number.Constant(0)
	b.Fail(numbers.Equal(q, zero))
	if negative := numbers.LessEqual(zero, q).Not(); negative != term.False {
		p, q = numbers.If(negative, numbers.Subtract(zero, p), p), numbers.If(negative, numbers.Subtract(zero, q), q)
	}
	quotient, _ := numbers.Divide(p, q)
	return b.checked(quotient)
}

// power multiplies out a known small exponent, and otherwise goes by cases.
func (b *Builder) power(base, exponent *Value) *Value {
	n := knownInteger(exponent)
	if n < 1 || n > 8 {
		return b.byCases(model.Power, []*Value{base, exponent})
	}
	product := base
	for range n - 1 {
		product = b.arithmetic(model.Multiply, product, base)
	}
	return product
}

// checked raises TLC's overflow error. Integer terms stand for true integers, and have none.
func (b *Builder) checked(n number.Int) *Value {
	if n.IsBounded() {
		b.Fail(b.Numbers.Between(n, math.MinInt32, math.MaxInt32).Not())
	}
	return b.computed(b.Integer(n.Narrow(math.MinInt32, math.MaxInt32)))
}

// count is the number of different members.
func (b *Builder) count(members Table) *Value {
	var uncertain []term.Term
	certain := 0
	for _, member := range b.Distinct(members) {
		if member.When == term.True {
			certain++
		} else {
			uncertain = append(uncertain, member.When)
		}
	}
	if len(uncertain) > fewToCount {
		return b.Integer(b.Numbers.Add(number.Constant(int64(certain)), b.Numbers.Count(uncertain)))
	}
	atLeast := make([]term.Term, len(uncertain))
	for seen, when := range uncertain {
		for k := seen; k > 0; k-- {
			atLeast[k] = b.Graph.Or(atLeast[k], b.Graph.And(atLeast[k-1], when))
		}
		atLeast[0] = b.Graph.Or(atLeast[0], when)
	}
	return b.fromThresholds(certain, atLeast)
}

// fromThresholds is base plus the number of conditions that hold, where each implies those before it.
func (b *Builder) fromThresholds(base int, atLeast []term.Term) *Value {
	atoms, reached := make([]Choice, 0, len(atLeast)+1), term.True
	for k, more := range atLeast {
		atoms, reached = append(atoms, Choice{b.Graph.And(reached, more.Not()), b.Number(base + k)}), more
	}
	return b.Make(Parts{Atoms: append(atoms, Choice{reached, b.Number(base + len(atLeast))})})
}

// Magnitude bounds the absolute value of v where it is an integer of 32 bits.
func (v *Value) Magnitude() (most int64) {
	if v.IntWhen != term.False && v.Int.IsBounded() {
		return max(-v.Int.Lo, v.Int.Hi)
	}
	for _, atom := range integerAtoms(v.Atoms) {
		most = max(most, knownInteger(atom.Value), -knownInteger(atom.Value))
	}
	return most
}
