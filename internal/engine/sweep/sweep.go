// Package sweep searches the states of a circuit breadth first, 256 at a time, one in each bit of
// four words. Its table holds whole packed states, so a finished level is an exact bounded pass,
// and a level that adds nothing is a proof.
//
// The inputs of an action are searched depth first, for all states of a batch together, in
// three-valued logic; the next input to try is found by tracing back, as in Goel's PODEM (1981).
//
// Run is for safety goals, and Cycles for liveness. Both step aside for unbounded integers and at the memory limit.
package sweep

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// Name is the name under which Run posts on the board.
const Name = "sweep"

// A hunt is a search for goals.
type hunt struct {
	*search
	board *engine.Board
	// open lists the goals that are still looked for.
	open []int
	// inState and byStep say, by goal, how it has been reached from this level.
	inState, byStep []atomic.Bool
	tracer          *tracer
}

// Run is an engine.Engine.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	h, err := newHunt(ctx, task, board)
	if err != nil {
		return err
	}
	for depth := 0; !h.halted() && h.horizon() >= depth; depth++ {
		if len(h.level) == 0 {
			for _, goal := range h.open {
				board.Prove(goal, nil, Name)
			}
			break
		}
		h.tryLevel(depth)
		h.advance()
	}
	return h.failure()
}

// newHunt returns a hunt whose level is the initial states.
func newHunt(ctx context.Context, task engine.Task, board *engine.Board) (*hunt, error) {
	h := &hunt{board: board, inState: make([]atomic.Bool, len(task.Goals)), byStep: make([]atomic.Bool, len(task.Goals))}
	for i, goal := range task.Goals {
		if goal.Lasso == nil {
			h.open = append(h.open, i)
		}
	}
	var err error
	if h.search, err = newSearch(ctx, task, func() bool { return h.horizon() >= 0 }); err != nil {
		return nil, err
	}
	h.tracer = &tracer{machine: newMachine(h.circuit, func() bool { return ctx.Err() == nil }), table: h.table}
	h.tryStarts()
	h.begin()
	return h, nil
}

// horizon is the greatest depth at which some goal is still of interest, or -1.
func (h *hunt) horizon() int {
	horizon := -1
	for _, goal := range h.open {
		if entry := h.board.Entry(goal); entry.Open() {
			horizon = max(horizon, entry.Horizon)
		}
	}
	return horizon
}

func (h *hunt) tryStarts() {
	w := h.workers[0]
	h.open = slices.DeleteFunc(slices.Clone(h.open), func(goal int) bool {
		reached := false
		for _, r := range h.goals[goal].starts {
			w.start(r, func(r *rule, where lanes) bool {
				reached = true
				h.board.Reach(goal, system.Trace{Start: w.move(r, where.first())}, Name)
				return false
			})
		}
		return reached
	})
}

// tryLevel looks for the goals in the level and expands it. It returns how many of its states meet the constraint.
func (h *hunt) tryLevel(depth int) int64 {
	h.open = slices.DeleteFunc(h.open, func(goal int) bool {
		entry := h.board.Entry(goal)
		return !entry.Open() || entry.Horizon < depth
	})
	goesOn := h.horizon() > depth
	var count atomic.Int64
	h.scan(func(w *worker, used, inside lanes) {
		count.Add(int64(inside.count()))
		for _, goal := range h.open {
			h.tryGoal(w, goal, used, inside)
		}
		if goesOn {
			w.expand(inside)
		}
	})
	if !h.halted() {
		h.conclude(depth)
	}
	return count.Load()
}

// conclude posts what a finished level shows, and drops the goals that it reached.
func (h *hunt) conclude(depth int) {
	h.open = slices.DeleteFunc(h.open, func(goal int) bool {
		inState, byStep := h.inState[goal].Load(), h.byStep[goal].Load()
		switch {
		case inState:
		case !byStep && h.goals[goal].state == term.False:
			h.board.MarkSafe(goal, depth+1, Name)
		default:
			h.board.MarkSafe(goal, depth, Name)
		}
		return inState || byStep
	})
}

func (h *hunt) tryGoal(w *worker, goal int, used, inside lanes) {
	if met := used.and(&w.known[h.goals[goal].state]); !met.isEmpty() && !h.inState[goal].Swap(true) {
		h.post(goal, w.places[met.first()])
	}
	if h.inState[goal].Load() || h.byStep[goal].Load() {
		return
	}
	trigger := func(r *rule, where lanes) bool {
		if lane := where.first(); !h.byStep[goal].Swap(true) {
			h.post(goal, w.places[lane], w.move(r, lane))
		}
		return false
	}
	for _, r := range h.goals[goal].steps {
		w.fire(r, inside, trigger)
	}
}

func (h *hunt) post(goal int, place ref, last ...system.Move) {
	if trace, ok := h.tracer.to(place); ok {
		trace.Steps = append(trace.Steps, last...)
		h.board.Reach(goal, trace, Name)
	}
}
