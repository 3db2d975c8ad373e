package ic3

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/certify"
)

// postPasses posts that the goals are excluded from the current frame, once a second solver agrees.
// That takes a query for each lemma, so unless a goal has reached its horizon it waits until enough
// has been learnt since the last time.
func (s *prover) postPasses(ctx context.Context) error {
	// A goal that another engine has settled meanwhile may not have been excluded.
	goals := s.board.OpenSafety(s.Task)
	var passes []certify.Pass
	due := s.learnt >= s.recheckAt
	for _, goal := range goals {
		entry := s.board.Entry(goal)
		passes = append(passes, certify.Pass{Goal: s.Task.Goals[goal].Safety, Depth: min(s.level, entry.Horizon)})
		due = due || entry.Horizon <= s.level
	}
	if !due || s.level == 0 || len(goals) == 0 {
		return nil
	}
	levels := make([][]engine.Clause, s.level+1)
	levels[s.level] = clauses(s.System, s.frames.invariant)
	for level, lemmas := range s.frames.levels {
		cubes := make([]cube, len(lemmas))
		for i, l := range lemmas {
			cubes[i] = l.cube
		}
		levels[min(level, s.level)] = append(levels[min(level, s.level)], clauses(s.System, cubes)...)
	}
	checker, err := certify.New(ctx, s.Task)
	if err != nil {
		return err
	}
	defer checker.Close()
	if err := checker.Frames(levels, passes); err != nil {
		return err
	}
	s.recheckAt = s.learnt + 2*s.frames.size() + s.System.Graph.Len()/nodesPerLemma
	for i, goal := range goals {
		s.board.MarkSafe(goal, passes[i].Depth, Name)
	}
	return nil
}

// postProofs posts the goals that the invariant lemmas exclude.
func (s *prover) postProofs(ctx context.Context) error {
	if s.level > 0 && s.tried == len(s.frames.invariant) {
		return nil
	}
	s.tried = len(s.frames.invariant)
	for _, goal := range s.board.OpenSafety(s.Task) {
		state, _, err := s.frames.goals.find(forever, s.Task.Goals[goal].Safety)
		if err == nil && state == nil {
			err = s.postProof(ctx, goal)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *prover) postProof(ctx context.Context, goal int) (err error) {
	if s.checker == nil {
		if s.checker, err = certify.New(ctx, s.Task); err != nil {
			return err
		}
	}
	invariant := clauses(s.System, s.frames.invariant)
	if err := s.checker.Invariant(invariant[s.checked:]); err != nil {
		return err
	}
	s.checked = len(invariant)
	if err := s.checker.Excludes(s.Task.Goals[goal].Safety); err != nil {
		return err
	}
	s.board.Prove(goal, invariant, Name)
	return nil
}

func (s *prover) close() {
	s.frames.close()
	if s.checker != nil {
		s.checker.Close()
	}
}
