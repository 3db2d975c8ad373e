package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/encoded"
)

// reduce decides which states the searches may merge. Every engine drops the same variables, so
// that none meets an overflow which another has assumed away.
func (p *portfolio) reduce(ctx context.Context) {
	options := reduce.Options{TrustConfig: p.options.TrustConfig, Without: p.options.Without}
	if p.livenessOpen() || p.options.NeedsInvariant {
		// A lasso must close in all variables, and an invariant must give each a range.
		options.Without = append(slices.Clip(options.Without), reduce.UnreadVariables)
	}
	p.plan = reduce.Analyse(ctx, p.model, options)
	p.sliced = p.plan.Slice(p.model)
	p.assume(p.plan.Assumes...)
	for _, obstacle := range p.plan.Obstacles {
		if p.options.Warn != nil {
			p.options.Warn(obstacle)
		}
	}
}

// shareSymmetry has the encoder describe the plan's symmetry in the system.
func (p *portfolio) shareSymmetry(options *encoded.Options) {
	options.Symmetric, options.Permutations = p.plan.Symmetric, p.plan.Permutations
	if p.plan.Guards != nil {
		options.Guards = p.plan.Guards
	}
}

// replanned notes what the interpreter's search has found against a symmetry. Whether it gets that far
// before another engine ends the run is a race, so that is no warning.
func (p *portfolio) replanned(plan reduce.Plan) {
	p.assume(plan.Assumes...)
	for _, obstacle := range plan.Obstacles {
		p.update(func(f *findings) {
			if note := obstacle.Message + "."; !slices.Contains(p.plan.Obstacles, obstacle) && !slices.Contains(f.notes, note) {
				f.notes = append(f.notes, note)
			}
		})
	}
}

func (p *portfolio) reduced() bool {
	return p.plan.Symmetric != nil || p.plan.Permutations != nil || p.plan.Unread != nil || p.plan.View != nil
}

// reachSliced is reach for a behaviour of the sliced model.
func (p *portfolio) reachSliced(ctx context.Context, property int, claim replay.Claim, by string) {
	claim.Property = p.model.Properties[property]
	p.attempt(ctx, func(ctx context.Context) (err error) {
		if claim.States, err = p.plan.Complete(ctx, p.model, claim.States, claim.Property.LastAction); err == nil {
			p.reach(ctx, property, claim, by)
		}
		return err
	})
}
