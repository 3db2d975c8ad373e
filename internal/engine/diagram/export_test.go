package diagram

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
)

// RunStressed is Run with limits so small that tiny systems are collected, interrupted and sifted.
func RunStressed(ctx context.Context, task engine.Task, board *engine.Board) error {
	p := newProblem(task, board)
	t := &p.tuning
	t.nodes, t.garbage, t.firstSlice, t.shortestSteps, t.siftAt = 1<<16, 64, 2, 0, 2
	if len(task.System.Actions)%2 == 0 {
		t.goalSteps = 0
	}
	return p.solve(ctx)
}
