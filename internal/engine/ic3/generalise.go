package ic3

import (
	"cmp"
	"slices"
)

// The optimisations that Task.Without can name.
const (
	// Witnesses skips the attempt to raise a lemma while the state that stopped it last time remains.
	Witnesses = "witnesses"
	// Rescheduling carries a blocked obligation on to the next frame.
	Rescheduling = "rescheduling"
	// Counterexamples blocks the states that stand in the way of a generalisation.
	Counterexamples = "counterexamples-to-generalisation"
)

const (
	counterexamplesInARow = 3
	activityDecay         = 0.99
)

// learn takes a cube that the last query could not enter from the frame below the level. It adds a
// more general lemma as high as it can, and returns that level.
func (s *search) learn(c cube, level, nesting int) (int, error) {
	c, err := s.frames.core(c)
	if err != nil {
		return 0, err
	}
	if c, err = s.generalise(c, level, nesting); err != nil {
		return 0, err
	}
	var witness point
	for witness == nil && level <= s.level {
		entered, err := s.frames.steps.enters(level, c)
		if err != nil {
			return 0, err
		}
		if entered {
			witness = s.frames.steps.source()
			continue
		}
		if c, err = s.frames.core(c); err != nil {
			return 0, err
		}
		level++
	}
	s.frames.add(c, level, witness)
	for i := range s.activity {
		s.activity[i] *= activityDecay
	}
	for _, l := range c {
		s.activity[l]++
	}
	return level, nil
}

// generalise drops literals, the least active first, while no step enters the cube from the frame below.
func (s *search) generalise(c cube, level, nesting int) (cube, error) {
	order := slices.Clone(c)
	slices.SortStableFunc(order, func(a, b literal) int { return cmp.Compare(s.activity[a], s.activity[b]) })
	var needed cube
	for _, dropped := range order {
		if !slices.Contains(c, dropped) {
			continue
		}
		smaller, err := s.down(c.filter(func(l literal) bool { return l != dropped }), needed, level, nesting)
		switch {
		case err != nil:
			return nil, err
		case smaller == nil:
			needed = append(needed, dropped)
		default:
			c = smaller
		}
	}
	return c, nil
}

// down looks for a cube that covers c, keeps the needed literals and cannot be entered, or returns nil.
// A state that enters c is blocked if it can be, and else taken into the cube.
func (s *search) down(c, needed cube, level, nesting int) (cube, error) {
	for blocked := 0; ; {
		if initial, err := s.frames.goals.mayBeInitial(c); initial || err != nil {
			return nil, err
		}
		entered, err := s.frames.steps.enters(level-1, c)
		if err != nil {
			return nil, err
		}
		if !entered {
			return s.frames.core(c)
		}
		source := s.frames.steps.source()
		if nesting == 0 && level > 1 && blocked < counterexamplesInARow && s.Task.Uses(Counterexamples) {
			learnt, err := s.tryToBlock(s.lifter.ofStep(source, s.frames.steps.move(), c), level-1, nesting+1)
			if err != nil {
				return nil, err
			}
			if learnt {
				blocked++
				continue
			}
		}
		if nesting > 0 || !needed.holdsAt(source) {
			return nil, nil
		}
		blocked, c = 0, c.filter(func(l literal) bool { return source[l.variable()] == l.value() })
	}
}

func (s *search) tryToBlock(c cube, level, nesting int) (bool, error) {
	if initial, err := s.frames.goals.mayBeInitial(c); initial || err != nil {
		return false, err
	}
	if entered, err := s.frames.steps.enters(level-1, c); entered || err != nil {
		return false, err
	}
	_, err := s.learn(c, level, nesting)
	return err == nil, err
}
