package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// A dispatcher serves the actions that take a message from one pool, as in \E m \in DOMAIN pool. Their first
// guards mostly read only m and pool[m]. It caches, for each message, the actions for which those guards do not
// reject it, so that a message is looked at once in a state and not once by each action.
type dispatcher struct {
	index    int
	pool     operand
	isDomain bool
	handlers []handler
}

// A handler is the first guards of one action.
type handler struct {
	cell    int
	accepts test
	// thunks are the cells that the guards cache values in.
	thunks []int
}

// A dispatch is the state of a dispatcher in one machine.
type dispatch struct {
	// known is a direct-mapped cache.
	known []acceptance
	// masks has a bit for each handler that accepts a message of the state that was expanded as number expansion.
	expansion uint64
	masks     []uint64
	// accepting is the union of the masks.
	accepting uint64
}

type acceptance struct {
	message, count intern.ID
	handlers       uint64
}

const acceptanceBits = 12

type poolKey struct {
	pool     *path
	isDomain bool
}

// poolOf is the variable, or the part of one that constants select, whose elements or keys an \E ranges over.
func (c *compiler) poolOf(exists *node) (pool *path, isDomain bool) {
	set := exists.set.unwrapped()
	if isDomain = set.op == model.Domain; isDomain {
		set = set.args[0]
	}
	pool = c.pathOf(set)
	isOther := func(p *path) bool { return p.cell > c.variables && p.literal == intern.None }
	if pool == nil || pool.root > c.variables || pool.mentions(isOther) {
		return nil, false
	}
	return pool, isDomain
}

// leadingGuards lists the first guards of an action, as far as they read only what is allowed. It reports whether there is nothing else.
func (c *compiler) leadingGuards(n *node, allowed func(*path) bool, guards *[]*node) (all bool) {
	switch n = n.unwrapped(); {
	case n.op == opMark:
		return true
	case n.op == model.And:
		return !slices.ContainsFunc(n.args, func(arg *node) bool { return !c.leadingGuards(arg, allowed, guards) })
	case n.op == model.Let, n.op == opAction:
		return c.leadingGuards(n.args[0], allowed, guards)
	case n.op == model.Exists && n.level == model.ActionLevel && n.args[0] != n.set && n.arity == 0:
		// This is a further bound, whose set has been evaluated.
		c.leadingGuards(n.args[1], allowed, guards)
		return false
	case n.level == model.ActionLevel || changesMachine(n) || slices.ContainsFunc(c.factsOf(n).inputs, func(p *path) bool { return !allowed(p) }):
		return false
	}
	*guards = append(*guards, n)
	return true
}

// changesMachine reports whether an abort may leave more behind than rejects restores: a call's cells, or a next state.
func changesMachine(n *node) bool {
	return slices.ContainsFunc(subnodes(n), func(n *node) bool { return n.op == opCall || n.op == model.Function || n.op == model.Enabled })
}

// handlerFor registers the first guards of an \E, and returns their bit. The dispatcher is nil if there are none.
func (c *compiler) handlerFor(n *node) (*dispatcher, uint64) {
	pool, isDomain := c.poolOf(n)
	if pool == nil || n.arity > 0 || !c.dispatching {
		return nil, 0
	}
	message := c.path(pathStep{cell: n.cell})
	count := c.path(pathStep{parent: pool, key: message})
	var allowed func(p *path) bool
	allowed = func(p *path) bool {
		return p == message || p == count && isDomain || p.literal != intern.None || p.parent != nil && allowed(p.parent) && allowed(p.key)
	}
	var guards []*node
	if c.leadingGuards(n.args[1], allowed, &guards); guards == nil {
		return nil, 0
	}
	all := newNode(model.And, guards...)
	h := handler{cell: n.cell, accepts: c.test(all, exhaustive)}
	for _, part := range subnodes(all) {
		if part.op == opThunk && part.binding.isCached() {
			h.thunks = append(h.thunks, part.cell)
		}
	}
	d := c.dispatchers[poolKey{pool, isDomain}]
	if d == nil || len(d.handlers) == 64 {
		d = &dispatcher{index: c.dispatches, pool: c.peek(pool), isDomain: isDomain}
		c.dispatchers[poolKey{pool, isDomain}] = d
		c.dispatches++
	}
	d.handlers = append(d.handlers, h)
	return d, 1 << (len(d.handlers) - 1)
}

// classify gives each message of the present state the bits of the handlers that accept it.
func (d *dispatcher) classify(m *Machine, messages []intern.ID) *dispatch {
	s := &m.dispatches[d.index]
	if s.expansion == m.expansions {
		return s
	}
	if s.known == nil {
		s.known = make([]acceptance, 1<<acceptanceBits)
	}
	var counts []intern.ID
	if d.isDomain {
		counts = m.Items(d.pool.get(m))
	}
	s.masks, s.accepting = s.masks[:0], 0
	for i, message := range messages {
		count := intern.None
		if d.isDomain {
			count = m.Keep(counts[i])
		}
		known := &s.known[(uint32(message)*0x9e3779b1+uint32(count)*0x85ebca6b)>>(32-acceptanceBits)]
		if known.message != message || known.count != count {
			*known = acceptance{message, count, d.accepting(m, message)}
		}
		s.masks, s.accepting = append(s.masks, known.handlers), s.accepting|known.handlers
	}
	s.expansion = m.expansions
	return s
}

func (d *dispatcher) accepting(m *Machine, message intern.ID) (handlers uint64) {
	for i := range d.handlers {
		if !d.handlers[i].rejects(m, message) {
			handlers |= 1 << i
		}
	}
	return handlers
}

// rejects is false if a guard aborts: whether that matters shows when the action itself is run.
func (h *handler) rejects(m *Machine, message intern.ID) bool {
	saved, calls := m.save(h.thunks), m.calls
	defer func() {
		if cause := recover(); cause != nil && cause != (intern.Abort{}) {
			panic(cause)
		}
		m.restore(h.thunks, saved)
		m.calls = calls
	}()
	for _, cell := range h.thunks {
		m.cells[cell] = intern.None
	}
	m.cells[h.cell] = message
	return !h.accepts(m)
}
