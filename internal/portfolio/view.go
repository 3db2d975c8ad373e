package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// searchUnderView looks for the lassos that only a VIEW closes. A behaviour whose log grows for ever
// has no lasso, but it is a counterexample for TLC if the view hides the growth. This search comes
// before the others and has a counted effort, so that the answer is the same with every engine.
func (p *portfolio) searchUnderView(ctx context.Context) error {
	m, indexes := *p.model, []int(nil)
	m.Properties = nil
	for i, property := range p.model.Properties {
		if property.Kind == model.Liveness {
			m.Properties, indexes = append(m.Properties, property), append(indexes, i)
		}
	}
	if m.Spec.View == nil || len(indexes) == 0 {
		return nil
	}
	options := p.options
	options.Effort, options.FailFast, options.Shortest = &engine.Effort{Depth: -1, States: viewStates}, false, true
	merged := newPortfolio(&m, options, p.scheduler.clock)
	merged.effort.expect(modelSide)
	err := merged.run(ctx, []search{func(ctx context.Context) error {
		r := row{name: exploreName, traits: parallel, share: exploreShare}
		return merged.list(ctx, r, explore.Options{View: m.Spec.View}, func(property int, claim replay.Claim) { merged.reach(ctx, property, claim, r.name) })
	}})
	for i, r := range merged.ledger.Entries() {
		p.enterUnderView(ctx, indexes[i], r)
	}
	return err
}

func (p *portfolio) enterUnderView(ctx context.Context, property int, r record) {
	switch {
	case r.Trace != nil && (!closesUnderView(r.Trace) || p.options.TrustConfig || p.repeats(ctx, r.Trace)):
		p.ledger.Reach(property, *r.Trace, r.TraceBy)
	case r.Trace != nil:
		p.update(func(f *findings) {
			f.notes = append(f.notes, "Under the VIEW a lasso violates "+p.model.Properties[property].Name+
				", but the spec cannot keep going round it. TLC reports it, and so does --trust-config.")
		})
	case p.options.TrustConfig && r.SafeTo >= 0:
		p.assume(result.AssumesView)
		p.ledger.MarkSafe(property, r.SafeTo, r.SafeBy)
	}
}

func closesUnderView(trace *behaviour.Trace) bool {
	return trace.Loop != nil && trace.Loop.Closing != nil
}

// repeats reports whether the spec can follow the views of the loop for viewRepeats more steps.
func (p *portfolio) repeats(ctx context.Context, lasso *behaviour.Trace) bool {
	const kept = 8 // of the states that fit each step
	judge, loop := replay.NewJudge(ctx, p.model), lasso.States[lasso.Loop.To:]
	view := func(state value.State) value.Value {
		v, _ := judge.Value(p.model.Spec.View, state, nil)
		return v
	}
	states := []value.State{lasso.Loop.Closing}
	for step := 1; step <= viewRepeats && len(states) > 0; step++ {
		var next []value.State
		wanted := view(loop[step%len(loop)])
		for _, from := range states {
			_ = judge.Successors(p.model.Next, from, func(s eval.Step) bool {
				if s.Error != nil || s.State.Equal(from) {
					return true
				}
				to := slices.Clone(s.State)
				if v := view(to); v != nil && wanted != nil && value.Equal(v, wanted) && !slices.ContainsFunc(next, to.Equal) {
					if admitted, _ := judge.Admits(from, to); admitted {
						next = append(next, to)
					}
				}
				return len(next) < kept
			})
		}
		states = next
	}
	return len(states) > 0
}
