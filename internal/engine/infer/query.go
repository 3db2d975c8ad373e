package infer

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver"
)

// violations are the conditions that a claim fails in an initial state, and that it fails to be inductive.
func (s *Search[L]) violations(c *claim[L], at int) (initially, later term.Term) {
	in := s.Instances[at]
	g := in.u.Graph
	switch {
	case !c.isGoal:
		cubes, _ := c.lemma.Cubes(at)
		return g.And(in.started, in.within(in.initial, cubes)), in.within(in.next, cubes)
	case c.goal < 0:
		return g.And(in.started, in.initial.Of(in.Assumed).Not()), in.next.Of(in.Assumed).Not()
	}
	goal := in.Task.Goals[c.goal].Safety
	return g.Or(in.u.View(nil).Fires(goal.Starts), g.And(in.started, in.initial.Of(goal.State))), in.now.Reaches(goal)
}

// follows reports whether the lemmas show the claim, and which of them it takes. If they do not, the
// solver's model is a counterexample to induction.
func (s *Search[L]) follows(c *claim[L], at int, lemmas []*claim[L]) (premises []*claim[L], follows bool, err error) {
	in := s.Instances[at]
	_, violated := s.violations(c, at)
	if violated == term.False {
		return nil, true, nil
	}
	var assumptions []term.Term
	for _, l := range lemmas {
		cubes, _ := l.lemma.Cubes(at)
		assumptions = append(assumptions, in.activation(l.key, cubes))
	}
	if fails, err := s.solve(at, append(assumptions, violated)...); fails || err != nil {
		return nil, false, err
	}
	for i, used := range in.u.Solver.Core()[:len(lemmas)] {
		if used && !slices.Contains(premises, lemmas[i]) {
			premises = append(premises, lemmas[i])
		}
	}
	return premises, true, nil
}

func (s *Search[L]) solve(at int, assumptions ...term.Term) (bool, error) {
	if slices.Contains(assumptions, term.False) {
		return false, nil
	}
	u := s.Instances[at].u
	if !s.spend(20_000 + 60*u.Graph.Len() + 300*len(s.lemmas)) {
		return false, ErrEffort
	}
	if err := u.Yield(); err != nil {
		return false, err
	}
	return u.Solver.Solve(solver.Query{Assumptions: assumptions, Conflicts: hardQuery})
}
