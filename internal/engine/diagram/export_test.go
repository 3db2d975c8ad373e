package diagram

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
)

// RunStressed is Run with limits so small that tiny systems are collected, interrupted and sifted.
func RunStressed(ctx context.Context, task engine.Task, board *engine.Board) error {
	p := newProblem(task, board)
	p.tuning = tuning{nodes: 1 << 16, garbage: -1, buildSteps: p.tuning.buildSteps, firstSlice: 2, siftAt: 2}
	return p.solve(ctx)
}
