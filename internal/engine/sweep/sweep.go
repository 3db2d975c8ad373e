// Package sweep searches the states of a circuit breadth first, 512 at a time, one in each bit of a
// register. Its table holds whole packed states, so a finished level is an exact bounded pass, and a
// level that adds nothing is a proof.
//
// The inputs of an action are searched depth first, for all states of a batch together, in
// three-valued logic; the next input to try is found by tracing back, as in Goel's PODEM (1981).
// Symmetric states are merged as by Ip and Dill (1996).
//
// Run is for safety goals, and Cycles for liveness. Both give up for unbounded integers and at the memory limit.
package sweep

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// Name is the name under which Run posts on the board.
const Name = "sweep"

// A strategy is how a search is set up. One that turns out to be unsound or slow is changed, and the search starts again.
type strategy struct {
	// renamings is how many of the system's are used.
	renamings int
	cofactors bool
}

// A goalSearch looks for safety goals.
type goalSearch struct {
	*search
	task  engine.Task
	board *engine.Board
	// open lists the goals that are still looked for. The one after the task's is where the symmetry breaks.
	open     []int
	findings []finding
	// counted is the number of states so far that meet the constraint, and visited of all that have been loaded.
	counted, visited atomic.Int64

	// mutex guards the tracer.
	mutex  sync.Mutex
	tracer *worker
	// tracing tells the tracer whether to go on.
	tracing func() bool
	// tooSlow and asymmetric ask for another strategy.
	mayCofactor         bool
	tooSlow, asymmetric atomic.Bool
}

// Run is an engine.Engine.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	var how strategy
	if task.Uses(Symmetry) {
		how.renamings = len(task.System.Symmetry.Renamings)
	}
	return sweep(ctx, task, board, how, (*goalSearch).run)
}

func (s *goalSearch) run() {
	for depth := 0; !s.halted() && s.horizon() >= depth; depth++ {
		if s.last().size() == 0 {
			s.report(true)
			for _, goal := range s.open {
				if goal < len(s.task.Goals) {
					s.board.Prove(goal, nil, Name)
				}
			}
			return
		}
		s.tryLevel(depth)
		s.advance()
		s.report(false)
	}
}

// sweep gives follow a search whose level is the initial states, and does so again whenever the strategy changes.
func sweep(ctx context.Context, task engine.Task, board *engine.Board, how strategy, follow func(*goalSearch)) error {
	for {
		s, err := newGoalSearch(ctx, task, board, how)
		if s == nil {
			return err
		}
		func() {
			defer s.table.close()
			s.tryStarts()
			s.begin()
			follow(s)
		}()
		next := strategy{how.renamings, how.cofactors || s.tooSlow.Load()}
		if certain := task.System.Symmetry.Unconditional; s.asymmetric.Load() && how.renamings > certain {
			next.renamings = certain
		} else if s.asymmetric.Load() {
			next.renamings = 0
		}
		if err := s.failure(); err != nil || next == how || ctx.Err() != nil {
			return err
		}
		how = next
	}
}

func newGoalSearch(ctx context.Context, task engine.Task, board *engine.Board, how strategy) (*goalSearch, error) {
	s := &goalSearch{task: task, board: board, mayCofactor: !how.cofactors && task.Uses(Cofactors)}
	goals := make([]system.Goal, len(task.Goals))
	for i, goal := range task.Goals {
		if goal.Lasso == nil && board.Entry(i).Open() {
			goals[i], s.open = goal.Safety, append(s.open, i)
		}
	}
	if how.renamings > task.System.Symmetry.Unconditional {
		goals, s.open = slices.Concat(goals, []system.Goal{task.System.Symmetry.Broken}), append(s.open, len(goals))
	}
	budget := 0
	if how.cofactors {
		budget = cofactorBudget
	}
	c, err := compile(task, goals, budget, func() bool { return task.Poll(ctx) == nil })
	if c == nil {
		return nil, err
	}
	s.search, s.findings = newSearch(ctx, task, c, how.renamings, func() bool { return s.horizon() >= 0 }), make([]finding, len(goals))
	s.tracer, s.tracing = &worker{writer: s.table.newWriter()}, func() bool { return ctx.Err() == nil }
	return s, nil
}

// horizon is the greatest depth at which some goal is still of interest, or -1.
func (s *goalSearch) horizon() int {
	horizon := -1
	for goal, entry := range s.board.Entries() {
		if entry.Open() && s.task.Goals[goal].Lasso == nil {
			horizon = max(horizon, entry.Horizon)
		}
	}
	return horizon
}

func (s *goalSearch) report(complete bool) {
	if s.task.Listed != nil {
		frontier := s.stored.Load() - s.visited.Load()
		s.task.Listed(engine.Listing{States: s.counted.Load() + frontier, Frontier: frontier, Complete: complete})
	}
}

func (s *goalSearch) restart(reason *atomic.Bool) {
	reason.Store(true)
	s.stopped.Store(true)
}

func (s *goalSearch) tryStarts() {
	w := s.workers[0]
	s.equip(w, s.proceed)
	s.open = slices.DeleteFunc(s.open, func(goal int) bool {
		reached := false
		for _, r := range s.goals[goal].starts {
			w.start(r, func(r *rule, where lanes) bool {
				if reached = true; goal == len(s.task.Goals) {
					s.restart(&s.asymmetric)
				} else {
					s.board.Reach(goal, system.Trace{Start: w.move(r, where.first())}, Name)
				}
				return false
			})
		}
		return reached
	})
}

// tryLevel looks for the goals in the last level and expands it.
func (s *goalSearch) tryLevel(depth int) {
	s.open = slices.DeleteFunc(s.open, func(goal int) bool {
		return goal < len(s.task.Goals) && (!s.board.Entry(goal).Open() || s.board.Entry(goal).Horizon < depth)
	})
	goesOn := s.horizon() > depth
	s.scan(func(w *worker, used, inside lanes) {
		s.counted.Add(int64(inside.count()))
		s.visited.Add(int64(used.count()))
		for _, goal := range s.open {
			s.tryGoal(w, goal, used, inside)
		}
		if goesOn {
			w.expand(inside)
		}
		if s.mayCofactor && w.branching > branchingBeforeCofactors {
			s.restart(&s.tooSlow)
		}
		if w.number%batchesBetweenReports == 0 {
			s.report(false)
		}
	})
	for _, goal := range s.open {
		if s.findings[goal].isLost() && !s.halted() {
			s.restart(&s.asymmetric)
		}
	}
	if !s.halted() {
		s.conclude(depth)
	}
}

// conclude posts what a finished level shows, and drops the goals that it reached.
func (s *goalSearch) conclude(depth int) {
	// A step's goal may be about its target, in which the symmetry has yet to be checked.
	conditional := len(s.goals) > len(s.task.Goals)
	s.open = slices.DeleteFunc(s.open, func(goal int) bool {
		inState, byStep := s.findings[goal].inState.traced.Load(), s.findings[goal].byStep.traced.Load()
		switch {
		case inState || goal == len(s.task.Goals):
		case !byStep && !conditional && s.goals[goal].state == term.False:
			s.board.MarkSafe(goal, depth+1, Name)
		default:
			s.board.MarkSafe(goal, depth, Name)
		}
		return inState || byStep
	})
}
