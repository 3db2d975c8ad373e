package check

import (
	"context"
	"time"

	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Run checks the assumptions and properties of a model. When the context ends it returns what is known.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	start := time.Now()
	r := &result.Result{Command: "check", Spec: m.Spec}
	if options.Prove {
		r.Command = "prove"
	}
	r.Warn(m.Spec.Warnings...)
	if err := run(ctx, m, options, r); err != nil {
		r.Fail(err)
	}
	r.Elapsed = time.Since(start)
	return r
}

func run(ctx context.Context, whole *model.Model, options Options, r *result.Result) error {
	m, err := Pose(whole, options)
	if err != nil {
		return err
	}
	host := eval.Host{Print: options.Print, Progress: &eval.Progress{}}
	if holds, err := AssumptionsOn(ctx, m.Spec, host, r); !holds {
		r.Properties = append(r.Properties, options.condense(portfolio.Unsearched(m, options.search()))...)
		return err
	}
	finished := true
	if m.Init != nil && m.Effects()&model.Ordered != 0 {
		finished, err = searchInOrder(ctx, m, host, options, r)
	} else if len(m.Properties) > 0 {
		search(ctx, m, options, r)
	}
	if err != nil {
		return err
	}
	if err := Postconditions(ctx, m.Spec, host, finished, r); err != nil {
		return err
	}
	searchPossible(ctx, m, options, r)
	return nil
}

func search(ctx context.Context, m *model.Model, options Options, r *result.Result) {
	found, proof := portfolio.Run(ctx, m, options.search())
	found.Properties = options.condense(found.Properties)
	r.Add(found)
	warnOfNoInitialState(ctx, m, r)
	if options.EmitInvariant != "" {
		invariant.Emit(ctx, m, proof, invariant.Options{Module: options.EmitInvariant, Solver: options.Solver, Without: options.Without}, r)
	}
	warnOfConstraints(ctx, m, options, r)
}
