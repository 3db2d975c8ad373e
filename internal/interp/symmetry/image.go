package symmetry

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
)

// An image is a cached result of a permutation.
type image struct {
	by       permutation
	of, form intern.ID
}

// image is a normal form of a permuted value. One without points is itself. In any other, the elements and
// pairs are in the order of their IDs, which is much cheaper to restore than TLC's.
func (c *Canonicaliser) image(v intern.ID, p permutation) intern.ID {
	cached := &c.images[(uint64(p)*0xd6e8feb86659fd93+uint64(v))*0x9e3779b97f4a7c15>>(c.imageShift&63)]
	if cached.of != v || cached.by != p {
		form := c.permute(v, p)
		*cached = image{p, v, form}
	}
	return cached.form
}

func (c *Canonicaliser) permute(v intern.ID, p permutation) intern.ID {
	h := c.heap
	if c.misses++; !v.IsNode() {
		if point := slices.Index(c.points, v); point >= 0 {
			return c.points[p.of(point)]
		}
		return v
	}
	if c.signature(v)[occurringWord] == 0 {
		return v
	}
	shape, start, first := h.Shape(v), len(h.Stack), len(c.pairs)
	for i, item := range h.Items(v) {
		form := c.image(item, p)
		if shape != intern.Function {
			h.Stack = append(h.Stack, form)
			continue
		}
		key := c.image(h.Key(v, i), p)
		c.pairs = append(c.pairs, uint64(key)<<32|uint64(form))
	}
	if shape == intern.Set {
		slices.Sort(h.Stack[start:])
	}
	slices.Sort(c.pairs[first:])
	for _, pair := range c.pairs[first:] {
		h.Stack = append(h.Stack, intern.ID(pair>>32), intern.ID(pair))
	}
	form := h.Share(intern.Vector, intern.ID(shape), h.Stack[start:])
	h.Stack, c.pairs = h.Stack[:start], c.pairs[:first]
	return form
}
