package walk

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Sampling says which states to sample. All its limits are counts, so a seed always gives the same states.
type Sampling struct {
	// From are the states at which the walks start; the initial ones if there is none.
	From []value.State
	// Length is the most steps of a walk, and Budget the most successors that all walks together may compute.
	Length, Budget int
	Seed           uint64
	// Pause may be nil.
	Pause func()
}

const (
	// maxBranches is how many successors of one state a walk chooses among.
	maxBranches = 256
	// maxSampleSize, in values, ends a walk whose states grow by the step.
	maxSampleSize = 1 << 13
	// maxIdleWalks in a row that meet no new state end the sampling of a small model.
	maxIdleWalks = 4
)

// Sample returns the distinct states on and next to some random walks, in the order in which they were met.
// It uses the reference interpreter, and leaves out what that cannot evaluate.
func Sample(ctx context.Context, m *model.Model, options Sampling) []value.State {
	if m.Init == nil {
		return nil
	}
	s := sampler{
		Sampling: options, Judge: replay.NewJudge(ctx, m), seen: map[uint64]bool{},
		random: rand.New(rand.NewPCG(options.Seed, 0)), taken: map[string]int{},
	}
	var starts []branch
	for _, state := range s.From {
		starts = append(starts, branch{state: state})
	}
	if starts == nil {
		starts = s.branches(nil)
	}
	for idle := 0; idle < maxIdleWalks && s.Budget > 0 && ctx.Err() == nil; idle++ {
		before := len(s.samples)
		if s.walk(starts); len(s.samples) > before {
			idle = -1
		}
	}
	return s.samples
}

type sampler struct {
	Sampling
	*replay.Judge
	random  *rand.Rand
	taken   map[string]int // by action
	seen    map[uint64]bool
	samples []value.State
}

type branch struct {
	action string
	state  value.State
}

func (s *sampler) walk(choices []branch) {
	var state value.State
	bias := map[string]float64{}
	for step := 0; step <= s.Length && len(choices) > 0 && s.Budget > 0; step++ {
		at := s.choose(choices, bias)
		next := choices[at]
		if admitted, _ := s.Admits(state, next.state); !admitted {
			choices = slices.Concat(choices[:at], choices[at+1:])
			continue
		}
		s.taken[next.action]++
		state, choices = next.state, s.branches(next.state)
	}
}

// choose favours the actions that have seldom been taken, times a bias that lasts for one walk.
func (s *sampler) choose(choices []branch, bias map[string]float64) int {
	instances := map[string]int{}
	for _, choice := range choices {
		if instances[choice.action]++; bias[choice.action] == 0 {
			bias[choice.action] = s.random.ExpFloat64() * s.random.ExpFloat64()
		}
	}
	return max(0, pick(s.random, len(choices), func(i int) float64 {
		action := choices[i].action
		return bias[action] / float64(instances[action]*(1+s.taken[action]))
	}))
}

// pick draws an index below n in proportion to its weight. It returns -1 if all weights are 0.
func pick(random *rand.Rand, n int, weight func(int) float64) int {
	picked, total := -1, 0.0
	for i := range n {
		if w := weight(i); w > 0 {
			if total += w; random.Float64()*total < w {
				picked = i
			}
		}
	}
	return picked
}

// branches records and returns the first successors of a state, or the first initial states.
func (s *sampler) branches(from value.State) (branches []branch) {
	if s.Pause != nil {
		s.Pause()
	}
	keep := func(step eval.Step) bool {
		s.Budget--
		if step.Error != nil || step.State.Equal(from) || size(step.State, maxSampleSize) > maxSampleSize {
			return s.Budget > 0
		}
		state := slices.Clone(step.State)
		branches = append(branches, branch{step.Name(), state})
		if hash := state.Hash(); !s.seen[hash] {
			s.seen[hash], s.samples = true, append(s.samples, state)
		}
		return len(branches) < maxBranches
	}
	s.Budget--
	// A sample is only a hint, so an error just makes it smaller.
	_ = s.Branches(from, keep)
	return branches
}

// size counts the values inside, until there are more than the limit.
func size(values []value.Value, limit int) (count int) {
	for _, v := range values {
		switch v := v.(type) {
		case *value.Set:
			count += size(v.Elements(), limit-count)
		case *value.Func:
			count += size(v.Values(), limit-count)
		case *value.String:
			count += len(v.Text) / 16
		}
		if count++; count > limit {
			break
		}
	}
	return count
}
