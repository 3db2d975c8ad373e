package kinduct_test

import (
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/kinduct"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: kinduct.Run, Seeds: 80}.RunVariants(t, kinduct.Guesses)
}

func TestAgreesWithOracleOnIntegers(t *testing.T) {
	enginetest.Suite{Engine: kinduct.Run, Seeds: 25, Shape: enginetest.Shape{Integer: true}}.Run(t)
}

// In a queue that is sent to and received from for ever, received = sent + 3 is k-inductive for no k.
func TestGuessesProveWhatInductionAloneCannot(t *testing.T) {
	g := term.NewGraph()
	sent, received, zero := g.IntVar(), g.IntVar(), g.Number(0)
	plus := func(x term.Term, n int64) term.Term { return g.Arithmetic(term.OpAdd, x, g.Number(n)) }
	sys := &system.System{
		Graph: g, Constraint: term.True,
		Vars:   []system.Var{{Now: sent, Next: g.IntVar()}, {Now: received, Next: g.IntVar()}},
		Starts: []system.Action{{Guard: term.True, Writes: []system.Write{{Var: 0, Value: zero}, {Var: 1, Value: zero}}}},
		Actions: []system.Action{
			{Guard: term.True, Writes: []system.Write{{Var: 0, Value: plus(sent, 1)}}},
			{Guard: g.Arithmetic(term.OpEqual, sent, received).Not(), Writes: []system.Write{{Var: 1, Value: plus(received, 1)}}},
		},
	}
	goals := []engine.Goal{{Safety: system.Goal{State: g.Arithmetic(term.OpEqual, received, plus(sent, 3))}}}
	for want, without := range map[int][]string{engine.Unlimited: nil, 6: {kinduct.Guesses}} {
		board := engine.NewBoard([]int{6}, false)
		err := kinduct.Run(t.Context(), engine.Task{System: sys, Goals: goals, Without: without}, board)
		if got := board.Entry(0).SafeTo; got != want || err != nil {
			t.Errorf("without %v: safe to %d, %v; want %d", without, got, err, want)
		}
	}
}
