package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// WarnOfNoInitialState warns if it can tell that Init has no solution.
func WarnOfNoInitialState(ctx context.Context, m *model.Model, r *result.Result) {
	some := false
	err := eval.New(ctx, m.Spec).Initial(m.Init, func(eval.Step) bool {
		some = true
		return false
	})
	if err == nil && !some {
		r.Warn(source.Warning{Code: "no-initial-state", Span: m.Init.Span, Message: "no state satisfies the initial predicate, so every property holds for want of a behaviour"})
	}
}

// liftedStates limits the search without the constraints, which may be all that makes the model tractable.
const liftedStates = 300_000

// warnOfConstraints searches the liveness properties that passed again, with the constraints lifted.
func warnOfConstraints(ctx context.Context, m *model.Model, options Options, r *result.Result) {
	constraints := slices.Concat(m.Constraints, m.ActionConstraints)
	lifted := withoutConstraints(m, r)
	if len(constraints) == 0 || len(lifted.Properties) == 0 {
		return
	}
	search := options.search()
	search.SafetyDepth, search.LivenessDepth, search.NeedsInvariant = options.Depth, options.Depth, false
	search.Effort = &engine.Effort{Depth: -1, States: liftedStates}
	search.Warn, search.Found, search.Print = nil, nil, nil
	unconstrained, _ := portfolio.Run(ctx, lifted, search)
	if unconstrained.Verdict() == result.VerdictInternal {
		r.Diagnostics = append(r.Diagnostics, unconstrained.Diagnostics...)
		return
	}
	depth, hidden := options.Depth, false
	for _, property := range unconstrained.Properties {
		switch property.Status {
		case result.Violated:
			hidden = true
			warnOfHiddenLasso(context.WithoutCancel(ctx), m, r, property)
		case result.Unknown:
			depth = min(depth, property.Depth)
		}
	}
	if !hidden {
		searched := fmt.Sprintf("without it there is no lasso of up to %d steps either", depth)
		if depth < 0 {
			searched = "the model could not be searched without it"
		}
		r.Warn(source.Warning{Code: "constraint-with-liveness", Span: constraints[0].Expr.Span, Message: "a constraint can hide a violation of liveness; " + searched})
	}
}

// withoutConstraints keeps the liveness properties that passed.
func withoutConstraints(m *model.Model, r *result.Result) *model.Model {
	lifted := *m
	lifted.Constraints, lifted.ActionConstraints = nil, nil
	lifted.Properties = slices.DeleteFunc(slices.Clone(m.Properties), func(property model.Property) bool {
		return property.Kind != model.Liveness || !r.Has(func(found result.Property) bool {
			return found.Name == property.Name && found.Kind == property.Kind && found.Passed()
		})
	})
	return &lifted
}

func warnOfHiddenLasso(ctx context.Context, m *model.Model, r *result.Result, property result.Property) {
	constraint, step := firstCut(eval.New(ctx, m.Spec), m, property.Trace)
	where := fmt.Sprintf("at step %d", step)
	switch {
	case step == 0:
		where = "in its initial state"
	case step == len(property.Trace.States):
		where = "at the step that closes its loop"
	}
	message := fmt.Sprintf("%s holds only because of a constraint: a fair behaviour violates it, and %s cuts that behaviour off %s", property.Name, constraint.Name, where)
	warning := source.Warning{Code: "constraint-hides-violation", Span: constraint.Expr.Span, Message: message}
	r.Warnings = append(r.Warnings, result.Warning{Warning: warning, Trace: property.Trace})
}

// firstCut finds the first step of a lasso that a constraint does not allow. The lasso of a property
// that passed has one; a constraint that cannot be evaluated counts as not met.
func firstCut(interpreter *eval.Interpreter, m *model.Model, lasso *behaviour.Trace) (model.Named, int) {
	states := append(slices.Clone(lasso.States), lasso.States[lasso.Loop.To])
	for step, state := range states {
		for _, constraint := range m.Constraints {
			if holds, _ := interpreter.Holds(constraint.Expr, state, nil); !holds {
				return constraint, step
			}
		}
		if step == 0 || state.Equal(states[step-1]) {
			continue
		}
		for _, constraint := range m.ActionConstraints {
			if holds, _ := interpreter.Holds(constraint.Expr, states[step-1], state); !holds {
				return constraint, step
			}
		}
	}
	return slices.Concat(m.Constraints, m.ActionConstraints)[0], len(lasso.States)
}
