package sweep

import (
	"cmp"
	"context"
	"iter"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
)

// Level is the states that are first reached after Depth steps and meet the constraint.
type Level struct {
	Depth int
	Count int64
	// States may be used only while the level is being visited.
	States iter.Seq[system.State]
}

// Levels visits each level that has states, until visit returns false. It takes no goals from the
// task. If it reaches the barrier it stops there, and returns the way to it; the levels that it has
// visited are not deep enough to reach it. Its error is the context's, or as for an engine.Engine.
func Levels(ctx context.Context, task engine.Task, barrier system.Goal, visit func(Level) bool) (*system.Trace, error) {
	// The second goal is never reached, so that the level in which a step meets the barrier is finished.
	task.Goals = []engine.Goal{{Safety: barrier}, {}}
	board := engine.NewBoard([]int{engine.Unlimited, engine.Unlimited}, true)
	h, err := newHunt(ctx, task, board)
	if err != nil {
		return nil, err
	}
	for depth := 0; board.Entry(0).Trace == nil && !h.halted(); depth++ {
		count := h.tryLevel(depth)
		if h.halted() || h.inState[0].Load() {
			break
		}
		if count == 0 || !visit(Level{depth, count, h.states}) {
			return nil, nil
		}
		h.advance()
	}
	return board.Entry(0).Trace, cmp.Or(ctx.Err(), h.failure())
}

func (s *search) states(yield func(system.State) bool) {
	w := s.workers[0]
	for _, batch := range s.batches() {
		inside := w.load(w.fill(batch))
		for lane := range inside.all {
			if !yield(s.unpack(w.stateIn(w.batch, lane))) {
				return
			}
		}
	}
}
