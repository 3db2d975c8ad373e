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
	visited := 0
	var stopped bool
	err := sweep(ctx, task, board, strategy{}, func(s *goalSearch) {
		for depth := 0; !s.halted() && (board.Entry(0).Trace == nil || depth < len(board.Entry(0).Trace.Steps)); depth++ {
			before := s.counted.Load()
			if s.tryLevel(depth); s.halted() || s.findings[0].inState.traced.Load() {
				return
			}
			count := s.counted.Load() - before
			if stopped = count == 0 || depth == visited && !visit(Level{depth, count, s.states}); stopped {
				return
			}
			visited = max(visited, depth+1)
			s.advance()
		}
	})
	if stopped {
		return nil, nil
	}
	return board.Entry(0).Trace, cmp.Or(ctx.Err(), err)
}

func (s *search) states(yield func(system.State) bool) {
	w := s.workers[0]
	for batch := range s.last().batches() {
		inside := w.load(s.last().fill(w.batch, batch, w.writer))
		for lane := range inside.all {
			if !yield(s.unpack(w.stateIn(w.batch, lane))) {
				return
			}
		}
	}
}
