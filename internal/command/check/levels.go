package check

import (
	"context"

	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/tla/model"
)

// Level is portfolio.Level.
type Level = portfolio.Level

// Levels is portfolio.Levels.
func Levels(ctx context.Context, m *model.Model, options Options, visit func(Level) bool) error {
	return portfolio.Levels(ctx, m, options.search(), visit)
}
