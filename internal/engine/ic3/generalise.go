package ic3

import "slices"

// learn takes a cube that the last query could not enter from the frame below the level. It adds a
// more general lemma as high as it can, and returns that level.
func (s *prover) learn(c cube, level int) (int, error) {
	c, err := s.frames.core(c)
	if err == nil {
		c, err = s.generalise(c, level)
	}
	var witness point
	for err == nil && witness == nil && level <= s.level {
		var entered bool
		if entered, err = s.frames.steps.enters(level, c); entered {
			witness = s.frames.steps.source()
		} else if err == nil {
			c, err = s.frames.core(c)
			level++
		}
	}
	if err == nil {
		s.frames.add(c, level, witness)
		err = s.copyLemma(c, level)
	}
	return level, err
}

// generalise drops each literal, the last first, if no step then enters the cube from the frame below.
//
// Blocking the states that stand in the way (Hassan, Bradley and Somenzi, 2013), and taking them into
// the cube, were both tried. On protocols they cost several times the queries for a proof. Ordering
// the literals by activity, or by how rare they are in sampled states, did no better than this.
func (s *prover) generalise(c cube, level int) (cube, error) {
	for _, dropped := range slices.Backward(c) {
		at, present := slices.BinarySearch(c, dropped)
		if !present {
			continue
		}
		smaller := slices.Concat(c[:at], c[at+1:])
		inductive, err := s.frames.isInductive(smaller, level)
		if inductive {
			c, err = s.frames.core(smaller)
		}
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}
