package ic3

import (
	"container/heap"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine/simulate"
)

// An obligation is a cube that leads to a target, and has to be excluded from a frame.
type obligation struct {
	cube  cube
	level int
	// steps is the distance to the goal. Unless it is 0, move takes every state of the cube into the
	// successor or, if there is none, sets off a trigger.
	steps     int
	move      system.Move
	successor *obligation
}

func (o *obligation) trace(start system.Move) system.Trace {
	trace := system.Trace{Start: start}
	for ; o != nil && o.steps > 0; o = o.successor {
		trace.Steps = append(trace.Steps, o.move)
	}
	return trace
}

// block excludes the root from its frame, or posts a trace to it.
func (s *prover) block(t target, root *obligation) error {
	pending := &queue{root}
	for pending.Len() > 0 && s.wants(t, s.level+t.steps) {
		o := (*pending)[0]
		start, err := s.frames.goals.startIn(o.cube)
		if err != nil {
			return err
		}
		if start != nil {
			s.board.Reach(t.goal, simulate.New(s.System).Shorten(o.trace(*start), s.Task.Goals[t.goal].Safety), Name)
			return nil
		}
		predecessor, err := s.discharge(o)
		switch {
		case err != nil:
			return err
		case predecessor != nil:
			heap.Push(pending, predecessor)
		case o.level <= s.level && s.Task.Uses(Rescheduling) && s.wants(t, o.level+o.steps):
			heap.Fix(pending, 0)
		default:
			heap.Pop(pending)
		}
	}
	return nil
}

// discharge returns a predecessor in the frame below. If there is none, it excludes the cube and
// moves the obligation to the lowest frame that may still meet it.
func (s *prover) discharge(o *obligation) (*obligation, error) {
	if level := s.frames.excludedTo(o.cube, o.level); level >= 0 {
		o.level = level + 1
		return nil, nil
	}
	entered, err := s.frames.steps.enters(o.level-1, o.cube)
	if err != nil {
		return nil, err
	}
	if entered {
		move := s.frames.steps.move()
		before := s.lifter.ofStep(s.frames.steps.source(), move, o.cube)
		return &obligation{cube: before, level: o.level - 1, steps: o.steps + 1, move: move, successor: o}, nil
	}
	level, err := s.learn(o.cube, o.level)
	if err != nil {
		return nil, err
	}
	o.level = level + 1
	if s.learnt++; s.learnt == s.seedAt {
		return nil, s.seed()
	}
	return nil, s.frames.rebuild()
}

// A queue is a heap of obligations, with the lowest level first.
type queue []*obligation

func (q *queue) Len() int      { return len(*q) }
func (q *queue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *queue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.level < b.level || a.level == b.level && a.steps < b.steps
}

func (q *queue) Push(o any) { *q = append(*q, o.(*obligation)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
