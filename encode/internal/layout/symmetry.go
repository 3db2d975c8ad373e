package layout

import "github.com/fathom/fathom/internal/tla/value"

// Closed returns a layout that holds each permutation of its states, as do all that grow from it.
// The group is every permutation within the symmetric sets, together with the listed ones.
func (l *Layout) Closed(symmetric [][]value.Value, permutations []*value.Func) *Layout {
	closed := l.clone()
	closed.symmetry = nil
	// Each permutation of k values is one of the first k-1, followed by at most one swap with the last.
	for _, set := range symmetric {
		for k, last := range set {
			for _, other := range set[:k] {
				closed.symmetry = append(closed.symmetry, permuting(value.FuncOf([]value.Pair{{Key: other, Value: last}, {Key: last, Value: other}})))
			}
		}
	}
	for _, permutation := range permutations {
		closed.symmetry = append(closed.symmetry, permuting(permutation))
	}
	closed.generalise()
	return closed
}

// permuting leaves integers alone, since they are also the keys of sequences.
func permuting(permutation *value.Func) renaming {
	return func(v value.Value) value.Value {
		return value.Map(v, func(atom value.Value) value.Value {
			if image, ok := permutation.Get(atom); ok && atom.Kind() != value.KindInt {
				return image
			}
			return atom
		})
	}
}
