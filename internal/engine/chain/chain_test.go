package chain_test

import (
	"context"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: chain.Run, Seeds: 120}.RunVariants(t, unroll.GuardedWrites, chain.Waypoints)
}

func TestAgreesWithOracleOnIntegers(t *testing.T) {
	enginetest.Suite{Engine: chain.Run, Seeds: 20, Shape: enginetest.Shape{Integer: true}}.Run(t)
}

func TestAPostponedGoalIsSettledToo(t *testing.T) {
	for _, effort := range []int{0, 1 << 30} {
		enginetest.Suite{Engine: chain.Postponing(0, effort), Seeds: 40}.Run(t)
	}
}

func TestOtherCopiesAgreeWithOracle(t *testing.T) {
	enginetest.Suite{Seeds: 40, Engine: func(ctx context.Context, task engine.Task, board *engine.Board) error {
		task.Seed = 3
		return chain.Run(ctx, task, board)
	}}.Run(t)
}
