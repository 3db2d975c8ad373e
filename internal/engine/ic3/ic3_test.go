package ic3_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/unroll"
)

func TestAgreesWithOracle(t *testing.T) {
	enginetest.Suite{Engine: ic3.Run, Seeds: 60, Proves: true}.RunVariants(t,
		unroll.GuardedWrites, ic3.Witnesses, ic3.Rescheduling, ic3.Seeding)
}

func TestAnotherEngineMayProveAGoalAtAnyMoment(t *testing.T) {
	enginetest.Suite{Seeds: 60, Proves: true, Engine: func(ctx context.Context, task engine.Task, board *engine.Board) error {
		unlimited := slices.Repeat([]int{engine.Unlimited}, len(task.Goals))
		known := engine.NewBoard(unlimited, false)
		err := ic3.Run(ctx, task, known)
		proved := slices.IndexFunc(known.Entries(), func(e engine.Entry) bool { return e.SafeTo == engine.Unlimited })
		for moment := 1; moment < 200 && proved >= 0 && err == nil; moment += 1 + moment/4 {
			shared, pauses, interrupted := engine.NewBoard(unlimited, false), 0, task
			interrupted.Pause = func() {
				if pauses++; pauses == moment {
					shared.Prove(proved, nil, "another")
				}
			}
			err = ic3.Run(ctx, interrupted, shared)
		}
		return cmp.Or(err, ic3.Run(ctx, task, board))
	}}.Run(t)
}

func TestGivesUpForIntegers(t *testing.T) {
	task, board := enginetest.Random(0, enginetest.Shape{Integer: true}), engine.NewBoard([]int{5, 5, 5, 5}, false)
	if err := ic3.Run(t.Context(), task, board); !errors.Is(err, engine.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}

// The goal is that nine pigeons sit in eight holes, one in each.
func TestProvesWhenQueriesAreHard(t *testing.T) {
	g := term.NewGraph()
	start, seated, taken := system.Action{Guard: term.True}, term.True, make([]term.Term, 8)
	sys := &system.System{Graph: g, Constraint: term.True}
	for range len(taken) + 1 {
		somewhere := term.False
		for hole := range taken {
			here := g.Var()
			start.Writes = append(start.Writes, system.Write{Var: len(sys.Vars)})
			sys.Vars = append(sys.Vars, system.Var{Now: here, Next: g.Var()})
			seated = g.And(seated, g.And(here, taken[hole]).Not())
			somewhere, taken[hole] = g.Or(somewhere, here), g.Or(taken[hole], here)
		}
		seated = g.And(seated, somewhere)
	}
	sys.Starts = []system.Action{start}
	board := engine.NewBoard([]int{engine.Unlimited}, false)
	err := ic3.Run(t.Context(), engine.Task{System: sys, Goals: []engine.Goal{{Safety: system.Goal{State: seated}}}}, board)
	if err != nil || board.Entry(0).SafeTo != engine.Unlimited {
		t.Errorf("got %v and %+v", err, board.Entry(0))
	}
}
