package check

import (
	"context"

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
