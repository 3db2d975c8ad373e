package explore

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	sampleWalks  = 8
	walkLength   = 24
	maxBranches  = 256
	maxSamples   = 1500
	samplingTime = 100 * time.Millisecond // for the specs on which even so few steps are slow
)

// Sample returns distinct reachable states: those on and next to a few short random walks. The walks
// start from the given states, or from initial ones if there are none. What cannot be evaluated is left out.
func Sample(ctx context.Context, m *model.Model, from []value.State, seed uint64) []value.State {
	if m.Init == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, samplingTime)
	defer cancel()
	s := sampler{Judge: replay.NewJudge(ctx, m), seen: map[uint64]bool{}}
	if len(from) == 0 {
		from = s.branches(nil)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for range sampleWalks {
		var state value.State
		choices := from
		for step := 0; step < walkLength && len(choices) > 0 && len(s.samples) < maxSamples; step++ {
			next := choices[random.IntN(len(choices))]
			if admitted, _ := s.Admits(state, next); admitted {
				state, choices = next, s.branches(next)
			}
		}
	}
	return s.samples
}

type sampler struct {
	*replay.Judge
	seen    map[uint64]bool
	samples []value.State
}

// branches records and returns the first successors of a state, or the first initial states.
func (s *sampler) branches(from value.State) []value.State {
	var states []value.State
	keep := func(step eval.Step) bool {
		if step.Error == nil && !step.State.Equal(from) {
			state := slices.Clone(step.State)
			states = append(states, state)
			if hash := state.Hash(); !s.seen[hash] {
				s.seen[hash], s.samples = true, append(s.samples, state)
			}
		}
		return len(states) < maxBranches
	}
	// A sample is only a hint, so an error just makes it smaller.
	_ = s.Branches(from, keep)
	return states
}
