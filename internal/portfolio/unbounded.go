package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// A counter that grows for ever overflows TLC's 32 bits in the end, so a proof over unbounded integers
// and an overflow can both be right. The proof waits for searchForOverflow, and an overflow after more
// than overflowSteps waits for the proof. An earlier one is never held back, since it is a fault of the spec.

func (p *portfolio) unboundedEngines() []row {
	return p.options.chosen(func(r row) bool { return p.options.proves() && r.is(integers) })
}

// proveUnbounded searches an encoding with integers in place of the counters that keep growing.
func (p *portfolio) proveUnbounded(ctx context.Context, options encoded.Options) error {
	defer p.settleUnbounded()
	rows := p.unboundedEngines()
	g := p.newGuess(ctx)
	g.options.Layout, g.options.Samples, g.options.Unbounded = options.Layout, options.Samples, true
	searched := false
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
				if !searched {
					searched = true
					p.searchForOverflow(ctx)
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
	return p.ledger.Entry(p.model.ErrorProperty()).SafeTo == engine.Unlimited && slices.Contains(p.found().assumes, result.AssumesUnboundedIntegers)
}

// postOverflow reports whether a trace over unbounded integers fails to replay because of an evaluation error, and posts that.
func (p *portfolio) postOverflow(ctx context.Context, claim replay.Claim, mismatch *replay.Mismatch, by string) bool {
	index := p.model.ErrorProperty()
	if index < 0 || !p.found().integers {
		return false
	}
	trace := replay.ErrorBehind(ctx, p.model, claim, mismatch)
	if trace != nil {
		p.ledger.Reach(index, *trace, by)
	}
	return trace != nil
}
