package lasso_test

import (
	"testing"

	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: lasso.Run, Seeds: 200, Shape: enginetest.Shape{Lassos: true}}.RunVariants(t, unroll.GuardedWrites)
}

func TestAgreesWithOracleOnIntegers(t *testing.T) {
	enginetest.Suite{Engine: lasso.Run, Seeds: 40, Shape: enginetest.Shape{Lassos: true, Integer: true}}.Run(t)
}
