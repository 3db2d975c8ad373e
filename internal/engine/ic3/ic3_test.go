package ic3_test

import (
	"errors"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: ic3.Run, Seeds: 80, Proves: true}.RunVariants(t,
		unroll.GuardedWrites, ic3.Witnesses, ic3.Rescheduling, ic3.Seeding)
}

func TestStepsAsideForIntegers(t *testing.T) {
	task, board := enginetest.Random(0, enginetest.Shape{Integer: true}), engine.NewBoard([]int{5, 5, 5, 5}, false)
	if err := ic3.Run(t.Context(), task, board); !errors.Is(err, engine.ErrStepsAside) {
		t.Errorf("got %v", err)
	}
}
