// Package l2s settles liveness goals with IC3, by turning each into a safety goal of a larger system:
// one that saves a state, and watches for a fair way back to it (Biere, Artho and Schuppan, "Liveness
// Checking as Safety Checking", 2002).
//
// IC3 checks its invariant again in a second solver, as for any goal. The lassos need not be shortest.
// The engine needs neither a table nor a diagram of the states, but is slow where a proof has to count steps.
package l2s

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
)

// Name is the engine's name on the board.
const Name = "ic3-cycles"

const (
	// maxGates bounds a system in which every action has its own copy of the atoms.
	maxGates = 1_000_000
	// effortGates is what a goal gets under engine.Task.Effort, in solver queries times the gates of
	// the system. No query counts for fewer than minGates.
	effortGates = 200_000_000
	minGates    = 10_000
)

var errTooLarge = fmt.Errorf("%w: the temporal formulas are too large for ic3", engine.ErrGaveUp)

// Run is an engine.Engine for liveness goals. It takes them one after the other.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	if task.System.HasIntegers() {
		return fmt.Errorf("%w: the system has unbounded integers", engine.ErrGaveUp)
	}
	var gaveUp error
	for _, goal := range board.OpenLiveness(task) {
		if err := settle(ctx, task, board, goal); errors.Is(err, engine.ErrGaveUp) {
			gaveUp = err
		} else if err != nil {
			return err
		}
	}
	return gaveUp
}

func settle(parent context.Context, task engine.Task, board *engine.Board, goal int) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	safety, effort := task, 0
	// IC3 pauses before each query, which makes that the place to count them.
	safety.Listed, safety.Pause = nil, func() {
		if task.Pause != nil {
			task.Pause()
		}
		effort += max(safety.System.Graph.Len(), minGates)
		if !board.Entry(goal).Open() || task.Effort != nil && effort > effortGates {
			cancel()
		}
	}
	for _, c := range ltl.Cases(task.Goals[goal].Lasso) {
		m := newMonitor(task.System, c)
		safety.System = m.system
		for _, action := range append(slices.Clip(task.System.Actions), system.Action{Name: "stutter", Guard: term.True}) {
			if safety.Pause(); ctx.Err() != nil {
				return nil
			}
			if m.addAction(action); m.graph.Len() > maxGates {
				return errTooLarge
			}
		}
		safety.Goals = []engine.Goal{{Safety: m.closeLoop()}}
		inner := engine.NewBoard([]int{engine.Unlimited}, false)
		if err := ic3.Run(ctx, safety, inner); err != nil {
			return err
		}
		entry := inner.Entry(0)
		if entry.Trace != nil {
			board.Reach(goal, m.lasso(*entry.Trace), Name)
		}
		if entry.SafeTo < engine.Unlimited {
			return nil
		}
	}
	board.Prove(goal, nil, Name)
	return nil
}
