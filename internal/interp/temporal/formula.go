package temporal

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// formula expands e down to its largest parts that have no temporal operator.
func (d *decomposer) formula(e *model.Expr) (*model.Formula, error) {
	defer d.leave()
	if err := d.enter(e); err != nil {
		return nil, err
	}
	// What is built here has no text of its own, so it must not end up as an atom.
	build := func(op model.Op, args ...*model.Expr) *model.Expr {
		return &model.Expr{Op: op, Level: model.TemporalLevel, Closed: true, Span: e.Span, Args: args}
	}
	switch {
	case e.Level == model.ConstantLevel:
		return d.constant(e)
	case e.Level < model.TemporalLevel:
		return d.atom(e, d.text(e)), nil
	case isAlias(e):
		return d.formula(d.unfold(e))
	}
	switch args := e.Args; e.Op {
	case model.And, model.Or, model.Forall, model.Exists:
		return d.list(e)
	case model.Not:
		operand, err := d.formula(args[0])
		if err != nil {
			return nil, err
		}
		return negation(operand), nil
	case model.Always:
		return d.unary(ltl.Always, e)
	case model.Eventually:
		return d.unary(ltl.Eventually, e)
	case model.WeakFair:
		return d.fairness(ltl.WeakFair, e), nil
	case model.StrongFair:
		return d.fairness(ltl.StrongFair, e), nil
	case model.Implies:
		return d.formula(build(model.Or, build(model.Not, args[0]), args[1]))
	case model.Equivalent:
		return d.formula(build(model.If, args[0], args[1], build(model.Not, args[1])))
	case model.If:
		return d.formula(build(model.Or, build(model.And, args[0], args[1]), build(model.And, build(model.Not, args[0]), args[2])))
	case model.LeadsTo:
		return d.leadsTo(e)
	}
	return nil, fault(source.Unsupported, e.Span, "this form of temporal formula cannot be checked",
		"Build it from [], <>, ~>, WF, SF, the Boolean operators, IF, and \\A or \\E over constant sets.")
}

func (d *decomposer) node(connective ltl.Connective, e *model.Expr, args ...*model.Formula) *model.Formula {
	return &model.Formula{Connective: connective, Args: args, Text: d.text(e)}
}

// atom tests the subscript of <<A>>_v or [A]_v before A, as TLC does in a temporal formula. So A is
// not evaluated on a stuttering step, on which it may have no value.
func (d *decomposer) atom(e *model.Expr, text string) *model.Formula {
	if step := d.action(e); step.Op == model.AngleAction || step.Op == model.BoxAction {
		stutters := model.Build(model.Unchanged, e.Span, step.Args[1])
		if e = model.Build(model.Or, e.Span, stutters, step.Args[0]); step.Op == model.AngleAction {
			e = model.Build(model.And, e.Span, model.Build(model.Not, e.Span, stutters), step.Args[0])
		}
	}
	return &model.Formula{Atom: e, Text: text}
}

// constant folds a formula that reads no variable, so that what it guards is never evaluated.
func (d *decomposer) constant(e *model.Expr) (*model.Formula, error) {
	holds, err := d.interpreter.Holds(e, nil, nil)
	if holds {
		return d.node(ltl.And, e), err
	}
	return d.node(ltl.Or, e), err
}

func (d *decomposer) unary(connective ltl.Connective, e *model.Expr) (*model.Formula, error) {
	operand, err := d.formula(e.Args[0])
	if err != nil {
		return nil, err
	}
	return d.node(connective, e, operand), nil
}

func negation(f *model.Formula) *model.Formula {
	negated := &model.Formula{Connective: ltl.Not, Text: "~(" + f.Text + ")"}
	switch {
	case f.Connective == ltl.And && len(f.Args) == 0:
		negated.Connective = ltl.Or
	case f.Connective == ltl.Or && len(f.Args) == 0:
		negated.Connective = ltl.And
	default:
		negated.Args = []*model.Formula{f}
	}
	return negated
}

func (d *decomposer) fairness(connective ltl.Connective, e *model.Expr) *model.Formula {
	taken := model.Build(model.AngleAction, e.Span, e.Args...)
	text := fmt.Sprintf("<<%s>>_%s", d.text(e.Args[0]), d.text(e.Args[1]))
	enabled := model.Build(model.Enabled, e.Span, taken)
	enabled.Mapped = e.Mapped
	return d.node(connective, e, d.atom(enabled, "ENABLED "+text), d.atom(taken, text))
}

