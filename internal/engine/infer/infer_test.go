package infer_test

import (
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/infer"
)

func TestProvesWhatTheOracleDoesNotReach(t *testing.T) {
	proved, unreachable := 0, 0
	for seed := range uint64(30) {
		task := enginetest.Random(seed, enginetest.Shape{Integer: seed%3 == 0})
		board := engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(task.Goals)), false)
		if err := infer.Run(t.Context(), task, board); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		oracle := enginetest.NewOracle(task.System)
		for i, entry := range board.Entries() {
			if fault := oracle.Falsehood(task.Goals[i], entry); fault != "" {
				t.Fatalf("seed %d, goal %d: %s", seed, i, fault)
			}
			if oracle.Distance(task.Goals[i]) == engine.Unlimited {
				unreachable++
			}
			if entry.SafeTo == engine.Unlimited {
				proved++
			}
		}
	}
	if proved == 0 || proved < unreachable*9/10 {
		t.Errorf("proved %d of %d goals", proved, unreachable)
	}
}

// Coins move from a purse to two boxes, one of which takes two at a time.
func TestFindsAConservedSum(t *testing.T) {
	g := term.NewGraph()
	total, purse, singles, pairs, start, zero := g.IntVar(), g.IntVar(), g.IntVar(), g.IntVar(), g.IntVar(), g.Number(0)
	plus := func(x term.Term, n int64) term.Term { return g.Arithmetic(term.OpAdd, x, g.Number(n)) }
	atMost := func(x, y term.Term) term.Term { return g.Arithmetic(term.OpLessEqual, x, y) }
	sys := &system.System{Graph: g, Constraint: term.True}
	for _, now := range []term.Term{total, purse, singles, pairs} {
		sys.Vars = append(sys.Vars, system.Var{Now: now, Next: g.IntVar()})
	}
	sys.Starts = []system.Action{{
		Inputs: []term.Term{start}, Guard: atMost(zero, start),
		Writes: []system.Write{{Var: 0, Value: start}, {Var: 1, Value: start}, {Var: 2, Value: zero}, {Var: 3, Value: zero}},
	}}
	sys.Actions = []system.Action{
		{Guard: atMost(g.Number(1), purse), Writes: []system.Write{{Var: 1, Value: plus(purse, -1)}, {Var: 2, Value: plus(singles, 1)}}},
		{Guard: atMost(g.Number(2), purse), Writes: []system.Write{{Var: 1, Value: plus(purse, -2)}, {Var: 3, Value: plus(pairs, 1)}}},
		{Guard: atMost(g.Number(1), pairs), Writes: []system.Write{{Var: 1, Value: plus(purse, 2)}, {Var: 3, Value: plus(pairs, -1)}}},
	}
	// The second goal is reached, but only from a start that the samples do not have.
	goals := []engine.Goal{{Safety: system.Goal{State: atMost(purse, total).Not()}}, {Safety: system.Goal{State: atMost(g.Number(5000), g.Arithmetic(term.OpMultiply, g.Number(2), singles))}}}
	board := engine.NewBoard([]int{engine.Unlimited, engine.Unlimited}, false)
	if err := infer.Run(t.Context(), engine.Task{System: sys, Goals: goals}, board); err != nil {
		t.Fatal(err)
	}
	if first, second := board.Entry(0).SafeTo, board.Entry(1).SafeTo; first != engine.Unlimited || second != -1 {
		t.Errorf("safe to %d and %d", first, second)
	}
}

func BenchmarkRun(b *testing.B) {
	task := enginetest.Random(1, enginetest.Shape{})
	for b.Loop() {
		if err := infer.Run(b.Context(), task, engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(task.Goals)), false)); err != nil {
			b.Fatal(err)
		}
	}
}
