// Package assemble builds a transition system, or the obligations of an induction, from a model.
package assemble

import (
	"context"
	"slices"

	"github.com/fathom/fathom/encode/internal/layout"
	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Guessing ends after this many rounds, or once they have done this much work together.
const (
	maxRounds     = 16
	guessBudget   = 1_500_000
	summaryBudget = 400_000
)

// A layout gets slots if one of its pools may have more members than this.
const manyMembers = 512

// sampledBits is the size up to which samples widen a layout with slots.
const sampledBits = 4000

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

// A guesser encodes a model in ever wider layouts.
type guesser struct {
	model   *model.Model
	options encoded.Options
	// evaluator returns a new one, with a new graph.
	evaluator func() *partial.Evaluator
	// given is the layout before the samples.
	given, layout *layout.Layout
	// latest is the last draft that can serve as the encoding.
	latest *draft
}

// guess encodes Next again and again, each time with room for what the last one could produce.
func guess(ctx context.Context, m *model.Model, options encoded.Options) (*draft, error) {
	constants := partial.Constants{}
	g := guesser{model: m, options: options, evaluator: func() *partial.Evaluator {
		v := partial.New(ctx, m.Spec, constants)
		v.Pause, v.Guards = options.Pause, options.Guards
		return v
	}}
	err := partial.Guarded(func() {
		g.start()
		if slotted := g.slotted(); slotted != nil {
			v := g.evaluator()
			g.latest = newDraft(v, m, slotted.Arranged(v.Watch))
		} else {
			g.growBits()
		}
	})
	if g.latest == nil || ctx.Err() != nil && err != nil {
		return nil, err
	}
	// If a wider guess has run into a limit, the one before it still serves.
	return g.latest, nil
}

func (g *guesser) start() {
	v, options := g.evaluator(), g.options
	if g.layout, _ = options.Layout.(*layout.Layout); g.layout == nil {
		g.layout = layout.New(len(g.model.Spec.Variables))
	}
	g.given = withInitialStates(v, g.model.Init, g.layout.Closed(options.Symmetric, options.Permutations))
	if g.layout = g.given; !g.given.IsSlotted() {
		g.layout, _ = g.given.With(options.Samples, layout.LargestSample, v.Watch)
	}
}

// slotted returns a layout with slots if those are allowed and some pool is large, or else nil. It finds
// the values of the fields on summaries of the layout, so that the model is encoded in full only once.
func (g *guesser) slotted() *layout.Layout {
	allowed := g.options.Slots && !slices.Contains(g.options.Without, encoded.Slots)
	if !g.layout.IsSlotted() && (!allowed || g.layout.Slotted().PoolSize() == 0) {
		return nil
	}
	l := g.withSmallSamples()
	// If a summary runs into a limit, the layout so far still serves. The end of the context shows again at once.
	_ = partial.Guarded(func() {
		for round, spent, grew := 0, 0, true; grew && round < maxRounds && spent < summaryBudget; round++ {
			v := g.evaluator()
			v.Budget = guessBudget
			l, grew = newDraft(v, g.model, l.Summary()).grow(l, false)
			spent += v.Work()
		}
	})
	if !g.layout.IsSlotted() && l.PoolSize() <= manyMembers {
		return nil
	}
	return l
}

// withSmallSamples returns a layout with slots. It leaves out the larger samples while it has too many
// bits, since a solver finds most bugs among small states, and finds them sooner in a small circuit.
func (g *guesser) withSmallSamples() *layout.Layout {
	sizes, order := make([]int, len(g.options.Samples)), make([]int, len(g.options.Samples))
	for i, state := range g.options.Samples {
		sizes[i], order[i] = layout.Size(state), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return sizes[i] - sizes[j] })
	samples := make([]value.State, len(order))
	for i, at := range order {
		samples[i] = g.options.Samples[at]
	}
	for ; ; samples = samples[:len(samples)/2] {
		v := g.evaluator()
		l, _ := g.given.Slotted().With(samples, layout.LargestSample, v.Watch)
		if len(samples) <= len(order)/16 || len(l.Arranged(v.Watch).Allocate(v.Builder).Vars) <= sampledBits {
			return l
		}
	}
}

func (g *guesser) growBits() {
	rounds := maxRounds
	if g.options.Unbounded {
		rounds *= 4 // counters that feed each other use up their allowances in turn, and only then become integer terms
	}
	for round, spent, grew := 0, 0, true; grew && round < rounds && spent < guessBudget; round++ {
		v := g.evaluator()
		if g.latest != nil {
			v.Budget = guessBudget + 2*spent
		}
		g.latest = newDraft(v, g.model, g.layout)
		v.Budget = partial.MaxWork
		g.layout, grew = g.latest.grow(g.layout, g.options.Unbounded)
		spent += v.Work()
	}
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

func (d *draft) grow(l *layout.Layout, unbounded bool) (*layout.Layout, bool) {
	growth := l.Grow(d.Builder, unbounded)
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
