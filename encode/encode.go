// Package encode turns a model into terms that the engines can search.
//
// Its packages are layers: number and sym hold symbolic values, partial evaluates expressions over
// them, layout maps state variables to bits, and assemble builds the result.
package encode

import (
	"context"

	"github.com/fathom/fathom/encode/internal/assemble"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// Model encodes a model's behaviours and properties. The error is the context's, or names the
// expression at which a limit was reached.
func Model(ctx context.Context, m *model.Model, options encoded.Options) (*encoded.Model, error) {
	return assemble.Model(ctx, m, options)
}

// Induction encodes what it takes for the conjuncts to be an inductive invariant that implies
// each of the other predicates.
func Induction(ctx context.Context, m *model.Model, conjuncts, implied []model.Named, options ...encoded.InductionOptions) (*encoded.Induction, error) {
	return assemble.Induction(ctx, m, conjuncts, implied, options...)
}
