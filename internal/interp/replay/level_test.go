package replay_test

import (
	"errors"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestAReplayKnowsTheLevel(t *testing.T) {
	m := spectest.Model(t, `EXTENDS Naturals, TLC
VARIABLE x
Init == x = TLCGet("level")
Next == x' = 10 * TLCGet("level")
Inv == TLCGet("level") < 3`, "INIT Init NEXT Next INVARIANT Inv")
	claim := replay.Claim{Property: m.Properties[0], States: []value.State{{value.Int(0)}, {value.Int(10)}, {value.Int(20)}}, Progress: &eval.Progress{}}
	if trace, err := replay.Confirm(t.Context(), m, claim); err != nil || len(trace.Actions) != 2 {
		t.Errorf("got %v, %v; want a trace of 2 steps", trace, err)
	}
	claim.States = claim.States[:2]
	if _, err := replay.Confirm(t.Context(), m, claim); !errors.As(err, new(*replay.Mismatch)) {
		t.Errorf("got %v, want a mismatch", err)
	}
}
