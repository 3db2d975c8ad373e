package portfolio

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/portfolio/selfcheck"
	"github.com/fathom/fathom/internal/tla/model"
)

// verify compares the round's encoding with the interpreter. No engine runs on one that differs, and
// that is an internal error unless the interpreter's searches settle everything.
func (r *round) verify(ctx context.Context) (sound bool) {
	r.attempt(ctx, func(ctx context.Context) (err error) {
		g := r.guess
		g.work(func() { r.samples, err = selfcheck.Compare(ctx, g.model, g.encoding, g.options.Samples) })
		if sound = err == nil; sound || ctx.Err() != nil {
			return err
		}
		r.update(func(f *findings) { f.notes = append(f.notes, "A circuit was set aside: "+err.Error()+".") })
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, err)
	})
	return sound
}

// verifyInvariants tries the invariants behind the proofs on the samples. Those are reachable in the
// circuit once nothing escapes from it, unless it has more bits for a state than the state determines.
func (r *round) verifyInvariants(entries []engine.Entry) error {
	remembers := len(r.model.ActionConstraints) > 0 || slices.ContainsFunc(r.model.Properties, func(p model.Property) bool { return p.LastAction != "" })
	if entries[r.escape()].SafeTo < engine.Unlimited || remembers || r.guess.encoding.Slotted {
		return nil
	}
	for goal, entry := range entries[:r.escape()] {
		if r.task.Goals[goal].Lasso == nil && selfcheck.Refutes(r.task.System, r.samples, entry.Invariant) {
			return r.fault(goal, "the invariant of %s is false in a reachable state", entry.SafeBy)
		}
	}
	return nil
}
