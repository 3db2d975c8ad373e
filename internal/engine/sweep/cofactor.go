package sweep

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// Cofactors is the name under which the compilation of inputs into rules without any can be switched off.
const Cofactors = "cofactors"

// cofactors replaces each rule by one for each relevant value of its inputs, as far as the budget goes.
// What does not depend on the inputs is then computed once, and most of the rest folds away.
func (c *compiler) cofactors(rules []*rule) []*rule {
	var all []*rule
	for _, r := range rules {
		before := len(all)
		// One rule with too many cofactors must leave some budget to the others.
		reserve := c.budget / 2
		if all = c.split(all, r, reserve); c.budget < reserve {
			all = append(all[:before], r)
		}
	}
	return all
}

func (c *compiler) split(rules []*rule, r *rule, reserve int) []*rule {
	open := r.test
	for i := 0; !c.readsInput(open) && i < len(r.flips); i++ {
		open = r.flips[i].when
	}
	switch {
	case r.test == term.False || c.budget < reserve || c.stopped:
		return rules
	case !c.readsInput(open):
		c.budget -= ruleCost
		return append(rules, r)
	}
	for n := c.graph.Node(open); n.Op == term.OpAnd; n = c.graph.Node(open) {
		if open = n.A; !c.readsInput(open) {
			open = n.B
		}
	}
	rules = c.split(rules, c.cofactor(r, open.Plain(), term.False), reserve)
	return c.split(rules, c.cofactor(r, open.Plain(), term.True), reserve)
}

// A fixedWire is what a node has become in the call of cofactor with that stamp.
type fixedWire struct {
	wire  wire
	stamp uint32
}

// cofactor returns the rule with a constant in place of an input.
func (c *compiler) cofactor(r *rule, input, constant wire) *rule {
	c.stamp++
	c.fixed = append(c.fixed, make([]fixedWire, c.graph.Len()-len(c.fixed))...)
	c.fixed[input.Index()] = fixedWire{constant, c.stamp}
	var of func(wire) wire
	of = func(w wire) wire {
		n := c.graph.Node(w)
		if w < input || !c.readsInput(w) || n.Op != term.OpAnd && w.Plain() != input {
			return w
		}
		known := &c.fixed[w.Index()]
		if known.stamp != c.stamp {
			fixed := of(n.A)
			if fixed != term.False {
				fixed = c.graph.And(fixed, of(n.B))
			}
			*known = fixedWire{fixed, c.stamp}
			c.budget--
			c.countGate()
		}
		return known.wire.NotIf(w.Negated())
	}
	fixed := &rule{action: r.action, inputs: slices.Clone(r.inputs), test: of(r.test)}
	fixed.inputs[slices.Index(r.inputs, input)] = constant
	for _, f := range r.flips {
		if fixed.test == term.False {
			break
		}
		if f.when = of(f.when); f.when != term.False {
			fixed.flips = append(fixed.flips, f)
		}
	}
	return fixed
}
