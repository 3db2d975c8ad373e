package reduce

import (
	"context"
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxGroup limits a group that has to be listed.
const maxGroup = 1 << 16

// A permutationGroup permutes model values.
type permutationGroup struct {
	generators []*value.Func
	orbits     [][]value.Value
	// whole lists the group, unless it has every permutation within the orbits.
	whole []*value.Func
}

// generatedBy finds the orbits of a group, but does not list it.
func generatedBy(generators []*value.Func) *permutationGroup {
	orbits := partition{}
	for _, permutation := range generators {
		for _, v := range support(permutation) {
			orbits.unite(v, applying(permutation)(v))
		}
	}
	return &permutationGroup{generators: generators, orbits: orbits.classes()}
}

// support lists the values that a permutation moves.
func support(permutation *value.Func) (moved []value.Value) {
	for i, image := range permutation.Values() {
		if image != permutation.Key(i) {
			moved = append(moved, image)
		}
	}
	return moved
}

func isNoModelValue(v value.Value) bool { return v.Kind() != value.KindModel }

func applying(permutation *value.Func) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		if image, moved := permutation.Get(v); moved {
			return image
		}
		return v
	}
}

// readSymmetry returns the group, or why there is none.
func readSymmetry(ctx context.Context, spec *model.Spec) (*permutationGroup, string) {
	v, err := eval.New(ctx, spec).Value(spec.Symmetry, nil, nil)
	if err != nil {
		return nil, "cannot be evaluated: " + err.Error()
	}
	const malformed = "is not a set of permutations of model values"
	permutations, ok := v.(*value.Set)
	if !ok {
		return nil, malformed
	}
	var generators []*value.Func
	swaps := partition{}
	for _, element := range permutations.Elements() {
		f, ok := element.(*value.Func)
		if !ok || !value.Equal(f.Domain(), value.NewSet(slices.Clone(f.Values())...)) || slices.ContainsFunc(f.Values(), isNoModelValue) {
			return nil, malformed
		}
		if moved := support(f); len(moved) == 2 {
			swaps.unite(moved[0], moved[1])
		}
		generators = append(generators, f)
	}
	g := generatedBy(generators)
	if !slices.EqualFunc(g.orbits, swaps.classes(), slices.Equal) && !g.list(ctx) {
		return nil, "generates too many permutations"
	}
	return g, ""
}

// list fills in the whole group, and reports whether that is small enough.
func (g *permutationGroup) list(ctx context.Context) bool {
	domain := value.NewSet(slices.Concat(g.orbits...)...)
	g.whole = []*value.Func{value.NewFunc(domain, domain.Elements())}
	known := map[string]bool{g.whole[0].String(): true}
	for i := 0; i < len(g.whole); i++ {
		for _, generator := range g.generators {
			images := make([]value.Value, domain.Len())
			for j, v := range g.whole[i].Values() {
				images[j] = applying(generator)(v)
			}
			if product := value.NewFunc(domain, images); !known[product.String()] {
				known[product.String()], g.whole = true, append(g.whole, product)
			}
		}
		if len(g.whole) > maxGroup || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// A partition maps each value to the least of its class.
type partition map[value.Value]value.Value

func (p partition) unite(a, b value.Value) {
	for _, v := range []value.Value{a, b} {
		if p[v] == nil {
			p[v] = v
		}
	}
	least, other := p[a], p[b]
	if value.Compare(least, other) > 0 {
		least, other = other, least
	}
	for v, head := range p {
		if head == other {
			p[v] = least
		}
	}
}

func (p partition) classes() [][]value.Value {
	var classes [][]value.Value
	places := map[value.Value]int{}
	for _, v := range slices.SortedFunc(maps.Keys(p), value.Compare) {
		if p[v] == v {
			places[v], classes = len(classes), append(classes, nil)
		}
		classes[places[p[v]]] = append(classes[places[p[v]]], v)
	}
	return classes
}
