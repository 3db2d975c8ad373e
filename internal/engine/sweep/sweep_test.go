package sweep_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/sweep"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: sweep.Run, Seeds: 300, Proves: true}.Run(t)
}

func TestCyclesAgreeWithOracle(t *testing.T) {
	enginetest.Suite{Engine: sweep.Cycles, Seeds: 300, Proves: true, Shape: enginetest.Shape{Lassos: true}}.Run(t)
}

func TestLevelsHoldTheOraclesStates(t *testing.T) {
	for seed := range uint64(150) {
		task := enginetest.Random(seed, enginetest.Shape{})
		sys, oracle := task.System, enginetest.NewOracle(task.System)
		var want, got []string
		for i, state := range oracle.States {
			if sys.Valuation(state, system.Action{}, nil).Holds(sys.Constraint) {
				want = append(want, fmt.Sprint(oracle.Depths[i], state))
			}
		}
		counted := int64(0)
		_, err := sweep.Levels(t.Context(), task, system.Goal{}, func(level sweep.Level) bool {
			for state := range level.States {
				got = append(got, fmt.Sprint(level.Depth, state))
			}
			counted += level.Count
			return true
		})
		slices.Sort(want)
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) || counted != int64(len(want)) {
			t.Fatalf("seed %d: listed %d states and counted %d, want %d; error %v", seed, len(got), counted, len(want), err)
		}
	}
}

// switches is a system of variables that start false. Every stride-th can be turned on, and the goal is to turn on all of those.
func switches(count, stride int) engine.Task {
	g := term.NewGraph()
	sys := &system.System{Graph: g, Constraint: term.True, Starts: []system.Action{{Guard: term.True}}}
	all := term.True
	for i := range count * stride {
		sys.Vars = append(sys.Vars, system.Var{Now: g.Var(), Next: g.Var()})
		sys.Starts[0].Writes = append(sys.Starts[0].Writes, system.Write{Var: i, Value: term.False})
		if i%stride == 0 {
			sys.Actions = append(sys.Actions, system.Action{Guard: term.True, Writes: []system.Write{{Var: i, Value: term.True}}})
			all = g.And(all, sys.Vars[i].Now)
		}
	}
	return engine.Task{System: sys, Goals: []engine.Goal{{Safety: system.Goal{State: all}}}, Workers: 3}
}

func TestCountsWideStatesOnSeveralWorkersUpToTheBarrier(t *testing.T) {
	const count = 17
	task, total := switches(count, 11), int64(0)
	trace, err := sweep.Levels(t.Context(), task, task.Goals[0].Safety, func(level sweep.Level) bool {
		total += level.Count
		return true
	})
	if err != nil || total != 1<<count-1 || trace == nil || len(task.System.States(*trace)) != count+1 {
		t.Errorf("got %d states, trace %v, error %v", total, trace, err)
	}
}

func TestSearchesManyInputsWithoutListingThem(t *testing.T) {
	task := switches(60, 1)
	sys := task.System
	action, none, one := system.Action{}, term.True, term.False
	for i, v := range sys.Vars {
		input := sys.Graph.Var()
		action.Inputs, action.Writes = append(action.Inputs, input), append(action.Writes, system.Write{Var: i, Value: sys.Graph.Or(v.Now, input)})
		none, one = sys.Graph.And(none, input.Not()), sys.Graph.If(input, none, one)
	}
	action.Guard, sys.Actions = one, nil
	sys.Actions = append(sys.Actions, action)
	var counts []int64
	_, err := sweep.Levels(t.Context(), task, system.Goal{}, func(level sweep.Level) bool {
		counts = append(counts, level.Count)
		return level.Depth < 1
	})
	if err != nil || !slices.Equal(counts, []int64{1, 60}) {
		t.Errorf("got %v and %v", counts, err)
	}
}

func TestGivesUpAtTheMemoryLimit(t *testing.T) {
	task, board := switches(30, 1), engine.NewBoard([]int{engine.Unlimited}, true)
	task.MaxMemory = 2 << 20
	err := sweep.Run(t.Context(), task, board)
	if entry := board.Entry(0); !errors.Is(err, engine.ErrMemory) || !errors.Is(err, engine.ErrGaveUp) || entry.SafeTo < 2 || entry.SafeTo > 5 {
		t.Errorf("got %v and %+v", err, entry)
	}
}

