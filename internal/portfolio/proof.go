package portfolio

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// Proof is an encoding that no behaviour escapes from, with the invariant that shows it.
type Proof struct {
	Encoding *encoded.Model
	// Goals are the proved ones that an invariant is written for: all but deadlock, and the escape.
	Goals []system.Goal
	// Complete says that the Clauses are inductive and exclude the Goals. Only IC3's proofs have clauses.
	Complete bool
	Clauses  []engine.Clause
}

// keepProof records the invariant behind the goals that are proved so far.
func (r *round) keepProof(entries []engine.Entry) {
	if !r.options.NeedsInvariant || entries[r.escape()].SafeTo < engine.Unlimited {
		return
	}
	encoding := r.guess.encoding
	proof := &Proof{Encoding: encoding, Complete: encoding.Meanings != nil && !encoding.System.HasIntegers()}
	for i, entry := range entries {
		goal := r.task.Goals[i]
		if goal.Lasso != nil || entry.SafeTo < engine.Unlimited || i < r.escape() && r.model.Properties[i].Kind == model.Deadlock {
			continue
		}
		proof.Complete = proof.Complete && (entry.Invariant != nil || entry.SafeBy == ic3.Name || goal.Safety.IsFalse())
		proof.Goals, proof.Clauses = append(proof.Goals, goal.Safety), append(proof.Clauses, entry.Invariant...)
	}
	r.update(func(f *findings) { f.proof = proof })
}
