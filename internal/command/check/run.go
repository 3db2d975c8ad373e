package check

import (
	"context"
	"time"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// Run checks the assumptions and properties of a model. When the context ends it returns what is known.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	start := time.Now()
	r := &result.Result{Command: "check", Spec: m.Spec}
	if options.Prove {
		r.Command = "prove"
	}
	for _, warning := range m.Spec.Warnings {
		r.Warnings = append(r.Warnings, result.Warning{Warning: warning})
	}
	if err := run(ctx, m, options, r); err != nil {
		r.Fail(err)
	}
	r.Elapsed = time.Since(start)
	return r
}

func run(ctx context.Context, whole *model.Model, options Options, r *result.Result) error {
	m, err := pose(whole, options)
	if err != nil {
		return err
	}
	if holds, err := Assumptions(ctx, m.Spec, r); !holds {
		r.Properties = append(r.Properties, options.condense(portfolio.Unsearched(m, options.search()))...)
		return err
	}
	if len(m.Properties) == 0 {
		return nil
	}
	found, proof := portfolio.Run(ctx, m, options.search())
	found.Properties = options.condense(found.Properties)
	r.Add(found)
	warnOfNoInitialState(ctx, m, r)
	if options.EmitInvariant != "" {
		emitInvariant(context.WithoutCancel(ctx), m, options.EmitInvariant, proof, r)
	}
	warnOfConstraints(ctx, m, options, r)
	return nil
}

// Assumptions adds the result of each ASSUME to r, and reports whether all hold. As in TLC, one that
// cannot be evaluated does not.
func Assumptions(ctx context.Context, spec *model.Spec, r *result.Result) (bool, error) {
	interpreter := eval.New(ctx, spec)
	for _, assumption := range spec.Assumptions {
		property := result.Property{Name: assumption.Name, Kind: model.Assumption, Span: assumption.Expr.Span, Status: result.Proved}
		holds, err := interpreter.Holds(assumption.Expr, nil, nil)
		fault := replay.Fault(err)
		if err != nil && fault == nil {
			return false, err
		}
		if !holds {
			property.Status = result.Violated
			if fault != nil {
				property.Trace = &behaviour.Trace{Error: fault}
			}
		}
		if r.Properties = append(r.Properties, property); !holds {
			return false, nil
		}
	}
	return true, nil
}
