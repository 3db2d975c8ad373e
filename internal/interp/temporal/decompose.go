// Package temporal takes a spec's temporal formulas apart, as TLC does: the SPECIFICATION into Init,
// Next and fairness, and each PROPERTY into its invariant, its action property and its liveness part.
package temporal

import (
	"context"
	"fmt"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Decompose returns the model that a spec describes. Its error is a diagnostic, or the context's.
func Decompose(ctx context.Context, spec *model.Spec) (*model.Model, error) {
	d := &decomposer{interpreter: eval.New(ctx, spec), placed: map[*model.Expr]bool{}}
	m := &model.Model{
		Spec: spec, Init: spec.Init, Next: spec.Next,
		Constraints: spec.Constraints, ActionConstraints: spec.ActionConstraints,
	}
	if spec.Specification != nil {
		if err := d.specification(m); err != nil {
			return nil, err
		}
	}
	if m.Init == nil {
		return m, nil
	}
	for _, invariant := range spec.Invariants {
		m.Properties = append(m.Properties, model.Property{
			Name: invariant.Name, Kind: model.Invariant, Span: place(invariant.Expr), Always: invariant.Expr,
		})
	}
	for _, property := range spec.Properties {
		parts, err := d.property(property)
		if err != nil {
			return nil, err
		}
		m.Properties = append(m.Properties, parts...)
	}
	if spec.CheckDeadlock {
		m.Properties = append(m.Properties, model.Property{Name: string(model.Deadlock), Kind: model.Deadlock, Span: place(m.Next)})
	}
	m.Properties = append(m.Properties, model.Property{Name: string(model.Error), Kind: model.Error, Span: place(m.Next)})
	return m, nil
}

// A decomposer works on closed expressions only: it enters a definition, a LET or a quantifier by substitution.
type decomposer struct {
	interpreter *eval.Interpreter
	// placed holds the literals that stand where the user wrote a name.
	placed        map[*model.Expr]bool
	depth, opened int
}

// place is where a formula is defined, rather than where the config names it.
func place(e *model.Expr) source.Span {
	if e.Op == model.Call && e.Def.Span.File != nil {
		return e.Def.Span
	}
	return e.Span
}

// parts are the conjuncts of a formula, classified by form.
type parts struct {
	initially []*model.Expr // P
	always    []*model.Expr // the P of []P
	steps     []*model.Expr // the [A]_v of [][A]_v
	others    []*model.Formula
}

func (d *decomposer) specification(m *model.Model) error {
	var p parts
	whole := m.Spec.Specification
	if err := d.classify(whole, &p); err != nil {
		return err
	}
	const form = "Write it as Init /\\ [][Next]_vars, with any fairness conditions after that."
	switch {
	case len(p.always) > 0:
		return fault(source.Unsupported, p.always[0].Span, "a SPECIFICATION cannot have a conjunct []P for a state predicate P",
			"Name P as a CONSTRAINT in the config, or add P to Init and P' to Next.")
	case len(p.initially) == 0:
		return fault(source.BadConfig, place(whole), "the SPECIFICATION has no initial predicate", form)
	case len(p.steps) == 0:
		return fault(source.BadConfig, place(whole), "the SPECIFICATION has no conjunct [][Next]_vars", form)
	case len(p.steps) > 1:
		return fault(source.Unsupported, p.steps[1].Span, "the SPECIFICATION has more than one conjunct [][Next]_vars",
			"Join them into one next-state action.")
	}
	m.Init, m.Next, m.Fairness = conjoin(p.initially), p.steps[0].Args[0], p.others
	return nil
}

func (d *decomposer) property(named model.Named) ([]model.Property, error) {
	var p parts
	if err := d.classify(named.Expr, &p); err != nil {
		return nil, err
	}
	var properties []model.Property
	add := func(property model.Property) {
		property.Name, property.Span = named.Name, place(named.Expr)
		properties = append(properties, property)
	}
	if len(p.always) > 0 {
		add(model.Property{Kind: model.Invariant, Always: conjoin(p.always)})
	}
	if len(p.initially)+len(p.steps) > 0 {
		add(model.Property{Kind: model.ActionProperty, Initially: conjoin(p.initially), Step: conjoin(p.steps)})
	}
	if len(p.others) > 0 || len(properties) == 0 {
		add(model.Property{Kind: model.Liveness, Formula: d.junction(ltl.And, named.Expr, p.others)})
	}
	return properties, nil
}

// classify adds the conjuncts of e to p.
func (d *decomposer) classify(e *model.Expr, p *parts) error {
	if e.Level <= model.StateLevel {
		p.initially = append(p.initially, e)
		return nil
	}
	defer d.leave()
	if err := d.enter(e); err != nil {
		return err
	}
	switch {
	case isAlias(e):
		return d.classify(d.unfold(e), p)
	case e.Op == model.And:
		return d.classifyAll(e.Args, p)
	case e.Level == model.ActionLevel:
		return fault(source.BadConfig, e.Span, "this is an action, where a temporal formula is needed",
			"For an action A, write [][A]_vars.")
	case e.Op == model.Forall:
		instances, err := d.instances(e)
		if err != nil {
			return err
		}
		return d.classifyAll(instances, p)
	case e.Op == model.Always && e.Args[0].Level <= model.StateLevel:
		p.always = append(p.always, e.Args[0])
		return nil
	case e.Op == model.Always:
		if step := d.action(e.Args[0]); step.Op == model.BoxAction {
			p.steps = append(p.steps, step)
			return nil
		}
	}
	formula, err := d.formula(e)
	if err == nil {
		p.others = append(p.others, operands(ltl.And, formula)...)
	}
	return err
}

func (d *decomposer) classifyAll(conjuncts []*model.Expr, p *parts) error {
	for _, conjunct := range conjuncts {
		if err := d.classify(conjunct, p); err != nil {
			return err
		}
	}
	return nil
}

// action opens the definitions around an action.
func (d *decomposer) action(e *model.Expr) *model.Expr {
	for e.Level == model.ActionLevel && (e.Op == model.Let || e.Op == model.Call && !e.Def.Recursive) {
		e = d.unfold(e)
	}
	return e
}

const (
	maxDepth = 2_000
	maxParts = 200_000
)

// enter counts one more level of a formula against the limits. It is paired with leave.
func (d *decomposer) enter(e *model.Expr) error {
	d.depth++
	d.opened++
	const hint = "Quantify over smaller sets, and see that every recursion ends."
	switch {
	case d.depth > maxDepth:
		return fault(source.Unsupported, e.Span, fmt.Sprintf("this temporal formula nests more than %d deep", maxDepth), hint)
	case d.opened > maxParts:
		return fault(source.Unsupported, e.Span, fmt.Sprintf("the temporal formulas have more than %d parts", maxParts), hint)
	}
	return nil
}

func (d *decomposer) leave() { d.depth-- }

// conjoin returns nil for no conjuncts.
func conjoin(conjuncts []*model.Expr) *model.Expr {
	switch len(conjuncts) {
	case 0:
		return nil
	case 1:
		return conjuncts[0]
	}
	return model.Build(model.And, conjuncts[0].Span, conjuncts...)
}

func fault(class source.Class, span source.Span, message, hint string) error {
	return &source.Diagnostic{Class: class, Span: span, Message: message, Hint: hint}
}
