package diagram_test

import (
	"context"
	"errors"
	"testing"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/diagram"
	"github.com/fathom/fathom/internal/engine/enginetest"
)

func TestAgreesWithOracle(t *testing.T) {
	for name, suite := range map[string]enginetest.Suite{
		"safety":   {Seeds: 120, Proves: true},
		"liveness": {Seeds: 180, AnyTrace: true, Shape: enginetest.Shape{Lassos: true}},
	} {
		suite.Engine = diagram.Run
		t.Run(name, suite.Run)
		suite.Engine, suite.Seeds = diagram.RunStressed, suite.Seeds/3
		t.Run(name+" under stress", suite.Run)
		for _, optimisation := range []string{diagram.Ordering, diagram.Sifting, diagram.Backward, diagram.Saturation} {
			suite.Without, suite.Seeds = []string{optimisation}, 20
			t.Run(name+" without "+optimisation, suite.Run)
		}
	}
}

func TestCountsTheOraclesStates(t *testing.T) {
	for seed := range uint64(100) {
		task := enginetest.Random(seed, enginetest.Shape{})
		want, got := engine.Listing{Complete: true}, engine.Listing{}
		for _, state := range enginetest.NewOracle(task.System).States {
			if task.System.Valuation(state, system.Action{}, nil).Holds(task.System.Constraint) {
				want.States++
			}
		}
		task.Without = []string{diagram.Backward}
		task.Goals, task.Listed = []engine.Goal{{}}, func(l engine.Listing) { got = l }
		if err := diagram.RunStressed(t.Context(), task, engine.NewBoard([]int{engine.Unlimited}, true)); err != nil || got != want {
			t.Fatalf("seed %d: got %+v and %v, want %+v", seed, got, err, want)
		}
	}
}

// twins is a system of two numbers that start equal, at any value, and count down together. They
// are declared one after the other, an order in which their equality has 2^width nodes.
// The goals are that they differ, and that they never reach 0 although they count fairly.
func twins(width int) engine.Task {
	g := term.NewGraph()
	sys := &system.System{Graph: g, Constraint: term.True, Words: make([][]int, 2)}
	start, count := system.Action{Guard: term.True}, system.Action{}
	for range width {
		start.Inputs = append(start.Inputs, g.Var())
	}
	for word := range sys.Words {
		borrow := term.True
		for i := range width {
			v, now := len(sys.Vars), g.Var()
			sys.Vars, sys.Words[word] = append(sys.Vars, system.Var{Now: now, Next: g.Var()}), append(sys.Words[word], v)
			start.Writes = append(start.Writes, system.Write{Var: v, Value: start.Inputs[i]})
			count.Writes, borrow = append(count.Writes, system.Write{Var: v, Value: g.Xor(now, borrow)}), g.And(borrow, now.Not())
		}
		count.Guard = borrow.Not()
	}
	sys.Starts, sys.Actions = []system.Action{start}, []system.Action{count}
	differ := term.False
	for i := range width {
		differ = g.Or(differ, g.Xor(sys.Vars[i].Now, sys.Vars[width+i].Now))
	}
	fair := ltl.Apply(ltl.WeakFair, ltl.Of(count.Guard), ltl.Of(g.Xor(sys.Vars[0].Now, sys.Vars[0].Next)))
	never := ltl.Violation(ltl.Apply(ltl.Eventually, ltl.Of(count.Guard.Not())), []*system.Formula{fair})
	return engine.Task{System: sys, Goals: []engine.Goal{{Safety: system.Goal{State: differ}}, {Lasso: never}}}
}

func TestInterleavesWideNumbers(t *testing.T) {
	task, board := twins(40), engine.NewBoard([]int{engine.Unlimited, -1}, true)
	var listing engine.Listing
	task.MaxMemory, task.Listed = 1<<22, func(l engine.Listing) { listing = l }
	if err := diagram.Run(t.Context(), task, board); err != nil || board.Entry(0).SafeTo != engine.Unlimited || listing.States != 1<<40 {
		t.Errorf("got %v, %+v and %+v", err, board.Entry(0), listing)
	}
}

func TestGivesUpAtTheMemoryLimit(t *testing.T) {
	task, board := twins(40), engine.NewBoard([]int{engine.Unlimited, engine.Unlimited}, true)
	task.MaxMemory, task.System.Words, task.Without = 1<<22, nil, []string{diagram.Ordering}
	if err := diagram.Run(t.Context(), task, board); !errors.Is(err, engine.ErrMemory) || !errors.Is(err, engine.ErrGaveUp) || board.Entry(0).SafeTo >= 0 {
		t.Errorf("got %v and %+v", err, board.Entry(0))
	}
}

func TestProvesNothingOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	task, board := twins(40), engine.NewBoard([]int{-1, engine.Unlimited}, true)
	task.Pause = cancel
	if err := diagram.Run(ctx, task, board); err != nil || !board.Entry(1).Open() {
		t.Errorf("got %v and %+v", err, board.Entry(1))
	}
}

func TestGivesUpForIntegers(t *testing.T) {
	task := enginetest.Random(1, enginetest.Shape{Integer: true})
	if err := diagram.Run(t.Context(), task, engine.NewBoard(make([]int, len(task.Goals)), true)); !errors.Is(err, engine.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFairCycles(b *testing.B) {
	task := twins(12)
	for b.Loop() {
		board := engine.NewBoard([]int{engine.Unlimited, engine.Unlimited}, true)
		if err := diagram.Run(b.Context(), task, board); err != nil || board.Entry(1).SafeTo != engine.Unlimited {
			b.Fatalf("got %v and %+v", err, board.Entry(1))
		}
	}
}
