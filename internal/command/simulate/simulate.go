// Package simulate checks random behaviours of a model. It can find a violation, and never rules one out.
package simulate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// What the command does unless told otherwise. Each behaviour that is kept becomes a file.
const (
	DefaultDepth      = 100
	DefaultTraces     = 100_000
	DefaultKeptTraces = 100
	// UntilStopped is the number of Traces of a run that only its context ends.
	UntilStopped = math.MaxInt
)

// Options say which behaviours to check. The result depends on all of them but Workers.
type Options struct {
	Depth, Traces int
	// Seed and Shard together choose the behaviours.
	Seed, Shard int
	// Keep puts the behaviours in the result. Each then starts afresh from an initial state.
	Keep bool

	// Search gives Properties, Workers, Without, Print and Progress.
	Search check.Options
}

// Run stops at the first violation. Finding none leaves every property unknown.
func Run(ctx context.Context, whole *model.Model, options Options) *result.Result {
	return result.Collect(whole.Spec, func(r *result.Result) error { return run(ctx, whole, options, r) })
}

func run(ctx context.Context, whole *model.Model, options Options, r *result.Result) error {
	r.Simulation = &result.Simulation{Depth: options.Depth, Seed: options.Seed, Shard: options.Shard}
	m, err := check.Select(whole, options.Search)
	if err != nil {
		return err
	}
	host := eval.Host{Print: options.Search.Print, Progress: &eval.Progress{Simulating: true}, Random: options.random(0)}
	if holds, err := check.AssumptionsOn(ctx, m.Spec, host, r); !holds || m.Init == nil {
		return err
	}
	check.WarnOfNoInitialState(ctx, m, r)
	s := &simulation{Options: options, model: m, progress: host.Progress}
	// As in TLC, the diameter of a simulation is the number of behaviours that have begun.
	host.Progress.Diameter = 1
	found := s.search(ctx, r.Simulation)
	host.Progress.Diameter = r.Simulation.Traces
	for i, p := range m.Properties {
		property := result.SafeTo(p, -1, 0, walk.Name)
		if found.trace != nil && found.property == i {
			property = result.Violation(p, found.trace, walk.Name)
		}
		r.Properties = append(r.Properties, property)
	}
	switch _, refuted := errors.AsType[*replay.Mismatch](found.err); {
	case found.trace != nil:
		return nil
	case refuted && m.Effects()&model.ReadsOrder != 0:
		return &source.Diagnostic{
			Class: source.Unsupported, Message: "a behaviour cannot be replayed, since it depends on registers or counts that earlier steps and behaviours have changed",
			Hint: "Use check or prove.",
		}
	case errors.Is(found.err, context.DeadlineExceeded) && options.Traces == UntilStopped:
		ctx = context.WithoutCancel(ctx) // the time limit is the end that was asked for
	case found.err != nil:
		return found.err
	}
	return check.Postconditions(ctx, m.Spec, host, true, r)
}

type simulation struct {
	Options
	model *model.Model
	// progress holds the registers. A model that has any is walked by one worker.
	progress *eval.Progress
	walked   atomic.Int64
}

// search runs the episodes side by side, and takes their outcomes in order, so that the workers change nothing.
func (s *simulation) search(parent context.Context, sum *result.Simulation) outcome {
	ctx, cancel := context.WithCancel(parent)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	workers := cmp.Or(s.Search.Workers, runtime.GOMAXPROCS(0))
	if s.model.Effects()&(model.Ordered|model.Prints) != 0 {
		workers = 1
	}
	var pending []chan outcome
	for episode, left := 0, s.Traces; left > 0 || len(pending) > 0; {
		if left > 0 && len(pending) < workers {
			index, walks, done := episode, min(left, walk.EpisodeWalks(episode)), make(chan outcome, 1)
			running.Go(func() {
				var o outcome
				defer func() { done <- o }()
				defer engine.Recover(&o.err)
				o = s.episode(ctx, index, walks)
			})
			pending, episode, left = append(pending, done), episode+1, left-walks
			continue
		}
		o := <-pending[0]
		pending = pending[1:]
		sum.Traces, sum.Behaviours = sum.Traces+o.walks, append(sum.Behaviours, o.behaviours...)
		if o.trace == nil && o.err != nil && ctx.Err() != nil {
			return firstViolation(pending, o)
		}
		if o.trace != nil || o.err != nil || o.last {
			return o
		}
	}
	return outcome{}
}

// firstViolation keeps what a later episode found before a limit cut an earlier one short.
func firstViolation(later []chan outcome, cut outcome) outcome {
	for _, done := range later {
		if o := <-done; o.trace != nil {
			return o
		}
	}
	return cut
}
