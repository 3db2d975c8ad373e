package partial

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// print has the faults of its message, and prints nothing.
func (v *Evaluator) print(e *model.Expr, s scope) *sym.Value {
	return append(v.values(e.Args, s), v.Bool(term.True))[1]
}

// fails is AssertError: the error of its operand is its value.
func (v *Evaluator) fails(e *model.Expr, s scope) *sym.Value {
	faults := v.Capture(func() { v.Force(v.value(e, s)) })
	v.Raise(sym.Faults{Escape: faults.Escape, Order: faults.Order})
	return v.Bool(faults.Error)
}

// native lets the interpreter apply an operator that has no symbolic form.
func (v *Evaluator) native(e *model.Expr, s scope) *sym.Value {
	if e.Text() == "AssertError" {
		return v.fails(e.Args[1], s)
	}
	args := v.AllStored(v.values(e.Args, s))
	if v.At = e.Span; slices.ContainsFunc(args, (*sym.Value).IsUndefined) {
		return v.Undefined()
	}
	application := model.Expr{Op: model.Native, Span: e.Span, Value: e.Value}
	for _, arg := range args {
		if arg.Const == nil {
			v.Refuse(term.True, e.Text()+" can be encoded only on constant operands")
			return v.Undefined()
		}
		application.Args = append(application.Args, model.Constant(arg.Const, e.Span))
	}
	result, err := v.interpreter.Value(&application, nil, nil)
	switch fault, _ := errors.AsType[*source.Diagnostic](err); {
	case err == nil:
		return v.Of(result)
	case fault == nil:
		panic(abort{err})
	case fault.Class == source.Evaluation:
		v.Fail(term.True)
	default:
		v.Refuse(term.True, e.Text()+" has no fixed value, and cannot be encoded here")
	}
	return v.Undefined()
}

// composition is A \cdot B: B goes on from each state that A leads to.
func (a actor) composition(e *model.Expr, env *binding, from Branch) Outcome {
	if a.now == nil || len(from.State.mapped) > 0 {
		a.Refuse(term.True, `\cdot cannot be encoded under an instance's ENABLED`)
		return Outcome{}
	}
	first := a.run(e.Args[0], env, Branch{term.True, a.blank, from.used})
	return a.then(first, func(middle Branch) Outcome {
		second := a
		second.now = middle.State
		return second.run(e.Args[1], env, Branch{term.True, from.State, middle.used})
	})
}

// composes is A \cdot B as a test of a step.
func (v *Evaluator) composes(e *model.Expr, s scope) term.Term {
	if v.reads = readsAll; slices.Contains(s.next.Values, nil) {
		v.uses |= usesNext | usesUnassigned
		v.Fail(term.True)
		return term.True
	}
	v.uses |= usesNext
	return v.succeeds(e, e, s, s.next)
}
