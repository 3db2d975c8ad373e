package chain_test

import (
	"testing"

	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: chain.Run, Seeds: 120}.RunVariants(t, unroll.GuardedWrites)
}

func TestAgreesWithOracleOnIntegers(t *testing.T) {
	enginetest.Suite{Engine: chain.Run, Seeds: 20, Shape: enginetest.Shape{Integer: true}}.Run(t)
}
