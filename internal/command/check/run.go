package check

import (
	"context"

	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Run checks the assumptions and properties of a model. When the context ends it returns what is known.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	return result.Collect(m.Spec, func(r *result.Result) error { return run(ctx, m, options, r) })
}

func run(ctx context.Context, whole *model.Model, options Options, r *result.Result) error {
	m, err := Select(whole, options)
	if err != nil {
		return err
	}
	host := eval.Host{Print: options.Print, Progress: &eval.Progress{}}
	if holds, err := AssumptionsOn(ctx, m.Spec, host, r); !holds {
		r.Properties = append(r.Properties, options.selectEndings(portfolio.Unsearched(m, options.search()))...)
		return err
	}
	finished := true
	if m.Init != nil && m.Effects()&model.Ordered != 0 {
		if finished, err = searchInOrder(ctx, m, host, options, r); err != nil {
			return err
		}
		WarnOfNoInitialState(ctx, m, r)
	} else if len(m.Properties) > 0 {
		search(ctx, m, options, r)
	}
	if err := Postconditions(ctx, m.Spec, host, finished, r); err != nil {
		return err
	}
	searchPossible(ctx, m, options, r)
	return nil
}

func search(ctx context.Context, m *model.Model, options Options, r *result.Result) {
	found, proof := portfolio.Run(ctx, m, options.search())
	found.Properties = options.selectEndings(found.Properties)
	r.Add(found)
	WarnOfNoInitialState(ctx, m, r)
	if options.EmitInvariant != "" {
		invariant.Emit(ctx, m, proof, invariant.Options{Module: options.EmitInvariant, Solver: options.Solver, Without: options.Without}, r)
	}
	warnOfConstraints(ctx, m, options, r)
}
