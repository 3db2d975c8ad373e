package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/cycle"
	"github.com/fathom/fathom/internal/tla/model"
)

// CyclesName is the name under which Cycles posts on the board.
const CyclesName = "cycles"

// A cycleHunt looks for lassos in a growing graph.
type cycleHunt struct {
	grapher
	task  engine.Task
	board *engine.Board
	// check is called between pieces of work, with the bytes in use besides the graph's.
	check cycle.Check
	// properties are those that the lassos of each goal violate.
	properties map[int]*model.Formula
}

// Cycles is an engine.Engine for liveness goals. It keeps every step between the states that it
// sweeps, on one core, and proves a goal out of reach if the graph is finite and has no such lasso.
func Cycles(ctx context.Context, task engine.Task, board *engine.Board) error {
	h := &cycleHunt{task: task, board: board, properties: map[int]*model.Formula{}}
	h.check = func(bytes int64) error {
		if task.Pause != nil {
			task.Pause()
		}
		if h.states.overflowed.Load() || task.MaxMemory > 0 && bytes+h.bytes() > task.MaxMemory {
			return errMemory
		}
		return ctx.Err()
	}
	if err := h.run(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (h *cycleHunt) run() (err error) {
	t := translator{byTerm: map[term.Term]*model.Formula{}}
	for _, goal := range h.board.OpenLiveness(h.task) {
		h.properties[goal] = negation(t.translate(h.task.Goals[goal].Lasso))
	}
	var stopped error
	proceed := func() bool {
		stopped = cmp.Or(stopped, h.check(0))
		return stopped == nil && len(h.properties) > 0 && len(h.board.OpenLiveness(h.task)) > 0
	}
	var c *circuit
	if c, h.stutter, err = compileLabelled(h.task.System, t.terms, proceed); c == nil {
		return cmp.Or(err, stopped)
	}
	h.machine, h.edges.Atoms, h.states.words, h.labels.words = newMachine(c, proceed), t.atoms, c.stateWords, c.words-c.stateWords
	h.begin()
	for depth, searched := 0, 0; ; depth++ {
		if h.expandLevel(); h.halted || !proceed() {
			return stopped
		}
		if len(h.edges.Starts) == h.states.count() {
			return h.searchAll(engine.Unlimited, true)
		}
		due := len(h.edges.Starts) >= growthBetweenSearches*searched
		if due {
			searched = len(h.edges.Starts)
		}
		if err := h.searchAll(depth, due); err != nil {
			return err
		}
	}
}

// Each search starts afresh, so between horizons there is one only when the graph has grown this much.
const growthBetweenSearches = 4

// searchAll takes a graph that holds every lasso of up to depth steps.
func (h *cycleHunt) searchAll(depth int, due bool) error {
	for _, goal := range h.board.OpenLiveness(h.task) {
		if h.properties[goal] == nil || !due && depth < h.board.Entry(goal).Horizon {
			continue
		}
		if err := h.search(goal, depth); errors.Is(err, cycle.ErrTooLarge) {
			delete(h.properties, goal)
		} else if err != nil {
			return err
		}
	}
	if len(h.properties) == 0 {
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, cycle.ErrTooLarge)
	}
	return nil
}

func (h *cycleHunt) search(goal, depth int) error {
	finder, err := cycle.NewFinder(&h.edges, h.properties[goal], nil, h.check)
	// A quick try comes first, so that a lasso is not held back for the proof that it is shortest.
	for _, thorough := range []bool{false, true} {
		entry := h.board.Entry(goal)
		if err != nil || !entry.Open() || thorough && depth < entry.Horizon {
			break
		}
		var outcome cycle.Outcome
		outcome, err = finder.Shortest(entry.Horizon, thorough)
		if outcome.States != nil {
			if trace := h.trace(outcome); !h.halted {
				h.board.Reach(goal, trace, CyclesName)
			}
		}
		if cleared := min(outcome.SafeTo, depth); cleared == engine.Unlimited {
			h.board.Prove(goal, nil, CyclesName)
		} else {
			h.board.MarkSafe(goal, cleared, CyclesName)
		}
	}
	return err
}

func (h *cycleHunt) trace(lasso cycle.Outcome) system.Trace {
	move := func(from, to uint32) system.Move {
		if from == to {
			return system.Move{Action: system.Stutter}
		}
		return h.stepBetween(h.states.key(from), h.states.key(to))
	}
	path := lasso.States
	trace := system.Trace{Start: h.startOf(h.states.key(path[0]))}
	for i := 1; i < len(path); i++ {
		trace.Steps = append(trace.Steps, move(path[i-1], path[i]))
	}
	trace.Loop = &system.Loop{To: lasso.Loop, Move: move(path[len(path)-1], path[lasso.Loop])}
	return trace
}
