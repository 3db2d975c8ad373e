package ic3

import (
	"context"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/solver"
)

// The random systems need too few lemmas to be seeded at the usual time.
func TestEarlySeedingAgreesWithOracle(t *testing.T) {
	early := func(ctx context.Context, task engine.Task, board *engine.Board) error {
		return run(ctx, task, board, 2)
	}
	enginetest.Suite{Engine: early, Seeds: 100, Proves: true, Solver: solver.Repair}.Run(t)
}
