package infer

import (
	"errors"
	"slices"
)

// Lemma says that no reachable state is in one of its cubes.
type Lemma interface {
	// Key is equal only for lemmas that say the same.
	Key() string
	// Cost is lower for a lemma that is to be preferred.
	Cost() int
	// Cubes reports false if the lemma cannot be said in the instance of that index.
	Cubes(instance int) ([]Cube, bool)
}

// ErrEffort ends a search that has done as much work as it may.
var ErrEffort = errors.New("no invariant was found within the limit on effort")

// Search looks for lemmas that are inductive in each of several instances, which have the same goals.
type Search[L Lemma] struct {
	// Instances may grow between calls.
	Instances []*Instance
	// Generalise turns a cube of an instance into a lemma that excludes it and is plausible, if there is one.
	Generalise func(instance int, c Cube, plausible func(L) bool) (L, bool)
	// Effort is the work that may still be done, in units of about a nanosecond.
	Effort int64

	lemmas []*claim[L] // all that are assumed, whether needed or not
	goals  []*claim[L] // first Problem.Assumed, then the task's
	// refused has the keys of the lemmas that could not be proved, and tested those that met the samples.
	refused map[string]bool
	tested  map[string]sampleCheck
}

// A claim is a lemma or a goal, with the lemmas that it follows from.
type claim[L Lemma] struct {
	lemma   L
	key     string
	cost    int
	isGoal  bool
	goal    int // -1 for Problem.Assumed
	dropped bool
	// premises has an entry for each instance in which the claim has been shown.
	premises [][]*claim[L]
}

// AssumeCubes starts from the lemmas that cubes of an instance generalise to.
func (s *Search[L]) AssumeCubes(instance int, cubes []Cube) {
	seen := map[string]bool{}
	for _, c := range cubes {
		if lemma, ok := s.Generalise(instance, c, s.plausible); ok && !seen[lemma.Key()] {
			seen[lemma.Key()] = true
			s.Assume(lemma)
		}
	}
}

// Assume adds a lemma to start from.
func (s *Search[L]) Assume(lemma L) {
	s.lemmas = append(s.lemmas, &claim[L]{lemma: lemma, key: lemma.Key(), cost: lemma.Cost()})
}

// Prove adds lemmas, from cubes of up to a weight, until those that the goals need are inductive.
// It returns the goals that they exclude: none, if Problem.Assumed could not be proved.
func (s *Search[L]) Prove(goals []int, weight int) ([]int, error) {
	s.refused = map[string]bool{}
	return s.prove(goals, weight)
}

func (s *Search[L]) prove(goals []int, weight int) ([]int, error) {
	s.goals = nil
	for _, goal := range append([]int{-1}, goals...) {
		s.goals = append(s.goals, &claim[L]{isGoal: true, goal: goal})
	}
	s.dropImplausible()
	for !s.goals[0].dropped {
		needed := s.needed()
		c := leastShown(needed)
		if len(c.premises) == len(s.Instances) {
			return s.proved(), nil
		}
		if err := s.establish(c, needed, weight); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s *Search[L]) proved() (goals []int) {
	for _, c := range s.goals[1:] {
		if !c.dropped {
			goals = append(goals, c.goal)
		}
	}
	return goals
}

// leastShown is the last of the claims that have been shown in the fewest instances.
func leastShown[L Lemma](claims []*claim[L]) *claim[L] {
	least := claims[0]
	for _, c := range claims {
		if len(c.premises) <= len(least.premises) {
			least = c
		}
	}
	return least
}

// needed lists the goals, and the lemmas that they rest on.
func (s *Search[L]) needed() []*claim[L] {
	list := slices.DeleteFunc(slices.Clone(s.goals), func(c *claim[L]) bool { return c.dropped })
	seen := map[*claim[L]]bool{}
	for i := 0; i < len(list); i++ {
		for _, premise := range slices.Concat(list[i].premises...) {
			if !seen[premise] {
				seen[premise], list = true, append(list, premise)
			}
		}
	}
	return list
}

// Lemmas lists those that the goals rest on, cheapest first.
func (s *Search[L]) Lemmas() []L {
	var lemmas []L
	for _, c := range cheapestFirst(s.needed()) {
		lemmas = append(lemmas, c.lemma)
	}
	return lemmas
}

// cheapestFirst also leaves out the goals.
func cheapestFirst[L Lemma](claims []*claim[L]) []*claim[L] {
	claims = slices.DeleteFunc(slices.Clone(claims), func(c *claim[L]) bool { return c.isGoal })
	slices.SortStableFunc(claims, func(a, b *claim[L]) int { return a.cost - b.cost })
	return claims
}

// establish shows a claim in its next instance, with new lemmas if need be, or else drops it.
func (s *Search[L]) establish(c *claim[L], needed []*claim[L], weight int) error {
	at := len(c.premises)
	initially, _ := s.violations(c, at)
	if broken, err := s.solve(at, initially); broken || err != nil {
		s.drop(c)
		return err
	}
	premises, follows, err := s.follows(c, at, cheapestFirst(needed))
	if err == nil && follows {
		c.premises = append(c.premises, premises)
	}
	for err == nil && !follows && !c.dropped {
		if premises, follows, err = s.follows(c, at, cheapestFirst(s.lemmas)); follows {
			premises, err = s.minimisePremises(c, at, premises, needed)
			c.premises = append(c.premises, premises)
		} else if err == nil {
			err = s.block(c, at, weight)
		}
		if len(c.premises) < at {
			break // a new sample has refuted one of its premises
		}
	}
	return err
}

// minimisePremises drops the premises that the others make needless, unless they are needed anyway.
func (s *Search[L]) minimisePremises(c *claim[L], at int, premises, needed []*claim[L]) ([]*claim[L], error) {
	for _, premise := range slices.Backward(slices.Clone(premises)) {
		if !slices.Contains(premises, premise) || slices.Contains(needed, premise) {
			continue
		}
		rest := slices.DeleteFunc(cheapestFirst(slices.Concat(needed, premises)), func(other *claim[L]) bool { return other == premise })
		smaller, follows, err := s.follows(c, at, rest)
		if err != nil {
			return premises, err
		}
		if follows {
			premises = smaller
		}
	}
	return premises, nil
}

func (s *Search[L]) spend(work int) bool {
	s.Effort -= int64(work)
	return s.Effort > 0
}

// drop gives a claim up, so that those that rest on it have to be shown again.
func (s *Search[L]) drop(c *claim[L]) {
	if c.dropped = true; c.isGoal {
		return
	}
	s.refused[c.key] = true
	s.lemmas = slices.DeleteFunc(s.lemmas, func(other *claim[L]) bool { return other == c })
	for _, other := range slices.Concat(s.goals, s.lemmas) {
		if at := slices.IndexFunc(other.premises, func(premises []*claim[L]) bool { return slices.Contains(premises, c) }); at >= 0 {
			other.premises = other.premises[:at]
		}
	}
}
