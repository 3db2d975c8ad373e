// Package induct checks that a candidate invariant holds initially, survives every action and implies other predicates.
package induct

import (
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/model"
)

// Advice is the work, for Options.Without, of saying what would help a candidate that fails.
const Advice = "induct-advice"

// Options say what to check, and how. A time limit comes through the context.
type Options struct {
	// Candidate lists the predicates whose conjunction should be inductive. With Implies after it, it is the spec's Extra.
	Candidate []model.Named
	Implies   []model.Named
	// MaxSize is the most elements that are tried where the candidate states no bound; 0 means the default.
	MaxSize int
	// Search has the solver, the limits, RequireProof and Progress.
	Search check.Options
}
