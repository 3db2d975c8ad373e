// Package induct checks that a candidate invariant holds initially, survives every action and implies other predicates.
package induct

import "github.com/fathom/fathom/internal/tla/model"

// Options say what to check, and how. A time limit comes through the context.
type Options struct {
	// Candidate lists the predicates whose conjunction should be inductive.
	Candidate []model.Named
	Implies   []model.Named
	// Solver is "z3", "cadical", or empty for the best one for the model.
	Solver string
}
