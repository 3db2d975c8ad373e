package check

import (
	"context"

	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

func emitInvariant(ctx context.Context, m *model.Model, name string, proof *portfolio.Proof, r *result.Result) {
	invariant.Emit(ctx, m, proof, invariant.Options{Module: name}, r)
}
