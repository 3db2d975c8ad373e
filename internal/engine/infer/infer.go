// Package infer finds inductive invariants that are made of short clauses over given atoms. As an
// engine, it proves systems with unbounded integers whose goals need a lemma.
//
// Each counterexample to induction is blocked by the lightest cube that holds it and no sampled
// reachable state, as in Conchon et al., "Invariants for Finite Instances and Beyond" (2013). A lemma
// is proved only once a goal is seen to rest on it. One that has a counterexample which nothing
// blocks is given up, as in Flanagan and Leino's Houdini (2001).
//
// It finds no trace and no bounded pass, and fails where a proof needs a long clause or an atom that it lacks.
package infer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/certify"
	"github.com/fathom/fathom/internal/engine/sample"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// Name is the engine's name on the board.
const Name = "infer"

// Ground is the Lemma that excludes one cube of a single instance.
type Ground Cube

// Key implements Lemma.
func (g Ground) Key() string { return fmt.Sprint(slices.Sorted(slices.Values(g))) }

// Cost implements Lemma.
func (g Ground) Cost() int { return len(g) }

// Cubes implements Lemma.
func (g Ground) Cubes(int) ([]Cube, bool) { return []Cube{Cube(g)}, true }

// GroundSearch returns a search whose lemmas are single cubes.
func GroundSearch(in *Instance, effort int64) *Search[Ground] {
	return &Search[Ground]{Instances: []*Instance{in}, Effort: effort, Generalise: func(_ int, c Cube, plausible func(Ground) bool) (Ground, bool) {
		return Ground(c), plausible(Ground(c))
	}}
}

// Run is an engine.Engine for safety goals. Its lemmas are not clauses of state variables, so it posts no invariant.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	err := run(ctx, task, board)
	if errors.Is(err, ErrEffort) {
		return nil
	}
	return unroll.Outcome(ctx, err)
}

func run(ctx context.Context, task engine.Task, board *engine.Board) error {
	poll := func() error { return task.Poll(ctx) }
	few, err := sample.Walk(task.System, Samples/10, poll)
	if err != nil {
		return err
	}
	extended := *task.System
	extended.Graph, task.System = extended.Graph.Clone(), &extended
	problem := Problem{Task: task, Atoms: atomsOf(task, few), Assumed: term.True}
	if problem.Samples, err = sample.Walk(task.System, Samples, poll); err != nil {
		return err
	}
	in, err := NewInstance(ctx, problem)
	if err != nil {
		return err
	}
	defer in.Close()
	search := GroundSearch(in, engineEffort)
	// One goal at a time, so that an easy one need not wait for a hard one. The lemmas stay.
	for weight := LightCubes; weight <= HeavyCubes; weight++ {
		for _, goal := range board.OpenSafety(task) {
			if entry := board.Entry(goal); !entry.Open() || entry.Trace != nil {
				continue
			}
			proved, err := search.Prove([]int{goal}, weight)
			if len(proved) > 0 {
				err = post(ctx, in, search.Lemmas(), goal, board)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func post(ctx context.Context, in *Instance, lemmas []Ground, goal int, board *engine.Board) error {
	checker, err := certify.New(ctx, in.Task)
	if err != nil {
		return err
	}
	defer checker.Close()
	clauses := make([]engine.Clause, len(lemmas))
	for i, lemma := range lemmas {
		clauses[i] = in.Clause(Cube(lemma))
	}
	if err := checker.Invariant(clauses); err != nil {
		return err
	}
	if err := checker.Excludes(in.Task.Goals[goal].Safety); err != nil {
		return err
	}
	board.Prove(goal, nil, Name)
	return nil
}