func (d *decomposer) leadsTo(e *model.Expr) (*model.Formula, error) {
	cause, err := d.formula(e.Args[0])
	if err != nil {
		return nil, err
	}
	effect, err := d.formula(e.Args[1])
	if err != nil {
		return nil, err
	}
	eventually := d.node(ltl.Eventually, e.Args[1], effect)
	eventually.Text = "<>(" + eventually.Text + ")"
	return d.node(ltl.Always, e, d.node(ltl.Or, e, negation(cause), eventually)), nil
}

// list expands a conjunction, a disjunction or a quantifier. It stops at a constant that decides it.
func (d *decomposer) list(e *model.Expr) (*model.Formula, error) {
	connective, dual := ltl.And, ltl.Or
	if e.Op == model.Or || e.Op == model.Exists {
		connective, dual = dual, connective
	}
	items := e.Args
	if len(e.Bounds) > 0 {
		var err error
		if items, err = d.instances(e); err != nil {
			return nil, err
		}
	}
	var args []*model.Formula
	for _, item := range items {
		formula, err := d.formula(item)
		if err != nil {
			return nil, err
		}
		if formula.Connective == dual && len(formula.Args) == 0 {
			return formula, nil
		}
		args = append(args, operands(connective, formula)...)
	}
	return d.junction(connective, e, args), nil
}

func (d *decomposer) junction(connective ltl.Connective, e *model.Expr, args []*model.Formula) *model.Formula {
	if len(args) == 1 {
		return args[0]
	}
	return d.node(connective, e, args...)
}

// operands views a formula as a conjunction or as a disjunction.
func operands(connective ltl.Connective, formula *model.Formula) []*model.Formula {
	if formula.Connective == connective {
		return formula.Args
	}
	return []*model.Formula{formula}
}

// instances lists the body of a quantifier for each choice of values.
func (d *decomposer) instances(e *model.Expr) ([]*model.Expr, error) {
	choices := [][]value.Value{nil}
	var locals []*model.Local
	for _, bound := range e.Bounds {
		tuples, err := d.domain(e, bound)
		if err != nil {
			return nil, err
		}
		if len(choices)*len(tuples) > maxParts {
			return nil, fault(source.Unsupported, e.Span,
				fmt.Sprintf("this temporal formula has more than %d instances", maxParts), "Quantify over smaller sets.")
		}
		var longer [][]value.Value
		for _, choice := range choices {
			for _, tuple := range tuples {
				longer = append(longer, slices.Concat(choice, tuple))
			}
		}
		choices, locals = longer, append(locals, bound.Locals...)
	}
	instances := make([]*model.Expr, len(choices))
	for i, choice := range choices {
		s := d.substitution()
		for j, local := range locals {
			s.values[local] = model.Constant(choice[j], e.Span)
		}
		instances[i] = s.apply(e.Args[0])
	}
	return instances, nil
}

// domain lists the values of a bound's Locals.
func (d *decomposer) domain(quantifier *model.Expr, bound model.Bound) ([][]value.Value, error) {
	if bound.Set == nil || bound.Set.Level > model.ConstantLevel {
		return nil, fault(source.Unsupported, quantifier.Span, "a temporal formula can be quantified only over a constant set",
			"Quantify over a constant set S that is large enough, and test membership inside: \\A x \\in S : x \\in v => ...")
	}
	v, err := d.interpreter.Value(bound.Set, nil, nil)
	if err != nil {
		return nil, err
	}
	set, ok := v.(*value.Set)
	if !ok {
		return nil, fault(source.Evaluation, bound.Set.Span, fmt.Sprintf("%s is not a finite set", v), "")
	}
	tuples := make([][]value.Value, set.Len())
	for i, element := range set.Elements() {
		tuples[i] = []value.Value{element}
		if !bound.Tuple {
			continue
		}
		tuple, ok := element.(*value.Func)
		if !ok || !tuple.IsSequence() || tuple.Len() != len(bound.Locals) {
			return nil, fault(source.Evaluation, bound.Set.Span, fmt.Sprintf("%s is not a tuple of %d values", element, len(bound.Locals)), "")
		}
		tuples[i] = tuple.Values()
	}
	return tuples, nil
}
