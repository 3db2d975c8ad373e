package ic3_test

import (
	"context"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/ic3"
)

func swap(sys *system.System, pairs ...[2]int) (renaming system.Action) {
	for _, pair := range pairs {
		renaming.Writes = append(renaming.Writes,
			system.Write{Var: pair[0], Value: sys.Vars[pair[1]].Now}, system.Write{Var: pair[1], Value: sys.Vars[pair[0]].Now})
	}
	return renaming
}

func TestAFalseSymmetryChangesNoVerdict(t *testing.T) {
	enginetest.Suite{Seeds: 60, Proves: true, Engine: func(ctx context.Context, task engine.Task, board *engine.Board) error {
		sys := task.System
		for i := 1; i < len(sys.Vars); i += 2 {
			sys.Symmetry.Renamings = append(sys.Symmetry.Renamings, swap(sys, [2]int{i / 2, i}))
		}
		return ic3.Run(ctx, task, board)
	}}.Run(t)
}

// Each process takes a lock, then enters, then leaves.
func TestCopiesSaveQueries(t *testing.T) {
	const processes = 8
	g := term.NewGraph()
	sys, start, clash := &system.System{Graph: g, Constraint: term.True}, system.Action{Guard: term.True}, term.False
	for i := range 2*processes + 1 {
		sys.Vars, start.Writes = append(sys.Vars, system.Var{Now: g.Var(), Next: g.Var()}), append(start.Writes, system.Write{Var: i})
	}
	sys.Starts = []system.Action{start}
	for holds := 1; holds < len(sys.Vars); holds += 2 {
		inside := holds + 1
		sys.Actions = append(sys.Actions,
			system.Action{Guard: sys.Vars[0].Now.Not(), Writes: []system.Write{{Var: 0, Value: term.True}, {Var: holds, Value: term.True}}},
			system.Action{Guard: sys.Vars[holds].Now, Writes: []system.Write{{Var: holds}, {Var: inside, Value: term.True}}},
			system.Action{Guard: sys.Vars[inside].Now, Writes: []system.Write{{Var: 0}, {Var: inside}}})
		for other := 2; other < inside; other += 2 {
			clash = g.Or(clash, g.And(sys.Vars[other].Now, sys.Vars[inside].Now))
		}
		if holds > 1 {
			sys.Symmetry.Renamings = append(sys.Symmetry.Renamings, swap(sys, [2]int{holds - 2, holds}, [2]int{inside - 2, inside}))
		}
	}
	queries := func(without ...string) (count int) {
		task := engine.Task{System: sys, Goals: []engine.Goal{{Safety: system.Goal{State: clash}}}, Without: without, Pause: func() { count++ }}
		board := engine.NewBoard([]int{engine.Unlimited}, false)
		if err := ic3.Run(t.Context(), task, board); err != nil || board.Entry(0).SafeTo != engine.Unlimited {
			t.Fatalf("without %v: %v, %+v", without, err, board.Entry(0))
		}
		return count
	}
	if with, without := queries(), queries(ic3.SymmetricLemmas); with >= without {
		t.Errorf("%d queries with the copies, and %d without", with, without)
	}
}
