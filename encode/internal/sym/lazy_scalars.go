package sym

import (
	"math"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// requireKind raises the error for a value that is neither of the kind nor an untyped model value.
func (b *Builder) requireKind(x *Value, kind value.Kind, where term.Term) {
	x.eachClass(func(c class, when term.Term) {
		if c != classOfKind(kind) {
			b.Fail(b.Graph.And(where, when))
		}
	})
}

// interval is lo..hi, of two integers.
type interval struct{ lo, hi *Value }

func (r interval) has(b *Builder, x *Value) term.Term {
	b.requireKind(x, value.KindInt, b.LessEqual(r.lo, r.hi))
	return b.Graph.All(b.IsInteger(x), b.LessEqual(r.lo, x), b.LessEqual(x, r.hi))
}

// hull is the widest that the interval can be.
func (r interval) hull(b *Builder) (lo, hi int64, bounded bool) {
	from, to := b.AsInteger(r.lo), b.AsInteger(r.hi)
	return from.Lo, to.Hi, from.IsBounded() && to.IsBounded()
}

func (r interval) size(b *Builder) float64 {
	lo, hi, bounded := r.hull(b)
	if !bounded {
		return math.Inf(1)
	}
	return float64(max(0, hi-lo+1))
}

func (r interval) list(b *Builder) Table {
	var members Table
	for n, hi, _ := r.hull(b); n <= hi; n++ {
		member := b.Of(value.Int(n))
		members = append(members, Entry{When: r.has(b, member), Key: member})
	}
	return members
}

func (r interval) pick(b *Builder, inputs Inputs) Choice {
	lo, hi, bounded := r.hull(b)
	var member *Value
	switch {
	case !bounded:
		member = b.Integer(number.Unbounded(inputs.Integer()))
	case hi-lo < fewToPickFrom:
		return b.pickListed(r.list(b), inputs)
	default:
		member = b.Integer(b.Numbers.Add(number.Constant(lo), b.pickBelow(hi-lo+1, inputs)))
	}
	return Choice{r.has(b, member), member}
}

// integers is Int, or Nat.
type integers struct{ natural bool }

func (r integers) has(b *Builder, x *Value) term.Term {
	b.requireKind(x, value.KindInt, term.True)
	if r.natural {
		return b.Graph.And(b.IsInteger(x), b.LessEqual(b.Number(0), x))
	}
	return b.IsInteger(x)
}

func (integers) size(*Builder) float64 { return math.Inf(1) }

func (integers) list(*Builder) Table { return nil }

func (r integers) pick(b *Builder, inputs Inputs) Choice {
	n := number.Unbounded(inputs.Integer())
	if r.natural {
		zero := number.Constant(0)
		n = b.Numbers.If(b.Numbers.LessEqual(zero, n), n, zero)
	}
	return Choice{term.True, b.Integer(n)}
}

// texts is STRING.
type texts struct{}

func (texts) has(b *Builder, x *Value) term.Term {
	b.requireKind(x, value.KindString, term.True)
	if x.isOnly(value.KindString) {
		return term.True
	}
	some := term.False
	for _, atom := range x.Atoms {
		if atom.Value.Const.Kind() == value.KindString {
			some = b.Graph.Or(some, atom.When)
		}
	}
	return some
}

func (texts) size(*Builder) float64 { return math.Inf(1) }

func (texts) list(*Builder) Table { return nil }

func (texts) pick(b *Builder, _ Inputs) Choice {
	b.Refuse(term.True, "an arbitrary member of STRING cannot be encoded; list the strings that can occur")
	return Choice{term.False, b.undefined}
}
