package ic3

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/sample"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// samples are reachable states, 64 to a word: for each literal, the states that meet it.
type samples [][]uint64

func sampleLiterals(u *unroll.Unrolling) (samples, error) {
	set, err := sample.Walk(u.System, maxSamples, u.Yield)
	if err != nil {
		return nil, err
	}
	var literals []term.Term
	for _, v := range u.System.Vars {
		literals = append(literals, v.Now.Not(), v.Now)
	}
	return set.Columns(literals, 0)
}

// meet reports whether some sample has both literals.
func (s samples) meet(a, b literal) bool {
	for i, word := range s[a] {
		if word&s[b][i] != 0 {
			return true
		}
	}
	return false
}

// seed guesses that the literals and pairs of literals that random walks never meet are out of reach,
// and makes invariants of the guesses that prove so. That spares the search many unreachable states.
func (s *prover) seed() error {
	steps := &stepSolver{frameSolver: frameSolver{Unrolling: s.Unroll()}}
	defer steps.Close()
	found, err := sampleLiterals(steps.Unrolling)
	if err != nil {
		return err
	}
	if err := steps.load(); err != nil {
		return err
	}
	guesses, err := s.guesses(found)
	if err != nil {
		return err
	}
	for _, c := range s.frames.invariant {
		steps.exclude(c, forever)
	}
	if guesses, err = steps.inductiveSubset(guesses); err != nil {
		return err
	}
	return s.frames.adopt(guesses)
}

// guesses lists cubes of one or two literals that have no sample and no initial state.
func (s *prover) guesses(found samples) ([]cube, error) {
	var guesses []cube
	var varying []literal
	for l := range literal(len(found)) {
		switch {
		case !found.meet(l, l):
			guesses = append(guesses, cube{l})
		case found.meet(l.not(), l.not()) && len(varying) < maxPaired:
			varying = append(varying, l)
		}
	}
	group := make([]int, len(s.System.Vars))
	for i := range group {
		group[i] = i
	}
	for _, members := range s.System.OneHot {
		for _, member := range members {
			group[member] = members[0]
		}
	}
	for i, b := range varying {
		if err := s.frames.goals.Yield(); err != nil {
			return nil, err
		}
		for _, a := range varying[:i] {
			if len(guesses) < maxGuesses && group[a.variable()] != group[b.variable()] && !found.meet(a, b) {
				guesses = append(guesses, cube{a, b})
			}
		}
	}
	kept := guesses[:0]
	for _, c := range guesses {
		initial, err := s.frames.goals.mayBeInitial(c)
		if err != nil {
			return nil, err
		}
		if !initial {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

// inductiveSubset drops cubes until no step enters one from outside them all, as Flanagan and Leino's
// Houdini does.
func (s *stepSolver) inductiveSubset(cubes []cube) ([]cube, error) {
	for {
		assumed := s.Graph.Var()
		for _, c := range cubes {
			s.Solver.Assert(append(c.outside(s.view.Now), assumed.Not())...)
		}
		var entered []point
		var kept []cube
		for _, c := range cubes {
			if slices.ContainsFunc(entered, c.holdsAt) {
				continue
			}
			switch enters, err := s.solve(append([]term.Term{s.active[0].Not(), assumed}, c.in(s.next)...), nil); {
			case err != nil:
				return nil, err
			case enters:
				entered = append(entered, s.Solver.Values(s.next))
			default:
				kept = append(kept, c)
			}
		}
		if len(entered) == 0 {
			return kept, nil
		}
		s.Solver.Assert(assumed.Not())
		cubes = kept
	}
}
