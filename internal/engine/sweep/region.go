package sweep

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// A region is gates that are needed only under some condition: that a rule is tried, that it is
// enabled in some lane, or that the first operand of a gate is true in some lane.
type region struct {
	outer *region
	depth int
	// nodes are descending, and size counts those of inner regions too.
	nodes []int32
	size  int
}

func (r *region) inner() *region { return &region{outer: r, depth: r.depth + 1} }

// regions places each gate that reads no input in the innermost region that encloses all of its uses.
type regions struct {
	*compiler
	prelude *region
	// of is by node, and so is second: the region of the node's second operand.
	of, second []*region
}

func (c *compiler) newRegions() *regions {
	return &regions{compiler: c, prelude: &region{}, of: make([]*region, c.graph.Len()), second: make([]*region, c.graph.Len())}
}

func (p *regions) use(w wire, in *region) {
	for other := p.of[w.Index()]; other != nil && other != in; {
		if other.depth > in.depth {
			other = other.outer
		} else {
			in = in.outer
		}
	}
	p.of[w.Index()] = in
}

// fill follows the uses down from the outputs.
func (p *regions) fill() {
	for i, in := range slices.Backward(p.of) {
		n := p.graph.Node(term.At(i))
		switch {
		case in == nil || n.Op != term.OpAnd:
		case p.readsInput(term.At(i)):
			// Such a gate runs many times for one batch, so what it reads of the state is computed before.
			p.use(n.A, p.prelude)
			p.use(n.B, p.prelude)
		default:
			in.nodes = append(in.nodes, int32(i))
			p.use(n.A, in)
			if in.depth < maxRegionDepth && p.of[n.B.Index()] == nil && p.graph.Node(n.B).Op == term.OpAnd {
				in = in.inner()
				p.second[i] = in
			}
			p.use(n.B, in)
		}
	}
	for i, in := range p.of {
		if in != nil && p.graph.Node(term.At(i)).Op == term.OpAnd && !p.readsInput(term.At(i)) {
			if in.size++; p.second[i] != nil {
				in.size += p.second[i].size
			}
		}
	}
}

// A step is a node to compute or, if over is set, a jump over that many steps where the node's first operand is false.
type step struct{ node, over int32 }

// steps appends those of a region in an order in which they can run.
func (p *regions) steps(steps []step, r *region) []step {
	for _, node := range slices.Backward(r.nodes) {
		switch inner := p.second[node]; {
		case inner == nil:
		case inner.size < minJump:
			steps = p.steps(steps, inner)
		default:
			at := len(steps)
			steps = p.steps(append(steps, step{node: node}), inner)
			steps[at].over = int32(len(steps) - at - 1)
		}
		steps = append(steps, step{node: node})
	}
	return steps
}
