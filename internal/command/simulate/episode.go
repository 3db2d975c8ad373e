package simulate

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

const (
	// episodeMemory is the same on every machine, since it can end an episode.
	episodeMemory = 512 << 20
	// The first lassoWalks of an episode are tried as lassos, and then one in so many: that takes the
	// reference interpreter, which is a hundred times slower than a walk.
	lassoWalks = 256
	// progressWalks is the number of walks between two reports of progress.
	progressWalks = 1024
)

// An outcome is what one episode found.
type outcome struct {
	walks      int
	behaviours []*behaviour.Trace
	// trace, if set, violates the property.
	property int
	trace    *behaviour.Trace
	// last says that further episodes are of no use.
	last bool
	err  error
}

func (o Options) random(episode int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(o.Seed), uint64(o.Shard)<<32|uint64(episode)))
}

func (s *simulation) episode(ctx context.Context, index, walks int) (o outcome) {
	random := s.random(index)
	options := walk.Options{
		Seed: random.Uint64(), Walks: walks, Length: s.Depth, MaxMemory: episodeMemory, Without: s.Search.Without,
		Host: eval.Host{Print: s.Search.Print, Random: random},
		Horizon: func(int) int {
			if o.trace != nil {
				return -1
			}
			return s.Depth
		},
		Reach: func(property int, claim replay.Claim) {
			o.property = property
			// A violation that has been found must outlast the time limit, which would read as a pass.
			ctx := context.WithoutCancel(ctx)
			o.trace, o.err = replay.Confirm(ctx, s.model, s.inSimulation(ctx, claim))
		},
		Walked: func(path func() replay.Claim) bool {
			s.examine(ctx, path, &o)
			if s.model.Effects()&model.Ordered != 0 && !o.last {
				s.progress.Diameter++
			}
			return o.trace == nil && o.err == nil && !o.last
		},
	}
	if s.Keep {
		options.Without = append(slices.Clip(options.Without), walk.Archive)
	}
	if s.model.Effects()&model.Ordered != 0 {
		options.Host.Progress = s.progress
	}
	if err := walk.Run(ctx, s.model, options); errors.Is(err, walk.ErrExhausted) {
		o.last = true
	} else if o.err == nil {
		o.err = err
	}
	return o
}

// inSimulation lets the replay read TLCGet as the walk did, with the registers that the assumptions set.
func (s *simulation) inSimulation(ctx context.Context, claim replay.Claim) replay.Claim {
	claim.Progress = &eval.Progress{Simulating: true}
	if s.model.Effects()&model.ReadsOrder != 0 {
		// They have held before, and the replay reports an end of the context.
		_, _ = check.AssumptionsOn(ctx, s.model.Spec, eval.Host{Progress: claim.Progress, Random: s.random(0)}, &result.Result{})
		claim.Progress.Diameter = s.progress.Diameter
	}
	return claim
}

func (s *simulation) examine(ctx context.Context, path func() replay.Claim, o *outcome) {
	o.walks, o.last = o.walks+1, s.model.Effects()&model.Ordered != 0 && s.progress.Exit
	if walked := s.walked.Add(1); walked%progressWalks == 0 && s.Search.Progress != nil {
		s.Search.Progress(result.Progress{Depth: -1, Open: len(s.model.Properties), Behaviours: walked})
	}
	if s.Keep && o.err == nil {
		var trace *behaviour.Trace
		if trace, o.err = replay.Follow(ctx, s.model, s.inSimulation(ctx, path())); o.err == nil {
			o.behaviours = append(o.behaviours, trace)
		}
	}
	for i, p := range s.model.Properties {
		if p.Kind == model.Liveness && o.trace == nil && o.err == nil && (o.walks <= lassoWalks || o.walks%lassoWalks == 0) {
			claim := s.inSimulation(ctx, path())
			o.property, claim.Property = i, p
			if o.trace, o.err = lassoIn(ctx, s.model, claim); replay.Fault(o.err) != nil {
				o.property = s.model.ErrorProperty()
				claim.Property = s.model.Properties[o.property]
				o.trace, o.err = errorIn(ctx, s.model, claim)
			}
		}
	}
}

// errorIn finds where a behaviour meets an evaluation error. It returns nil for an error in a step that the
// behaviour does not take.
func errorIn(ctx context.Context, m *model.Model, claim replay.Claim) (*behaviour.Trace, error) {
	trace, err := replay.Confirm(ctx, m, claim)
	if _, refuted := errors.AsType[*replay.Mismatch](err); refuted {
		return nil, nil
	}
	return trace, err
}

// lassoIn tries a behaviour up to its first and its last return to a state, and stuttering for ever at its end.
func lassoIn(ctx context.Context, m *model.Model, whole replay.Claim) (*behaviour.Trace, error) {
	var returns []replay.Claim
	for end, state := range whole.States {
		if loop := slices.IndexFunc(whole.States[:end], state.Equal); loop >= 0 {
			lasso := whole
			lasso.States, lasso.Actions, lasso.Loop = whole.States[:end], whole.Actions[:end], loop
			returns = append(returns[:min(len(returns), 1)], lasso)
		}
	}
	whole.Loop = len(whole.States) - 1
	for _, lasso := range append(returns, whole) {
		trace, err := replay.Confirm(ctx, m, lasso)
		if _, refuted := errors.AsType[*replay.Mismatch](err); !refuted {
			return trace, err
		}
	}
	return nil, nil
}
