// Package symmetry maps states that differ by a permutation of interchangeable values to one canonical
// form (Ip and Dill, "Better verification through symmetry").
//
// Each interchangeable value, a point, gets a signature from how it occurs in the state, whatever its name
// (signature.go). The points are sorted by that. Only ties that are no symmetry of the state itself are tried
// in every order, and the least image wins. So the form is exact: a collision of signatures only costs time.
package symmetry

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/value"
)

// MaxPoints is the number of values that are permuted. Any further ones are taken to be distinct.
const MaxPoints = 16

// A permutation holds the image of each point, in four bits.
type permutation uint64

const identity permutation = 0xfedcba9876543210

func (p permutation) of(point int) int { return int(p >> (4 * point) & 15) }

func (p permutation) with(point, image int) permutation {
	return p&^(15<<(4*point)) | permutation(image)<<(4*point)
}

func (p permutation) swapped(a, b int) permutation { return p.with(a, p.of(b)).with(b, p.of(a)) }

// Canonicaliser computes canonical forms on one goroutine. Those of one table and group agree.
type Canonicaliser struct {
	heap   *intern.Heap
	ctx    context.Context
	points []intern.ID
	// classStart holds the first point of each point's class.
	classStart [MaxPoints]int
	// group is set if it is not all permutations within classes.
	group []permutation

	signatures signatureCache
	images     []image
	imageShift uint8
	misses     int

	// The rest describes the current state.
	state, best []intern.ID
	// occurring has the points that occur in each value of the state.
	occurring []uint16
	// order lists the points by class and signature; tieStart and block are by position in it. Points of one
	// block can be swapped without changing the state.
	order, tieStart, block [MaxPoints]int
	pairs                  []uint64
	tries                  int
}

// New takes classes of interchangeable strings and model values, or else the list of a whole group. It returns
// nil if that leaves nothing to permute.
func New(ctx context.Context, heap *intern.Heap, classes [][]value.Value, group []*value.Func) *Canonicaliser {
	c := &Canonicaliser{heap: heap, ctx: ctx}
	for _, class := range classes {
		class = class[:min(len(class), MaxPoints-len(c.points))]
		if start := len(c.points); len(class) > 1 && !slices.ContainsFunc(class, isNoName) {
			for _, v := range class {
				c.classStart[len(c.points)], c.points = start, append(c.points, heap.Import(v))
			}
		}
	}
	if len(classes) == 0 && !c.list(group) || len(c.points) == 0 {
		return nil
	}
	c.resize(minCacheBits)
	return c
}

func isNoName(v value.Value) bool { return v.Kind() != value.KindModel && v.Kind() != value.KindString }

func (c *Canonicaliser) list(group []*value.Func) bool {
	point := func(v value.Value) int {
		id := c.heap.Import(v)
		if !slices.Contains(c.points, id) {
			c.points = append(c.points, id)
		}
		return slices.Index(c.points, id)
	}
	c.group = []permutation{identity}
	for _, f := range group {
		p := identity
		for i, v := range f.Values() {
			from, to := point(f.Key(i)), point(v)
			if isNoName(v) || len(c.points) > MaxPoints {
				return false
			}
			p = p.with(from, to)
		}
		c.group = append(c.group, p)
	}
	return true
}

// Canonicalise replaces some kept values by IDs that are the same for two lists exactly if a permutation maps one to
// the other. Those stand for no TLA+ values. Once the context has ended, equivalent lists may get different forms.
func (c *Canonicaliser) Canonicalise(state []intern.ID) {
	c.growCaches()
	c.state = state
	sorted := c.sort()
	c.best = c.best[:0]
	for _, v := range state {
		c.best = append(c.best, c.image(v, sorted))
	}
	switch {
	case c.group != nil:
		for _, p := range c.group {
			c.try(p)
		}
	case c.findBlocks(sorted):
		c.arrange(0, 0, sorted)
	}
	copy(state, c.best)
}

// sort orders the points, and returns the permutation that puts them into that order.
func (c *Canonicaliser) sort() permutation {
	if c.group != nil {
		return identity
	}
	var sums [MaxPoints]uint32
	c.occurring = c.occurring[:0]
	for i, v := range c.state {
		s := c.signature(v)
		c.occurring = append(c.occurring, uint16(s[occurringWord]))
		if s[occurringWord] != 0 {
			weight := spread(uint32(i)+1) | 1
			for point, word := range s[firstPointWord:] {
				sums[point&15] += word * weight
			}
		}
	}
	for point := range c.points {
		at := point
		for ; at > c.classStart[point] && sums[c.order[at-1]] > sums[point]; at-- {
			c.order[at] = c.order[at-1]
		}
		c.order[at] = point
	}
	sorted := identity
	for at, point := range c.order[:len(c.points)] {
		sorted, c.tieStart[at] = sorted.with(point, at), at
		if at > c.classStart[at] && sums[point] == sums[c.order[at-1]] {
			c.tieStart[at] = c.tieStart[at-1]
		}
	}
	return sorted
}

// findBlocks reports whether some tie has several blocks.
func (c *Canonicaliser) findBlocks(sorted permutation) (several bool) {
	for at := range c.points {
		c.block[at] = at
		for other := c.tieStart[at]; other < at; other++ {
			if c.block[other] == other && c.interchangeable(c.order[other], c.order[at], sorted) {
				c.block[at] = other
				break
			}
		}
		several = several || c.block[at] != c.tieStart[at]
	}
	return several
}

func (c *Canonicaliser) interchangeable(a, b int, sorted permutation) bool {
	swapped := sorted.swapped(a, b)
	for i, v := range c.state {
		if c.occurring[i]&(1<<a|1<<b) != 0 && c.image(v, swapped) != c.best[i] {
			return false
		}
	}
	return true
}

// arrange tries each way to fill the positions from at on with the blocks of their ties. Taken has the
// positions in order whose points have been placed.
func (c *Canonicaliser) arrange(at int, taken uint16, p permutation) (stop bool) {
	if at == len(c.points) {
		c.try(p)
		c.tries++
		return c.tries%1024 == 0 && c.ctx.Err() != nil
	}
	var tried uint16
	for from := c.tieStart[at]; from < len(c.points) && c.tieStart[from] == c.tieStart[at]; from++ {
		if taken>>from&1 == 0 && tried>>c.block[from]&1 == 0 {
			if tried |= 1 << c.block[from]; c.arrange(at+1, taken|1<<from, p.with(c.order[from], at)) {
				return true
			}
		}
	}
	return false
}

// try keeps the image under p if it is the least so far.
func (c *Canonicaliser) try(p permutation) {
	less := false
	for i, v := range c.state {
		image := c.image(v, p)
		if !less && image > c.best[i] {
			return
		}
		less, c.best[i] = less || image < c.best[i], image
	}
}
