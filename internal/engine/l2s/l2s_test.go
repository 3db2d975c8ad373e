package l2s_test

import (
	"testing"

	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/l2s"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: l2s.Run, Seeds: 120, AnyTrace: true, Shape: enginetest.Shape{Lassos: true}}.Run(t)
}
