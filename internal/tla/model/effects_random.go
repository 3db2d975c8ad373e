package model

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// AnyResult returns an action with the same steps, if a random operator may give any of its results.
// It writes `x' = RandomElement(S)` as `x' \in S`, and takes a member of RandomSubset(k, S) from S
// itself. Other actions stay as they are.
func (e *Expr) AnyResult() *Expr {
	changed := *e
	switch {
	case e.Op == Equal && e.Args[1].draws("RandomElement"):
		// Like RandomElement, the CASE has no value for an empty set.
		set, span := e.Args[1].Args[0], e.Args[1].Span
		inhabited := Build(Not, span, Build(Equal, span, set, Constant(value.NewSet(), span)))
		changed.Op, changed.Args = In, []*Expr{e.Args[0], Build(Case, span, inhabited, set)}
	case e.Op == In && e.Args[1].draws("RandomSubset"):
		changed.Args = []*Expr{e.Args[0], e.Args[1].population()}
	case e.Op == Exists && len(e.Bounds) == 1 && e.Bounds[0].Set != nil && e.Bounds[0].Set.draws("RandomSubset"):
		changed.Bounds = slices.Clone(e.Bounds)
		changed.Bounds[0].Set = e.Bounds[0].Set.population()
	default:
		return e
	}
	changed.Effects = 0
	for _, child := range changed.Children() {
		changed.Effects |= child.Effects
	}
	return &changed
}

// DrawsOnlyInParts reports whether e is a junction, an \E, a LET or a call that binds no name to a random value.
func (e *Expr) DrawsOnlyInParts() bool {
	bound := e.Children()
	switch e.Op {
	case And, Or:
		return true
	case Exists, Let:
		bound = bound[:len(bound)-1]
	case Call:
	default:
		return false
	}
	return !slices.ContainsFunc(bound, func(part *Expr) bool { return part.Effects&Random != 0 })
}

// draws reports whether e applies a random operator to operands that have no effects.
func (e *Expr) draws(operator string) bool {
	return e.Op == Native && e.Text() == operator && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Effects != 0 })
}

// population is the union of the results of a RandomSubset.
func (e *Expr) population() *Expr {
	size, zero := e.Args[0], Constant(value.Int(0), e.Span)
	return Build(Case, e.Span, Build(Greater, e.Span, size, zero), e.Args[1], Build(Equal, e.Span, size, zero), Constant(value.NewSet(), e.Span))
}
