package partial

import (
	"math"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A fold sorts at most this many members whose values are not known.
const maxToSort = 12

// fold is FoldSet(op, base, set).
func (v *Evaluator) fold(e *model.Expr, s scope) *sym.Value {
	op, sofar := e.Args[0].Def, v.value(e.Args[1], s)
	members := v.ordered(e.Args[2], s)
	v.guardFold(e, s, members)
	inOrder := true
	switch v.At = e.Span; {
	case members.IsOrdered() || len(members) == 1:
	case v.commutes(op, s):
		members, inOrder = v.Distinct(members), false
	case len(members) <= maxToSort:
		members = v.Sorted(members)
	default:
		members = v.Distinct(members)
		v.Refuse(v.several(members), "the members of this set have too many possible values to put them in order")
	}
	largest := sofar.Magnitude()
	for _, member := range members {
		v.Under(member.When, func() {
			inner := s.with(op.Params[0], member.Key).with(op.Params[1], sofar)
			sofar = v.If(member.When, v.value(op.Body, inner), sofar)
		})
		largest = max(largest, sofar.Magnitude())
	}
	// Each addend is at most twice the largest sum, so below this bound no order of them overflows.
	mayOverflow := 2*largest*int64(len(members)+1) > math.MaxInt32
	if mayOverflow && v.watches(e) {
		v.Raise(sym.Faults{Order: v.several(members)})
	}
	if v.At = e.Span; mayOverflow && !inOrder {
		v.Refuse(v.several(members), "whether this sum overflows depends on the order of the members, which have too many possible values to sort")
	}
	return sofar
}

// several is the condition that two rows are present.
func (v *Evaluator) several(members sym.Table) term.Term {
	one, two := term.False, term.False
	for _, member := range members {
		one, two = v.Graph.Or(one, member.When), v.Graph.Or(two, v.Graph.And(one, member.When))
	}
	return two
}

// commutes reports whether the text of a fold's operator shows that the order of the members does
// not matter: all that it does with the result so far is to add to it, in one way, what does not depend on it.
func (v *Evaluator) commutes(op *model.Def, s scope) bool {
	sum := accumulation{Evaluator: v, sofar: &sym.Value{}}
	return sum.through(op, s)
}

type accumulation struct {
	*Evaluator
	// sofar is bound to the names of the result so far, and is never evaluated.
	sofar *sym.Value
	// by is the operator that adds, or Call for the sum of bags.
	by model.Op
}

func (a *accumulation) through(op *model.Def, s scope) bool {
	return a.adds(op.Body, s.with(op.Params[0], a.Undefined()).with(op.Params[1], a.sofar))
}

// adds reports whether e is the result so far, with anything added that does not depend on it.
func (a *accumulation) adds(e *model.Expr, s scope) bool {
	switch {
	case e.Op == model.Ref && s.lookup(e.Local).value != nil:
		return s.lookup(e.Local).value == a.sofar
	case e.Op == model.If:
		return !a.reads(e.Args[0], s.env) && a.adds(e.Args[1], s) && a.adds(e.Args[2], s)
	case e.Op == model.Fold:
		return a.adds(e.Args[1], s) && !a.reads(e.Args[2], s.env) && !a.reads(e.Args[0], s.env) && a.through(e.Args[0].Def, s)
	case e.Op == model.Add || e.Op == model.Union || isBagSum(e):
		if a.by != 0 && a.by != e.Op {
			return false
		}
		a.by = e.Op
		left, right := e.Args[0], e.Args[1]
		if a.reads(right, s.env) {
			left, right = right, left
		}
		return !a.reads(right, s.env) && a.adds(left, s)
	}
	x, ok := a.expand(e, s)
	return ok && !x.isRecursive() && a.adds(x.expr, x.scope)
}

// reads reports whether e may depend on the result so far.
func (a *accumulation) reads(e *model.Expr, env *binding) bool {
	if e.Closed {
		return false
	}
	for b := env; e.Op == model.Ref && b != nil; b = b.outer {
		if b.local != e.Local {
			continue
		}
		recursive := b.def != nil && b.def.Recursive || b.expr != nil && b.expr.Op == model.Function && b.expr.Local != nil
		if b.value == a.sofar || b.value == nil && (recursive || a.reads(b.expr, b.env)) {
			return true
		}
		break
	}
	return slices.ContainsFunc(e.Children(), func(child *model.Expr) bool { return a.reads(child, env) })
}

// bagOperator is Add for the (+) of the bundled Bags module, and Subtract for its (-).
func bagOperator(e *model.Expr) (model.Op, bool) {
	if e.Op != model.Call || len(e.Args) != 2 || e.Def.Span.Path() != "<bundled>/Bags.tla" {
		return 0, false
	}
	if e.Def.Span.Text() == "(+)" {
		return model.Add, true
	}
	return model.Subtract, e.Def.Span.Text() == "(-)"
}

func isBagSum(e *model.Expr) bool {
	op, ok := bagOperator(e)
	return ok && op == model.Add
}

// onBags applies such an operator without going through each member, where it can.
func (v *Evaluator) onBags(op model.Op, e *model.Expr, s scope) *sym.Value {
	// TLC computes these in Java, and so evaluates both operands even where the definition would not.
	if result, ok := v.Bags(op, v.value(e.Args[0], s), v.value(e.Args[1], s)); ok {
		return result
	}
	return v.call(e.Def, nil, e.Args, s)
}
