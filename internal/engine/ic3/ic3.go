// Package ic3 proves safety goals out of reach by building an inductive invariant, clause by clause.
//
// Frame k is a set of lemmas that hold in every state within k steps, so it is also a bounded pass.
// All goals share the frames.
//
//   - Bradley, "SAT-Based Model Checking without Unrolling" (2011), in the form of Eén, Mishchenko
//     and Brayton, "Efficient Implementation of Property Directed Reachability" (2011): block.go
//     with generalise.go, and frames.go.
//   - Suda, "Triggered Clause Pushing for IC3" (2013): the witnesses in frames.go.
//   - Goel and Sakallah, "On Symmetry and Quantification" (2021): the copies in symmetry.go.
//
// A predecessor is shrunk by justifying the gates of its action (lift.go). A search that turns out
// hard is seeded from random walks (seed.go). Invariants and bounded passes are checked in a second
// solver before they are posted (post.go).
//
// It handles no integer terms. It is slow on counters, and on invariants with no short clausal form.
package ic3

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/certify"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// Name is the engine's name on the board.
const Name = "ic3"

// The optimisations that Task.Without can name.
const (
	// Witnesses skips the attempt to push a lemma while the state that stopped it last time remains.
	Witnesses = "witnesses"
	// Rescheduling carries a blocked obligation on to the next frame.
	Rescheduling = "rescheduling"
	// Seeding learns from random walks.
	Seeding = "seeding"
	// SymmetricLemmas copies each lemma across the symmetry of the system.
	SymmetricLemmas = "symmetric-lemmas"
)

// Run is an engine.Engine for safety goals. Unless the task names a solver it uses solver.Repair,
// and starts again on CaDiCaL if a query turns out hard.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	if task.System.HasIntegers() {
		return fmt.Errorf("%w: the system has unbounded integers", engine.ErrGaveUp)
	}
	task.Solver = cmp.Or(task.Solver, solver.Repair)
	err := run(ctx, task, board, seedAfter)
	if errors.Is(err, solver.ErrBudget) {
		task.Solver = solver.CaDiCaL
		err = run(ctx, task, board, seedAfter)
	}
	return unroll.Outcome(ctx, err)
}

func run(ctx context.Context, task engine.Task, board *engine.Board, seedAt int) error {
	if !task.Uses(Seeding) {
		seedAt = 0
	}
	circuit, err := unroll.NewCircuit(ctx, task)
	if err != nil {
		return err
	}
	// The initial states have no lemmas to recheck, so they are not left to solver.Repair.
	plain := *circuit
	if task.Solver == solver.Repair {
		plain.Task.Solver = solver.CaDiCaL
	}
	starts := plain.Unroll()
	err = bmc.NewSearch(starts, board, Name).Deepen()
	if starts.Close(); err != nil {
		return err
	}
	s := &prover{Circuit: circuit, board: board, lifter: newLifter(circuit), renamings: renamings(circuit), seedAt: seedAt}
	s.frames = &frames{circuit: circuit}
	defer s.close()
	if err := s.frames.load(); err != nil {
		return err
	}
	for ; len(board.OpenSafety(task)) > 0; s.level++ {
		if err := s.strengthen(ctx); err != nil {
			return err
		}
		if err := s.postProofs(ctx); err != nil {
			return err
		}
	}
	return nil
}

type prover struct {
	*unroll.Circuit
	board          *engine.Board
	frames         *frames
	lifter         *lifter
	renamings      []renaming
	level          int // of the frame from which the goals are being excluded
	learnt, seedAt int // counts of lemmas
	tried          int // how many lemmas were invariant when proofs were last tried

	checker   *certify.Checker // nil until the first proof
	checked   int              // how many of the invariant lemmas it holds
	recheckAt int              // the count of learnt lemmas at which bounded passes are next posted
}

// strengthen excludes the open goals from the current frame: first their states, then the states
// that are one trigger away, which settles one more step of a goal that has only triggers.
func (s *prover) strengthen(ctx context.Context) error {
	s.frames.grow(s.level + 1)
	for _, goal := range s.board.OpenSafety(s.Task) {
		if err := s.exclude(target{goal: goal}); err != nil {
			return err
		}
	}
	if err := s.postPasses(ctx); err != nil {
		return err
	}
	for _, goal := range s.board.OpenSafety(s.Task) {
		if err := s.exclude(target{goal: goal, steps: 1}); err != nil {
			return err
		}
	}
	return s.frames.propagate()
}

// A target is the states of a goal, or with one step the states in which one of its triggers can fire.
type target struct{ goal, steps int }

func (s *prover) part(t target) system.Goal {
	goal := s.Task.Goals[t.goal].Safety
	if t.steps == 0 {
		return system.Goal{State: goal.State}
	}
	return system.Goal{Steps: goal.Steps}
}

// wants reports whether a trace of that many steps to the target's goal is of interest.
func (s *prover) wants(t target, steps int) bool {
	entry := s.board.Entry(t.goal)
	return entry.Open() && steps <= entry.Horizon
}

// exclude ends when the current frame has no state of the target, or that is no longer of interest.
func (s *prover) exclude(t target) error {
	for s.wants(t, s.level+t.steps) {
		state, trigger, err := s.frames.goals.find(s.level, s.part(t))
		if err != nil || state == nil {
			return err
		}
		root := &obligation{level: s.level, steps: t.steps}
		if trigger == nil {
			root.cube = s.lifter.ofState(state, s.part(t).State)
		} else {
			root.move, root.cube = trigger.move, s.lifter.ofTrigger(state, *trigger)
		}
		if err := s.block(t, root); err != nil {
			return err
		}
	}
	return nil
}
