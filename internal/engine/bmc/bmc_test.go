package bmc_test

import (
	"errors"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: bmc.Run, Seeds: 120}.RunVariants(t, unroll.GuardedWrites, unroll.OneHotSteps)
}

func TestAgreesWithOracleOnIntegers(t *testing.T) {
	enginetest.Suite{Engine: bmc.Run, Seeds: 30, Shape: enginetest.Shape{Integer: true}}.Run(t)
}

func TestGivesUpAtMemoryLimit(t *testing.T) {
	task := enginetest.Random(1, enginetest.Shape{})
	task.Goals, task.MaxMemory = []engine.Goal{{Safety: task.Goals[0].Safety}, {}}, 1<<20
	board := engine.NewBoard([]int{0, engine.Unlimited}, false)
	if err := bmc.Run(t.Context(), task, board); !errors.Is(err, engine.ErrGaveUp) || !board.Entry(1).Open() {
		t.Errorf("got %v and %+v", err, board.Entry(1))
	}
}
