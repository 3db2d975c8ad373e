package check

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// Assumptions adds the result of each ASSUME to r, and reports whether all hold. As in TLC, one that
// cannot be evaluated does not.
func Assumptions(ctx context.Context, spec *model.Spec, r *result.Result) (bool, error) {
	return AssumptionsOn(ctx, spec, eval.Host{Progress: &eval.Progress{}}, r)
}

// AssumptionsOn is Assumptions with a host, to print on and to keep the registers that they set.
func AssumptionsOn(ctx context.Context, spec *model.Spec, host eval.Host, r *result.Result) (bool, error) {
	return evaluate(ctx, spec, host, spec.Assumptions, model.Assumption, r)
}

// evaluate adds the results of formulas that read no state, up to the first that does not hold.
func evaluate(ctx context.Context, spec *model.Spec, host eval.Host, formulas []model.Named, kind model.Kind, r *result.Result) (bool, error) {
	interpreter := eval.New(ctx, spec)
	interpreter.Print, interpreter.Progress, interpreter.Random = host.Print, host.Progress, host.Random
	for _, formula := range formulas {
		property := result.Property{Name: formula.Name, Kind: kind, Span: formula.Expr.Span, Status: result.Proved}
		holds, err := interpreter.Assume(formula.Expr)
		fault := replay.Fault(err)
		switch {
		case fault != nil:
			property.Status, property.Trace = result.Violated, &behaviour.Trace{Error: fault}
		case err != nil:
			return false, err
		case !holds:
			property.Status, property.Trace = result.Violated, &behaviour.Trace{Reasons: interpreter.Reasons(formula.Expr, nil, nil)}
		}
		if r.Properties = append(r.Properties, property); !holds {
			return false, nil
		}
	}
	return true, nil
}

// Postconditions adds the results of the config's POSTCONDITIONs. One that reads the search has none
// unless the search has finished.
func Postconditions(ctx context.Context, spec *model.Spec, host eval.Host, finished bool, r *result.Result) error {
	for _, formula := range spec.Postconditions {
		if formula.Expr.Effects&model.Ordered != 0 && !finished || ctx.Err() != nil {
			if r.Verdict() == result.VerdictOK {
				r.Notes = append(r.Notes, "The postcondition "+formula.Name+" is about the whole search, which goes beyond --depth. Use prove.")
			}
			r.Properties = append(r.Properties, unknownPostcondition(formula))
		} else if _, err := evaluate(ctx, spec, host, []model.Named{formula}, model.Postcondition, r); err != nil {
			return err
		}
	}
	return nil
}

// WithoutPostconditions leaves out each POSTCONDITION and _POSSIBLE, for a question that is not about them.
func WithoutPostconditions(whole *model.Model) *model.Model {
	m, spec := *whole, *whole.Spec
	spec.Postconditions, spec.Possible, m.Spec = nil, nil, &spec
	return &m
}

func unknownPostcondition(formula model.Named) result.Property {
	return result.Property{Name: formula.Name, Kind: model.Postcondition, Span: formula.Expr.Span, Status: result.Unknown, Depth: -1}
}

// searchPossible adds a result for each _POSSIBLE. It asks for a violation of "no state or step of the
// model satisfies this".
func searchPossible(ctx context.Context, m *model.Model, options Options, r *result.Result) {
	failed, probe := r.Verdict() != result.VerdictOK, options.Resources()
	probe.Depth, probe.Prove, probe.FailFast = options.Depth, options.Prove, true
	probe.TrustConfig, probe.Engine = options.TrustConfig, options.Engine
	for _, formula := range m.Spec.Possible {
		if r.Properties = append(r.Properties, unknownPostcondition(formula)); failed {
			continue
		}
		entry := &r.Properties[len(r.Properties)-1]
		found := Run(ctx, neverSatisfies(m, formula), probe)
		for _, p := range found.Properties[min(len(m.Spec.Assumptions), len(found.Properties)):] {
			switch {
			case p.Kind == model.Error && p.Status == result.Violated:
				entry.Status, entry.Trace = result.Violated, p.Trace
			case p.Kind == model.Error:
			case p.Status == result.Violated:
				entry.Status, entry.Engine = result.Proved, p.Engine
			case p.Status == result.Proved:
				entry.Status, entry.Engine, entry.Assumes = result.Violated, p.Engine, p.Assumes
				r.Notes = append(r.Notes, "No reachable state or step satisfies "+formula.Name+", which the config lists under _POSSIBLE.")
			case p.Status == result.Bounded:
				r.Notes = append(r.Notes, "Nothing within --depth satisfies "+formula.Name+", which the config lists under _POSSIBLE. Use prove.")
			}
		}
		if r.Diagnostics = append(r.Diagnostics, found.Diagnostics...); found.Stopped != "" {
			r.Stopped = found.Stopped
		}
	}
}

func neverSatisfies(whole *model.Model, formula model.Named) *model.Model {
	m, spec, span := *whole, *whole.Spec, formula.Expr.Span
	// The formula stays among the invariants for its effects.
	spec.Possible, spec.Postconditions, spec.Invariants, spec.Warnings = nil, nil, []model.Named{formula}, nil
	step := formula.Expr.Level == model.ActionLevel
	var conjuncts []*model.Expr
	for _, constraint := range m.Constraints {
		if step {
			constraint.Expr = model.Build(model.Prime, span, constraint.Expr)
		}
		conjuncts = append(conjuncts, constraint.Expr)
	}
	if step {
		for _, constraint := range m.ActionConstraints {
			conjuncts = append(conjuncts, constraint.Expr)
		}
	}
	never := model.Build(model.Not, span, model.Build(model.And, span, append(conjuncts, formula.Expr)...))
	p := model.Property{Name: formula.Name, Kind: model.Invariant, Span: span, Always: never}
	if step {
		p.Kind, p.Always, p.Step = model.ActionProperty, nil, never
	}
	errors := slices.DeleteFunc(slices.Clone(m.Properties), func(p model.Property) bool { return p.Kind != model.Error })
	m.Spec, m.Properties = &spec, append([]model.Property{p}, errors...)
	return &m
}
