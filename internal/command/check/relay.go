package check

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/replay"
)

// lookahead is how many steps beyond a goal's depth the encoding must be exact: a loop closes with one more.
func (r *round) lookahead(goal int) int {
	if r.task.Goals[goal].Lasso != nil {
		return 1
	}
	return 0
}

// instruct tells the board what is still wanted. The channel is closed when that may have changed.
func (r *round) instruct() <-chan struct{} {
	accounts, changed := r.read()
	exactTo := -1
	for goal, a := range accounts {
		if !a.open() {
			r.board.Limit(goal, -1)
			continue
		}
		r.board.Limit(goal, a.horizon)
		exactTo = max(exactTo, a.horizon+r.lookahead(goal))
	}
	r.board.Limit(r.escape(), exactTo)
	for goal, g := range r.task.Goals {
		if g.Lasso == nil && g.Safety.IsFalse() {
			r.board.Prove(goal, nil, encoderName)
		}
	}
	return changed
}

// relay enters in the ledger what the board shows of the model itself.
func (r *round) relay(ctx context.Context) {
	entries := r.board.Entries()
	escape := entries[r.escape()]
	r.keepProof(entries)
	for goal, entry := range entries[:r.escape()] {
		if entry.Trace != r.seen[goal].Trace && !r.proofsOnly {
			r.attempt(ctx, func(ctx context.Context) error { return r.reach(ctx, goal, r.claim(goal, *entry.Trace), entry.TraceBy) })
		}
		depth, by := entry.SafeTo, entry.SafeBy
		if escape.SafeTo < engine.Unlimited {
			depth = min(depth, escape.SafeTo-r.lookahead(goal))
		}
		if by == encoderName {
			by = escape.SafeBy
		}
		if depth == engine.Unlimited && r.seen[goal].Trace == nil && r.task.System.HasIntegers() {
			r.note(func(f *findings) { f.unboundedProof = true })
		}
		if depth == engine.Unlimited || !r.proofsOnly {
			r.clear(goal, depth, by)
		}
	}
	r.seen = entries
}

func (r *round) claim(goal int, trace system.Trace) replay.Claim {
	encoding := r.guess.encoding
	claim := replay.Claim{Property: r.model.Properties[goal], States: decode(encoding, trace), Witnesses: encoding.Witnesses(trace)}
	moves := trace.Steps
	if trace.Loop != nil {
		claim.Loop, moves = trace.Loop.To, append(slices.Clip(moves), trace.Loop.Move)
	}
	claim.Actions = make([]string, len(moves))
	for i, move := range moves {
		if move.Action != system.Stutter {
			claim.Actions[i] = encoding.System.Actions[move.Action].Name
		}
	}
	return claim
}
