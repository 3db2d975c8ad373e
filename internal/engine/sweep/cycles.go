package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/cycle"
)

// CyclesName is the name under which Cycles posts on the board.
const CyclesName = "cycles"

// A cycleSearch looks for lassos in a growing graph.
type cycleSearch struct {
	graphBuilder
	task  engine.Task
	board *engine.Board
	// check is called between pieces of work, with the bytes in use besides the graph's.
	check cycle.Check
	// formulas holds each goal that a tableau can take.
	formulas map[int]*cycle.Formula
}

// Cycles is an engine.Engine for liveness goals. It keeps every step between the states that it
// sweeps, on one core, and proves a goal out of reach if the graph is finite and has no such lasso.
func Cycles(ctx context.Context, task engine.Task, board *engine.Board) error {
	s := &cycleSearch{task: task, board: board, formulas: map[int]*cycle.Formula{}}
	s.check = func(bytes int64) error {
		if err := task.Poll(ctx); err != nil {
			return err
		}
		if s.states != nil && (s.states.overflowed.Load() || s.labels.overflowed.Load() || task.MaxMemory > 0 && bytes+s.bytes() > task.MaxMemory) {
			return engine.ErrGaveUpAtMemory
		}
		return nil
	}
	if err := s.run(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *cycleSearch) run() (err error) {
	var atoms []term.Term
	columns := map[term.Term]int{}
	for _, goal := range s.board.OpenLiveness(s.task) {
		s.formulas[goal] = ltl.Map(s.task.Goals[goal].Lasso, func(atom term.Term) int {
			if _, known := columns[atom]; !known {
				columns[atom], atoms = len(atoms), append(atoms, atom)
			}
			return columns[atom]
		})
	}
	var stopped error
	proceed := func() bool {
		stopped = cmp.Or(stopped, s.check(0))
		return stopped == nil && len(s.formulas) > 0 && len(s.board.OpenLiveness(s.task)) > 0
	}
	var c *circuit
	if c, s.stutter, err = compileLabelled(s.task, atoms, proceed); c == nil {
		return cmp.Or(err, stopped)
	}
	s.machine, s.atoms = newMachine(c, proceed), len(atoms)
	s.states, s.labels = newNumbering(c.kernel, c.stateWords, s.task.MaxMemory), newNumbering(c.kernel, c.words-c.stateWords, s.task.MaxMemory)
	defer s.states.close()
	defer s.labels.close()
	s.begin()
	for depth, searched := 0, 0; ; depth++ {
		if s.expandLevel(); s.halted || !proceed() {
			return stopped
		}
		if s.edges.States() == s.states.count() {
			return s.searchAll(engine.Unlimited, true)
		}
		due := s.edges.States() >= growthBetweenSearches*searched
		if due {
			searched = s.edges.States()
		}
		effort := s.task.Effort
		spent := effort != nil && depth >= effort.Depth && int64(s.states.count()) > effort.States
		if err := s.searchAll(depth, due || spent); err != nil || spent {
			return err
		}
	}
}

// searchAll takes a graph that holds every lasso of up to depth steps.
func (s *cycleSearch) searchAll(depth int, due bool) error {
	for _, goal := range s.board.OpenLiveness(s.task) {
		if s.formulas[goal] == nil || !due && depth < s.board.Entry(goal).Horizon {
			continue
		}
		if err := s.search(goal, depth); errors.Is(err, cycle.ErrTooLarge) {
			delete(s.formulas, goal)
		} else if err != nil {
			return err
		}
	}
	if len(s.formulas) == 0 {
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, cycle.ErrTooLarge)
	}
	return nil
}

func (s *cycleSearch) search(goal, depth int) error {
	finder, err := cycle.NewFinder(&s.edges, s.formulas[goal], s.check)
	// A quick try comes first, so that a lasso is not held back for the proof that it is shortest.
	for _, thorough := range []bool{false, true} {
		entry := s.board.Entry(goal)
		if err != nil || !entry.Open() || thorough && depth < entry.Horizon {
			break
		}
		var outcome cycle.Outcome
		outcome, err = finder.Shortest(entry.Horizon, thorough)
		if outcome.States != nil {
			if trace := s.trace(outcome); !s.halted {
				s.board.Reach(goal, trace, CyclesName)
			}
		}
		if safeTo := min(outcome.SafeTo, depth); safeTo == engine.Unlimited {
			s.board.Prove(goal, nil, CyclesName)
		} else {
			s.board.MarkSafe(goal, safeTo, CyclesName)
		}
	}
	return err
}

// trace finds the moves of a lasso again. It misses one only if the machine halts.
func (s *cycleSearch) trace(lasso cycle.Outcome) system.Trace {
	path := append(slices.Clip(lasso.States), lasso.States[lasso.Loop])
	start, _ := s.originOf(s.states.key(path[0]), 0, nil)
	trace := system.Trace{Start: start.move}
	for i, to := range path[1:] {
		move := system.Move{Action: system.Stutter}
		if from := path[i]; from != to {
			move, _ = s.stepBetween(s.states.key(from), s.states.key(to))
		}
		trace.Steps = append(trace.Steps, move)
	}
	return trace.Closed(lasso.Loop)
}
