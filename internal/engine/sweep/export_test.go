package sweep

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
)

// RunOnCofactors is Run as it goes on once the search of inputs has proved slow.
func RunOnCofactors(ctx context.Context, task engine.Task, board *engine.Board) error {
	return sweep(ctx, task, board, strategy{cofactors: true}, (*goalSearch).run)
}
