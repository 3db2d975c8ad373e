package portfolio

import (
	"context"
	"errors"
	"sync"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/model"
)

// walk runs episodes of random walks, in one copy for each few cores.
func (p *portfolio) walk(ctx context.Context, r row) error {
	var copies sync.WaitGroup
	for seed := range p.options.copies() {
		copies.Go(func() {
			p.attempt(ctx, func(ctx context.Context) error { return p.walkFrom(ctx, r, uint64(seed)<<32) })
		})
	}
	copies.Wait()
	return nil
}

// walkFrom ends when its walks find nothing new. They prove nothing, so once all other searches have
// given up it ends after a counted number of them, unless it was chosen to run until a time limit.
func (p *portfolio) walkFrom(ctx context.Context, r row, seed uint64) error {
	j := p.newJob(r, zeroDepth)
	p.scheduler.admit(j)
	defer p.scheduler.dismiss(j)
	walks, wanted := 0, true
	_, limited := ctx.Deadline()
	for episode := 0; wanted; episode++ {
		err := walk.Run(ctx, p.sliced, walk.Options{
			Seed: seed + uint64(episode), Walks: walk.EpisodeWalks(episode), Length: p.walkLength(episode),
			MaxMemory: min(walkMemory, p.options.MaxMemory/8), Without: p.options.Without, Horizon: p.horizon, UntilExhausted: true,
			Reach: func(property int, claim replay.Claim) { p.reachSliced(ctx, property, claim, r.name) },
			Walked: func(func() replay.Claim) bool {
				j.pause(ctx)
				walks++
				wanted = p.walkLength(episode) > 0 && (walks < effortWalks || p.searching.Load() > 1 || limited && p.options.Engine != "")
				return wanted
			},
		})
		if errors.Is(err, walk.ErrExhausted) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// walkLength is twice the steps that are of interest, since a violation can be shortened. It is 0 if none is.
func (p *portfolio) walkLength(episode int) int {
	horizon := -1
	for i, property := range p.model.Properties {
		if property.Kind != model.Liveness {
			horizon = max(horizon, p.horizon(i))
		}
	}
	return max(0, 2*min(horizon, firstWalkHorizon<<min(episode/2, 4))+1)
}
