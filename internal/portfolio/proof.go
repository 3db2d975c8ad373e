package portfolio

import (
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/tla/encoded"
)

// Proof is an inductive invariant of an encoding that no behaviour escapes from.
type Proof struct {
	Encoding *encoded.Model
	Clauses  []engine.Clause
}

// keepProof records the invariant behind the goals that are proved so far.
func (r *round) keepProof(entries []engine.Entry) {
	if !r.options.NeedsInvariant || entries[r.escape()].SafeTo < engine.Unlimited {
		return
	}
	proof := &Proof{Encoding: r.guess.encoding}
	for goal, entry := range entries {
		if r.task.Goals[goal].Lasso != nil {
			continue
		}
		if entry.SafeTo == engine.Unlimited && entry.Invariant == nil && entry.SafeBy != ic3.Name && !r.task.Goals[goal].Safety.IsFalse() {
			return
		}
		proof.Clauses = append(proof.Clauses, entry.Invariant...)
	}
	r.note(func(f *findings) { f.proof = proof })
}
