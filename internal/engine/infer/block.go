package infer

import "slices"

// A sampleCheck says whether a sample refutes a lemma and, if not, how many samples of each instance have been tried.
type sampleCheck struct {
	refuted bool
	samples []int
}

// plausible reports that the lemma has not been given up, and holds in the samples of every instance.
func (s *Search[L]) plausible(lemma L) bool {
	if s.tested == nil {
		s.tested = map[string]sampleCheck{}
	}
	key := lemma.Key()
	v := s.tested[key]
	s.spend(2000)
	for at := 0; at < len(s.Instances) && !v.refuted; at++ {
		in := s.Instances[at]
		if at == len(v.samples) {
			v.samples = append(v.samples, -1)
		}
		if from := v.samples[at]; from < len(in.rows) {
			cubes, possible := lemma.Cubes(at)
			v.refuted = !possible || slices.ContainsFunc(cubes, func(c Cube) bool {
				s.spend(300 + (len(in.rows)-from)/16)
				return in.sampled(c, max(from, 0))
			})
			v.samples[at] = len(in.rows)
		}
	}
	s.tested[key] = v
	return !v.refuted && !s.refused[key]
}

func (s *Search[L]) dropImplausible() {
	for _, c := range slices.Clone(s.lemmas) {
		if !s.plausible(c.lemma) {
			s.drop(c)
		}
	}
}

// block adds a lemma against the solver's counterexample to a claim, or a sample that tells more. If
// no lemma is left to try, it drops the claim.
func (s *Search[L]) block(c *claim[L], at, weight int) error {
	in := s.Instances[at]
	if weight == 0 {
		s.drop(c)
		return nil
	}
	lemma, cube, err := s.cheapest(at, weight)
	if err != nil {
		return err
	}
	if cube == nil {
		s.drop(c)
		return nil
	}
	s.spend(3 * len(cube) * in.Samples.RoundCost())
	reached, err := in.reach(cube)
	if reached {
		s.dropImplausible()
	} else {
		s.Assume(lemma)
	}
	return err
}

// cheapest returns the best of the lemmas from the lightest cubes that have any, with its cube, or a nil cube.
func (s *Search[L]) cheapest(at, weight int) (best L, from Cube, err error) {
	in, candidates := s.Instances[at], 0
	separator := newSeparator(in, in.u.Solver.Valuation())
	s.spend(len(in.rows) * (40 + len(in.Atoms)/16))
	nextPoll := s.Effort
	separator.spend = func(work int) bool {
		if !s.spend(work) {
			err = ErrEffort
		} else if s.Effort < nextPoll && err == nil {
			err, nextPoll = in.u.Yield(), s.Effort-pollEvery
		}
		return err == nil
	}
	separator.visit = func(c Cube) bool {
		if lemma, ok := s.Generalise(at, c, s.plausible); ok {
			if candidates++; from == nil || lemma.Cost() < best.Cost() {
				best, from = lemma, c
			}
		}
		return candidates < maxCandidates
	}
	for w := 1; w <= weight && from == nil && err == nil; w++ {
		separator.list(w)
	}
	return best, from, err
}
