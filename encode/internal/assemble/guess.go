// Package assemble builds a transition system, or the obligations of an induction, from a model.
package assemble

import (
	"context"

	"github.com/fathom/fathom/encode/internal/layout"
	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// Guessing ends after this many rounds, or once they have done this much work together.
const (
	maxRounds   = 16
	guessBudget = 1_500_000
)

// Model encodes a model that has a behaviour.
func Model(ctx context.Context, m *model.Model, options encoded.Options) (*encoded.Model, error) {
	d, err := guess(ctx, m, options)
	if err != nil {
		return nil, err
	}
	var result *encoded.Model
	err = partial.Guarded(func() { result = d.finish() })
	return result, err
}

// guess encodes Next again and again, each time with room for what the last one could produce.
func guess(ctx context.Context, m *model.Model, options encoded.Options) (*draft, error) {
	current, ok := options.Layout.(*layout.Layout)
	if !ok {
		current = layout.New(len(m.Spec.Variables))
	}
	constants := partial.Constants{}
	evaluator := func() *partial.Evaluator {
		v := partial.New(ctx, m.Spec, constants)
		v.Pause = options.Pause
		return v
	}
	err := partial.Guarded(func() {
		v := evaluator()
		current, _ = current.Closed(options.Symmetric, options.Permutations).With(options.Samples, layout.LargestSample, v.Watch)
		current = withInitialStates(v, m.Init, current)
	})
	var latest *draft
	for round, spent, grew := 0, 0, true; err == nil && grew && round < maxRounds && spent < guessBudget; round++ {
		err = partial.Guarded(func() {
			v := evaluator()
			if latest != nil {
				v.Budget = guessBudget + 2*spent
			}
			latest = newDraft(v, m, current)
			v.Budget = partial.MaxWork
			current, grew = latest.grow(options.Unbounded)
			spent += v.Work()
		})
	}
	if latest == nil || ctx.Err() != nil && err != nil {
		return nil, err
	}
	// If a wider guess has run into a limit, the one before it still serves.
	return latest, nil
}

func withInitialStates(v *partial.Evaluator, init *model.Expr, l *layout.Layout) *layout.Layout {
	v.Unfolding = l.Unfolding
	growth := l.Grow(v.Builder, false)
	for _, branch := range v.Initial(init).Branches {
		v.Prober.Assuming(branch.Guard, func() {
			for variable, initial := range branch.State.Values {
				growth.AdmitInitial(variable, initial)
			}
		})
	}
	wider, _ := growth.Result()
	return wider
}

func (d *draft) grow(unbounded bool) (*layout.Layout, bool) {
	growth := d.layout.Grow(d.Builder, unbounded)
	for _, move := range d.actions {
		if len(move.overflowing) == 0 {
			continue
		}
		d.Prober.Assuming(d.Graph.And(d.constraint, move.branch.Guard), func() {
			for _, variable := range move.overflowing {
				growth.Admit(variable, move.branch.State.Values[variable])
			}
		})
	}
	return growth.Result()
}
