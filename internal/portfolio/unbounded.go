package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A counter that grows for ever overflows TLC's 32 bits in the end, so a proof over unbounded integers
// and an overflow can both be right. Which of them is reported must not be a race: an overflow that a
// walk meets within overflowSteps comes first, then the proof, then any later overflow.

func (p *portfolio) unboundedEngines() []row {
	return p.options.chosen(func(r row) bool { return p.options.proves() && r.is(integers) })
}

// proveUnbounded searches an encoding with integers in place of the counters that keep growing.
func (p *portfolio) proveUnbounded(ctx context.Context, options encoded.Options) error {
	defer p.settleUnbounded()
	rows := p.unboundedEngines()
	g := p.newGuess(ctx)
	g.options.Layout, g.options.Samples, g.options.Unbounded = options.Layout, options.Samples, true
	walked := false
	for widened := len(rows) > 0; widened && g.stats.Widenings <= unboundedWidenings; {
		var err error
		if g.work(func() { err = g.encode(ctx) }); err != nil || !g.encoding.System.HasIntegers() {
			return nil //nolint:nilerr // The exact encoding meets the same obstacle, and reports it.
		}
		r := p.newRound(g, rows)
		for goal := range r.task.Goals {
			r.board.Limit(goal, unboundedDepth)
		}
		r.relay = func(ctx context.Context, entries []engine.Entry) {
			if proved := r.provedGoals(entries); len(proved) > 0 {
				if !walked {
					walked = true
					p.walkToOverflow(ctx)
				}
				r.postUnbounded(ctx, entries, proved)
			}
		}
		widened = r.runEngines(ctx)
	}
	return nil
}

// provedGoals lists the open properties that are proved on the board. Its depths and traces say nothing
// of the model, since the encoding does not see overflow.
func (r *round) provedGoals(entries []engine.Entry) (proved []int) {
	for goal, entry := range entries[:r.escape()] {
		if entry.SafeTo == engine.Unlimited && entries[r.escape()].SafeTo == engine.Unlimited && r.horizon(goal) >= 0 {
			proved = append(proved, goal)
		}
	}
	return proved
}

func (r *round) postUnbounded(ctx context.Context, entries []engine.Entry, proved []int) {
	r.keepProof(entries)
	for _, goal := range proved {
		by := entries[goal].SafeBy
		if by == encoderName {
			by = entries[r.escape()].SafeBy
		}
		if ctx.Err() == nil && r.ledger.Entry(goal).Trace == nil {
			r.assume(result.AssumesUnboundedIntegers)
			r.ledger.MarkSafe(goal, engine.Unlimited, by)
		}
	}
}

// yieldsToUnboundedProof holds a late evaluation error back until it is known whether there is such a proof.
func (p *portfolio) yieldsToUnboundedProof(ctx context.Context, claim replay.Claim) bool {
	if claim.Property.Kind != model.Error || len(claim.States) <= overflowSteps {
		return false
	}
	select {
	case <-p.unboundedSettled:
	case <-ctx.Done():
		return true
	}
	return p.ledger.Entry(p.errorProperty()).SafeTo == engine.Unlimited && slices.Contains(p.found().assumes, result.AssumesUnboundedIntegers)
}

// postOverflow reports whether a trace over unbounded integers fails to replay because of an evaluation error, and posts that.
func (p *portfolio) postOverflow(ctx context.Context, claim replay.Claim, mismatch *replay.Mismatch, by string) bool {
	index := p.errorProperty()
	if index < 0 || !p.found().integers {
		return false
	}
	trace := replay.ErrorBehind(ctx, p.model, claim, mismatch)
	if trace != nil {
		p.ledger.Reach(index, *trace, by)
	}
	return trace != nil
}

// errorProperty is the index of the property that no evaluation error is reachable, or -1.
func (p *portfolio) errorProperty() int {
	return slices.IndexFunc(p.model.Properties, func(property model.Property) bool { return property.Kind == model.Error })
}

// walkToOverflow always steps to the state with the largest integers, and posts the error that it meets.
func (p *portfolio) walkToOverflow(ctx context.Context) {
	index := p.errorProperty()
	if index < 0 {
		return
	}
	j := p.newJob(row{name: walk.Name, share: overflowShare}, zeroDepth)
	p.scheduler.admit(j)
	defer p.scheduler.dismiss(j)
	judge, claim := replay.NewJudge(ctx, p.model), replay.Claim{Property: p.model.Properties[index]}
	var from value.State
	for budget := overflowSuccessors; len(claim.States) < overflowSteps && budget > 0 && ctx.Err() == nil; {
		j.pause(ctx)
		next, failed := largestSuccessor(judge, p.model, from, &budget)
		if next != nil && !failed {
			claim.States = append(claim.States, next)
			failed, _ = judge.Breaks(claim.Property, from, next)
		}
		if failed {
			p.reach(ctx, index, claim, exploreName)
		}
		if from = next; failed || next == nil {
			return
		}
	}
}

// largestSuccessor returns nil if there is none inside the constraints. From nil it takes an initial state.
func largestSuccessor(judge *replay.Judge, m *model.Model, from value.State, budget *int) (largest value.State, failed bool) {
	var states []value.State
	collect := func(step eval.Step) bool {
		if failed = step.Error != nil; !failed && !step.State.Equal(from) {
			states = append(states, slices.Clone(step.State))
		}
		*budget--
		return !failed && *budget > 0
	}
	// What the interpreter cannot list only shortens the walk.
	if from == nil {
		_ = judge.Initial(m.Init, collect)
	} else {
		_ = judge.Successors(m.Next, from, collect)
	}
	size := int64(-1)
	for _, state := range states {
		if admitted, _ := judge.Admits(from, state); admitted && magnitude(state...) > size {
			largest, size = state, magnitude(state...)
		}
	}
	return largest, failed
}

// magnitude is the sum of the absolute values of all integers inside.
func magnitude(values ...value.Value) (sum int64) {
	for _, v := range values {
		switch v := v.(type) {
		case value.Int:
			sum += int64(max(v, -v))
		case *value.Set:
			sum += magnitude(v.Elements()...)
		case *value.Func:
			sum += magnitude(v.Values()...)
		}
	}
	return sum
}
