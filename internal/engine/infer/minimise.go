package infer

import "slices"

// Minimise follows a successful Prove, and drops every lemma that the rest do not need, the dearest
// first. After an error the lemmas are still inductive.
func (s *Search[L]) Minimise() error {
	for _, c := range slices.Backward(cheapestFirst(s.needed())) {
		needed := s.needed()
		if !slices.Contains(needed, c) {
			continue
		}
		shown, err := s.without(c, needed)
		if err != nil {
			return err
		}
		for claim, premises := range shown {
			claim.premises = premises
		}
	}
	return nil
}

// without finds the largest inductive subset of the claims that lacks one, as Flanagan and Leino's
// Houdini does. It returns their premises, or nil if that subset lacks a goal.
func (s *Search[L]) without(omitted *claim[L], claims []*claim[L]) (map[*claim[L]][][]*claim[L], error) {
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
