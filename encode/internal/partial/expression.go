package partial

import (
	"fmt"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

func (v *Evaluator) value(e *model.Expr, s scope) *sym.Value {
	switch {
	case e.Op == model.Literal:
		return v.literal(e)
	case e.Closed && e.Level == model.ConstantLevel && len(s.now.mapped) == 0:
		return v.constant(e, s)
	}
	return v.compute(e, s)
}

func (v *Evaluator) compute(e *model.Expr, s scope) *sym.Value {
	v.At = e.Span
	v.Watch()
	if slot, ok := s.now.slot(e); ok {
		return v.variable(slot, s)
	}
	switch e.Op {
	case model.Ref:
		return v.reference(e, s)
	case model.Call:
		if op, ok := bagOperator(e); ok {
			return v.onBags(op, e, s)
		}
		return v.call(e.Def, nil, e.Args, s)
	case model.Let:
		return v.value(e.Args[0], s.withDefinitions(e.Defs))
	case model.Prime:
		return v.primed(e.Args[0], s)
	case model.If, model.Case:
		return v.conditional(e, s)
	case model.Choose:
		return v.choose(e, s)
	case model.Filter:
		return v.filter(e, s)
	case model.Image:
		return v.Collect(v.written(e, s))
	case model.BigUnion:
		return v.bigUnion(e, s)
	case model.Fold:
		return v.fold(e, s)
	case model.Function:
		return v.function(e, s)
	case model.Apply, model.Domain:
		return v.onFunction(e, s)
	case model.Except:
		return v.except(e, s)
	case model.Record:
		return v.Record(v.fieldNames(e), v.AllStored(v.values(e.Args, s)))
	case model.RecordSet:
		return v.FieldSet(v.fieldNames(e), v.values(e.Args, s))
	case model.Print:
		return v.print(e, s)
	case model.Native:
		return v.native(e, s)
	case model.Unavailable:
		v.Refuse(term.True, fmt.Sprintf("%s has side effects or no fixed value, and is never run", e.Value))
		return v.Undefined()
	default:
		if e.Op.IsStrict() {
			return v.strict(e, s)
		}
		return v.Bool(v.connective(e, s))
	}
}

func (v *Evaluator) strict(e *model.Expr, s scope) *sym.Value {
	args := v.values(e.Args, s)
	v.At = e.Span
	return v.Apply(e.Op, args)
}

func (v *Evaluator) values(exprs []*model.Expr, s scope) []*sym.Value {
	values := make([]*sym.Value, len(exprs))
	for i, e := range exprs {
		values[i] = v.value(e, s)
	}
	return values
}

func (v *Evaluator) fieldNames(e *model.Expr) []*sym.Value {
	names := make([]*sym.Value, e.Fields.Len())
	for i, name := range e.Fields.Elements() {
		names[i] = v.Of(name)
	}
	return names
}

func (v *Evaluator) variable(slot int, s scope) *sym.Value {
	v.uses, v.reads = v.uses|usesNow, v.reads|readOf(slot)
	if assigned := s.now.Values[slot]; assigned != nil {
		return assigned
	}
	v.uses |= usesUnassigned
	v.Fail(term.True)
	return v.Undefined()
}

func (v *Evaluator) primed(e *model.Expr, s scope) (result *sym.Value) {
	inner := v.tracking(func() { result = v.value(e, scope{s.env, s.next, v.blank}) })
	if v.uses |= inner &^ usesNow; inner&usesNow != 0 {
		v.uses |= usesNext
	}
	return result
}

func (v *Evaluator) truth(e *model.Expr, s scope) term.Term {
	if (e.Op == model.And || e.Op == model.Or) && (!e.Closed || e.Level > model.ConstantLevel) {
		return v.connective(e, s)
	}
	return v.Truth(v.value(e, s))
}

// both is first /\ second, where the second is evaluated only if the first holds.
func (v *Evaluator) both(first term.Term, second func() term.Term) term.Term {
	v.Under(first, func() { first = v.Graph.And(first, second()) })
	return first
}

func (v *Evaluator) unchanged(e *model.Expr, s scope) term.Term {
	return v.Equal(v.value(e, s), v.primed(e, s))
}

func (v *Evaluator) connective(e *model.Expr, s scope) term.Term {
	switch e.Op {
	case model.And, model.Or:
		// A disjunction is false while all of its operands are.
		undecided := term.True
		for _, arg := range e.Args {
			undecided = v.both(undecided, func() term.Term { return negatedIf(e.Op == model.Or, v.truth(arg, s)) })
		}
		return negatedIf(e.Op == model.Or, undecided)
	case model.Implies:
		return v.both(v.truth(e.Args[0], s), func() term.Term { return v.truth(e.Args[1], s).Not() }).Not()
	case model.Forall, model.Exists:
		return v.quantifier(e, s)
	case model.Unchanged:
		return v.unchanged(e.Args[0], s)
	case model.BoxAction:
		return v.both(v.truth(e.Args[0], s).Not(), func() term.Term { return v.unchanged(e.Args[1], s).Not() }).Not()
	case model.AngleAction:
		return v.both(v.truth(e.Args[0], s), func() term.Term { return v.unchanged(e.Args[1], s).Not() })
	case model.Enabled:
		return v.enabled(e, s)
	case model.Assert:
		v.Fail(v.truth(e.Args[0], s).Not())
	case model.Compose:
		return v.composes(e, s)
	case model.Always, model.Eventually, model.LeadsTo, model.WeakFair, model.StrongFair, model.OtherTemporal:
		// A temporal formula has no value in a state.
		v.Fail(term.True)
	default:
		v.Refuse(term.True, "this operator cannot be encoded")
	}
	return term.True
}

func negatedIf(negate bool, t term.Term) term.Term {
	if negate {
		return t.Not()
	}
	return t
}

// arms visits each arm of an IF or a CASE that can be taken, under the condition that it is.
// It is an error for none to be.
func (v *Evaluator) arms(e *model.Expr, s scope, visit func(when term.Term, arm *model.Expr)) {
	untaken, args := term.True, e.Args
	for ; len(args) >= 2 && untaken != term.False; args = args[2:] {
		guard := term.False
		v.Under(untaken, func() { guard = v.truth(args[0], s) })
		taken := v.Graph.And(untaken, guard)
		v.Under(taken, func() { visit(taken, args[1]) })
		untaken = v.Graph.And(untaken, guard.Not())
	}
	if len(args) == 0 {
		v.Fail(untaken)
		return
	}
	v.Under(untaken, func() { visit(untaken, args[0]) })
}

func (v *Evaluator) conditional(e *model.Expr, s scope) *sym.Value {
	var choices []sym.Choice
	v.arms(e, s, func(when term.Term, arm *model.Expr) {
		choices = append(choices, sym.Choice{When: when, Value: v.value(arm, s)})
	})
	return v.Select(choices)
}
