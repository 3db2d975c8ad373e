package infer

import (
	"errors"
	"slices"
)

// Minimise follows a successful Prove, and drops every lemma that the rest do not need, the costliest
// first. After an error the lemmas are still inductive.
func (s *Search[L]) Minimise() error { return s.minimise(cheapestFirst(s.needed())) }

// Improve follows Minimise. It replaces a lemma by whatever is learnt without it, for as long as that
// leaves fewer lemmas or cheaper ones. After an error the lemmas are still inductive.
func (s *Search[L]) Improve(weight int) error {
	tried := map[string]bool{}
	for {
		current := cheapestFirst(s.needed())
		untried := slices.DeleteFunc(slices.Clone(current), func(c *claim[L]) bool { return tried[c.key] })
		if len(untried) == 0 {
			return nil
		}
		omitted := untried[len(untried)-1]
		tried[omitted.key] = true
		other, err := s.replacing(omitted, current, weight)
		if err != nil {
			return err
		}
		if other == nil {
			continue
		}
		if size(other.needed()) < size(current) {
			*s = *other
			clear(tried)
		}
	}
}

// size orders sets of lemmas by their number, and then by their cost.
func size[L Lemma](claims []*claim[L]) (total int) {
	for _, c := range cheapestFirst(claims) {
		total += lemmaSize + c.cost
	}
	return total
}

// replacing returns a minimised search that does without one lemma, or nil. It may take a share of the effort.
func (s *Search[L]) replacing(omitted *claim[L], current []*claim[L], weight int) (*Search[L], error) {
	other := &Search[L]{Instances: s.Instances, Generalise: s.Generalise, Effort: s.Effort / replacingShare, tested: s.tested}
	other.refused = map[string]bool{omitted.key: true}
	for _, c := range current {
		if c != omitted {
			other.Assume(c.lemma)
		}
	}
	old, goals := slices.Clone(other.lemmas), s.proved()
	s.Effort -= other.Effort
	proved, err := other.prove(goals, weight)
	if err == nil && len(proved) == len(goals) {
		// The new lemmas go last, so that they can take the place of several.
		fresh := slices.DeleteFunc(cheapestFirst(other.needed()), func(c *claim[L]) bool { return slices.Contains(old, c) })
		err = other.minimise(append(fresh, old...))
	}
	s.Effort += other.Effort
	other.Effort = s.Effort
	switch {
	case err != nil && (!errors.Is(err, ErrEffort) || s.Effort <= 0):
		return nil, err
	case err != nil || len(proved) < len(goals):
		return nil, nil
	}
	return other, nil
}

// minimise tries to drop each of the lemmas, the last first.
func (s *Search[L]) minimise(lemmas []*claim[L]) error {
	for _, c := range slices.Backward(lemmas) {
		needed := s.needed()
		if !slices.Contains(needed, c) {
			continue
		}
		shown, err := s.inductiveSubset(c, needed)
		if err != nil {
			return err
		}
		for claim, premises := range shown {
			claim.premises = premises
		}
	}
	return nil
}

// inductiveSubset finds the largest inductive subset of the claims that lacks one, as Flanagan and Leino's
// Houdini does. It returns their premises, or nil if that subset lacks a goal.
func (s *Search[L]) inductiveSubset(omitted *claim[L], claims []*claim[L]) (map[*claim[L]][][]*claim[L], error) {
	shown := map[*claim[L]][][]*claim[L]{}
	for _, c := range claims {
		shown[c] = slices.Clone(c.premises)
	}
	delete(shown, omitted)
	isGone := func(c *claim[L]) bool { return shown[c] == nil }
	for at := 0; at < len(s.Instances); {
		claims = slices.DeleteFunc(claims, isGone)
		i := slices.IndexFunc(claims, func(c *claim[L]) bool { return slices.ContainsFunc(shown[c][at], isGone) })
		if i < 0 {
			at++
			continue
		}
		premises, follows, err := s.follows(claims[i], at, cheapestFirst(claims))
		switch {
		case err != nil, !follows && claims[i].isGoal:
			return nil, err
		case follows:
			shown[claims[i]][at] = premises
		default:
			delete(shown, claims[i])
			at = 0
		}
	}
	return shown, nil
}
