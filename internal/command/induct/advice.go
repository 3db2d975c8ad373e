package induct

import (
	"context"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// adviceTime limits each of the two searches for advice, which changes no verdict.
const adviceTime = 5 * time.Second

// advise says of each counterexample whether its first state is reachable, and looks for the conjuncts that are missing.
func (p *prover) advise(ctx context.Context, r *result.Result) {
	var steps []*result.Property
	holdsInitially := true
	for i := range r.Properties {
		switch property := &r.Properties[i]; {
		case property.Status != result.Violated:
		case property.Obligation.Action == "" && property.Obligation.Implied == "":
			holdsInitially = false
		default:
			steps = append(steps, property)
		}
	}
	if len(steps) == 0 {
		return
	}
	violated := p.searchFirstStates(ctx, steps)
	switch {
	case violated != nil:
		r.Notes = append(r.Notes, "No further conjunct can help: "+violated.Name+" fails in a reachable state. fathom prove --inv shows a way there.")
	case holdsInitially && !slices.ContainsFunc(steps, func(step *result.Property) bool { return step.FirstState == result.Reachable }):
		r.Missing = p.missing(ctx)
	}
}

// searchFirstStates sets FirstState, and returns a violation of a conjunct or an implied predicate if it meets one.
func (p *prover) searchFirstStates(parent context.Context, steps []*result.Property) *result.Property {
	ctx, cancel := context.WithTimeout(parent, adviceTime)
	defer cancel()
	m := *p.model
	m.Properties = nil
	for _, step := range steps {
		m.Properties = append(m.Properties, model.Property{Name: step.Name, Kind: model.Invariant, Always: p.differsFrom(step.Trace.States[0])})
	}
	m.Properties = slices.Concat(m.Properties, invariants(slices.Concat(p.conjuncts, p.implied)), []model.Property{{Name: string(model.Error), Kind: model.Error}})
	options := p.Search.Resources()
	options.Prove = true
	found := check.Run(ctx, &m, options).Properties
	found = slices.DeleteFunc(found, func(property result.Property) bool { return property.Kind != model.Invariant })
	for i, step := range steps {
		switch step.FirstState = result.Unsettled; {
		case i >= len(found):
		case found[i].Status == result.Violated:
			step.FirstState = result.Reachable
		case found[i].Status == result.Proved:
			step.FirstState = result.Unreachable
		}
	}
	for _, property := range found[min(len(steps), len(found)):] {
		if property.Status == result.Violated {
			return &property
		}
	}
	return nil
}

func (p *prover) differsFrom(state value.State) *model.Expr {
	span := p.model.Init.Span
	var equations []*model.Expr
	for i, variable := range p.model.Spec.Variables {
		use := &model.Expr{Op: model.Var, Level: model.StateLevel, Closed: true, Span: span, Var: variable}
		equations = append(equations, model.Build(model.Equal, span, use, model.Constant(state[i], span)))
	}
	return model.Build(model.Not, span, model.Build(model.And, span, equations...))
}

func invariants(predicates []model.Named) (properties []model.Property) {
	for _, predicate := range predicates {
		properties = append(properties, model.Property{Name: predicate.Name, Kind: model.Invariant, Span: predicate.Expr.Span, Always: predicate.Expr})
	}
	return properties
}

// missing returns nil if it finds none in time.
func (p *prover) missing(parent context.Context) []string {
	ctx, cancel := context.WithTimeout(parent, adviceTime)
	defer cancel()
	return invariant.Missing(ctx, invariant.Request{
		Model: p.model, Unbounded: p.induction.Graph.HasIntegers(), Solver: p.Search.Solver,
		Pose: func(m *model.Model) ([]model.Named, []model.Property) {
			return m.Spec.Extra[:len(p.Candidate)], invariants(m.Spec.Extra[len(p.Candidate):][:len(p.implied)])
		},
	})
}
