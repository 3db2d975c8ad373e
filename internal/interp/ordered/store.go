package ordered

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A store holds the distinct states by their identities, in the order in which they were met.
type store struct {
	queue  []*node
	byHash map[uint64][]entry
	// permutations are the group that the SYMMETRY generates, without the identity.
	permutations []*value.Func
}

type entry struct {
	identity value.State
	node     *node
}

func (s *store) find(identity value.State) *node {
	for _, known := range s.byHash[identity.Hash()] {
		if known.identity.Equal(identity) {
			return known.node
		}
	}
	return nil
}

func (s *store) add(identity value.State, n *node) *node {
	n.id, s.queue = len(s.queue), append(s.queue, n)
	s.byHash[identity.Hash()] = append(s.byHash[identity.Hash()], entry{identity, n})
	return n
}

// maxPermutations bounds the group of a SYMMETRY, all of which is tried on every state.
const maxPermutations = 5040

func (s *search) prepareStore() error {
	s.states.byHash = map[uint64][]entry{}
	symmetry := s.model.Spec.Symmetry
	if !s.Merge || symmetry == nil {
		return nil
	}
	v, err := s.Value(symmetry, nil, nil)
	if err != nil {
		return err
	}
	generators, ok := v.(*value.Set)
	if !ok || slices.ContainsFunc(generators.Elements(), func(g value.Value) bool { return g.Kind() != value.KindFunc }) {
		return &source.Diagnostic{Class: source.BadConfig, Span: symmetry.Span, Message: "the SYMMETRY is not a set of permutations"}
	}
	group, seen := []*value.Func{value.NewTuple()}, map[string]bool{"<<>>": true}
	for i := 0; i < len(group) && len(group) <= maxPermutations; i++ {
		for _, generator := range generators.Elements() {
			if product := compose(group[i], generator.(*value.Func)); !seen[product.String()] {
				group, seen[product.String()] = append(group, product), true
			}
		}
	}
	if s.states.permutations = group[1:]; len(group) > maxPermutations {
		return &source.Diagnostic{Class: source.Unsupported, Span: symmetry.Span,
			Message: "the SYMMETRY has too many permutations for a search in TLC's order", Hint: "Use smaller sets, or leave it out."}
	}
	return nil
}

// compose lists only the values that the product moves, so that equal permutations are equal functions.
func compose(f, g *value.Func) *value.Func {
	var moved []value.Pair
	for _, key := range slices.Concat(f.Domain().Elements(), g.Domain().Elements()) {
		if image := permute(permute(key, f), g); !value.Equal(image, key) {
			moved = append(moved, value.Pair{Key: key, Value: image})
		}
	}
	return value.FuncOf(moved)
}

func permute(v value.Value, permutation *value.Func) value.Value {
	return value.Map(v, func(atom value.Value) value.Value {
		if image, moved := permutation.Get(atom); moved {
			return image
		}
		return atom
	})
}

// identity is the same for the states that TLC takes for one: the VIEW of the least permuted state.
func (s *search) identity(state value.State) (value.State, error) {
	least := state
	for _, permutation := range s.states.permutations {
		permuted := make(value.State, len(state))
		for i, v := range state {
			permuted[i] = permute(v, permutation)
		}
		if slices.CompareFunc(permuted, least, value.Compare) < 0 {
			least = permuted
		}
	}
	if !s.Merge || s.model.Spec.View == nil {
		return least, nil
	}
	view, err := s.Value(s.model.Spec.View, least, nil)
	return value.State{view}, err
}
