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

// declared is the group that a config's SYMMETRY generates.
type declared struct {
	generators []*value.Func
	orbits     [][]value.Value
	// whole lists the group, unless it has every permutation within the orbits.
	whole []*value.Func
}

func applying(permutation *value.Func) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		if image, moved := permutation.Get(v); moved {
			return image
		}
		return v
	}
}

// readSymmetry returns the group, or why there is none.
func readSymmetry(ctx context.Context, spec *model.Spec) (*declared, string) {
	v, err := eval.New(ctx, spec).Value(spec.Symmetry, nil, nil)
	if err != nil {
		return nil, "cannot be evaluated: " + err.Error()
	}
	const malformed = "is not a set of permutations of model values"
	permutations, ok := v.(*value.Set)
	if !ok {
		return nil, malformed
	}
	d, orbits, swaps := &declared{}, partition{}, partition{}
	for _, element := range permutations.Elements() {
		f, ok := element.(*value.Func)
		if !ok || !value.Equal(f.Domain(), value.NewSet(slices.Clone(f.Values())...)) {
			return nil, malformed
		}
		var moved []value.Value
		for i, image := range f.Values() {
			if image.Kind() != value.KindModel {
				return nil, malformed
			}
			if image != f.Key(i) {
				moved = append(moved, image)
				orbits.unite(image, f.Key(i))
			}
		}
		if len(moved) == 2 {
			swaps.unite(moved[0], moved[1])
		}
		d.generators = append(d.generators, f)
	}
	d.orbits = orbits.classes()
	if !slices.EqualFunc(d.orbits, swaps.classes(), slices.Equal) && !d.list(ctx) {
		return nil, "generates too many permutations"
	}
	return d, ""
}

// list fills in the whole group, and reports whether that is small enough.
func (d *declared) list(ctx context.Context) bool {
	domain := value.NewSet(slices.Concat(d.orbits...)...)
	d.whole = []*value.Func{value.NewFunc(domain, domain.Elements())}
	known := map[string]bool{d.whole[0].String(): true}
	for i := 0; i < len(d.whole); i++ {
		for _, generator := range d.generators {
			images := make([]value.Value, domain.Len())
			for j, v := range d.whole[i].Values() {
				images[j] = applying(generator)(v)
			}
			if product := value.NewFunc(domain, images); !known[product.String()] {
				known[product.String()], d.whole = true, append(d.whole, product)
			}
		}
		if len(d.whole) > maxGroup || ctx.Err() != nil {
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