func TestGivesUpForIntegers(t *testing.T) {
	task := enginetest.Random(1, enginetest.Shape{Integer: true})
	board := engine.NewBoard(slices.Repeat([]int{5}, len(task.Goals)), true)
	if err := sweep.Run(t.Context(), task, board); !errors.Is(err, engine.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}

func TestProvesNothingOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	task, board := switches(40, 1), engine.NewBoard([]int{engine.Unlimited}, true)
	task.Pause = cancel
	if err := sweep.Run(ctx, task, board); err != nil || !board.Entry(0).Open() {
		t.Errorf("got %v and %+v", err, board.Entry(0))
	}
}

func TestAgreesWithOracleInPlainWords(t *testing.T) {
	plain := func(ctx context.Context, task engine.Task, board *engine.Board) error {
		task.Without = []string{sweep.VectorKernel}
		return sweep.Run(ctx, task, board)
	}
	enginetest.Suite{Engine: plain, Seeds: 60, Proves: true}.Run(t)
}

func TestAgreesWithOracleOnCofactors(t *testing.T) {
	enginetest.Suite{Engine: sweep.RunOnCofactors, Seeds: 150, Proves: true}.Run(t)
}

// withSwaps makes any two variables of a task interchangeable.
func withSwaps(task engine.Task) engine.Task {
	sys := task.System
	for j, later := range sys.Vars {
		for i, earlier := range sys.Vars[:j] {
			swap := system.Action{Guard: term.True, Writes: []system.Write{{Var: i, Value: later.Now}, {Var: j, Value: earlier.Now}}}
			sys.Symmetry.Renamings = append(sys.Symmetry.Renamings, swap)
		}
	}
	return task
}

func TestMergesSymmetricStatesUntilTheSymmetryBreaks(t *testing.T) {
	const count = 10
	for name, want := range map[string]int64{"holds": count + 1, "broken": 1 << count, "off": 1 << count, "unconditional": count + 1} {
		task := withSwaps(switches(count, 1))
		task.Goals = append(task.Goals, engine.Goal{})
		symmetry := &task.System.Symmetry
		switch name {
		case "off":
			task.Without = []string{sweep.Symmetry}
		case "unconditional":
			symmetry.Unconditional = len(symmetry.Renamings)
			fallthrough
		case "broken":
			symmetry.Broken.State = task.System.Graph.Or(task.System.Vars[0].Now, task.System.Vars[count-1].Now)
		}
		var listed engine.Listing
		var mutex sync.Mutex
		task.Listed = func(listing engine.Listing) {
			mutex.Lock()
			defer mutex.Unlock()
			listed = listing
		}
		board := engine.NewBoard([]int{engine.Unlimited, engine.Unlimited}, true)
		if err := sweep.Run(t.Context(), task, board); err != nil || listed != (engine.Listing{States: want, Complete: true}) {
			t.Fatalf("%s: got %v and %+v", name, err, listed)
		}
		states := task.System.States(*board.Entry(0).Trace)
		if len(states) != count+1 || slices.Contains(states[count], 0) {
			t.Errorf("%s: the trace has the states %v", name, states)
		}
	}
}

func TestGivesUpASymmetryWhoseTracesAreNotReal(t *testing.T) {
	task := withSwaps(switches(2, 1))
	sys := task.System
	// Only the first switch works, and the representative has the second on.
	sys.Actions, task.Goals[0].Safety.State = sys.Actions[:1], sys.Vars[1].Now
	board := engine.NewBoard([]int{engine.Unlimited}, true)
	if err := sweep.Run(t.Context(), task, board); err != nil || board.Entry(0).SafeTo != engine.Unlimited || board.Entry(0).Trace != nil {
		t.Errorf("got %v and %+v", err, board.Entry(0))
	}
}

func BenchmarkSwitches(b *testing.B) {
	task := switches(18, 5)
	task.Workers = 1
	for b.Loop() {
		if err := sweep.Run(b.Context(), task, engine.NewBoard([]int{engine.Unlimited}, true)); err != nil {
			b.Fatal(err)
		}
	}
}
