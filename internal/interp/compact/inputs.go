package compact

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// A path is a cell, or a part of its value that other paths select: log[m.dest], say. Equal paths
// are the same pointer.
type path struct {
	pathStep
	number int
	// root is the cell at the start, and steps counts the selections.
	root, steps int
}

type pathStep struct {
	// Either cell is set, or parent and key are.
	cell        int
	parent, key *path
	literal     intern.ID
}

// domainKey stands for DOMAIN among the keys of paths. It is the ID of no value.
const domainKey intern.ID = 1

// facts are what decides whether the value of a node is cached, and by what.
type facts struct {
	// inputs determine the value, unless it calls one of the open functions: those were still being analysed.
	inputs []*path
	open   []*function
	// cost estimates the work of one evaluation, and direct that part of it which is not counted as it is done.
	cost, direct int
}

const (
	maxCost = 1 << 20
	// maxKeys is the greatest number of inputs by which a value is cached.
	maxKeys = 12
)

func (c *compiler) path(step pathStep) *path {
	p := c.paths[step]
	if p == nil {
		p = &path{pathStep: step, number: len(c.paths), root: step.cell}
		if step.parent != nil {
			p.root, p.steps = step.parent.root, step.parent.steps+step.key.steps+1
		}
		c.paths[step] = p
	}
	return p
}

// pathOf is nil unless the node only selects.
func (c *compiler) pathOf(n *node) *path {
	switch n.op {
	case model.Var, opLocal:
		return c.path(pathStep{cell: n.cell})
	case model.Literal:
		return c.path(pathStep{cell: n.cell, literal: n.id})
	case opThunk, model.Let:
		return c.pathOf(n.args[0])
	case model.Domain:
		if parent := c.pathOf(n.args[0]); parent != nil {
			return c.path(pathStep{parent: parent, key: c.path(pathStep{literal: domainKey})})
		}
	case model.Apply:
		if parent := c.pathOf(n.args[0]); parent != nil {
			if key := c.pathOf(n.args[1]); key != nil {
				return c.path(pathStep{parent: parent, key: key})
			}
		}
	default:
	}
	return nil
}

func (p *path) mentions(gone func(*path) bool) bool {
	return gone(p) || p.parent != nil && (p.parent.mentions(gone) || p.key.mentions(gone))
}

// without replaces each path that mentions one that is gone by its longest parts that do not.
func without(paths []*path, gone func(*path) bool) []*path {
	var kept []*path
	var add func(p *path)
	add = func(p *path) {
		switch {
		case p.literal != intern.None:
		case !p.mentions(gone):
			kept = append(kept, p)
		case p.parent != nil:
			add(p.parent)
			add(p.key)
		}
	}
	for _, p := range paths {
		add(p)
	}
	return sortedPaths(kept)
}

func sortedPaths(paths []*path) []*path {
	slices.SortFunc(paths, func(a, b *path) int { return cmp.Compare(a.number, b.number) })
	return slices.Compact(paths)
}

func isSelection(p *path) bool { return p.parent != nil }

func (f *facts) include(other *facts, times int, gone func(*path) bool) {
	inputs := other.inputs
	if gone != nil {
		inputs = without(inputs, gone)
	}
	if len(f.inputs) == 0 {
		f.inputs = inputs
	} else if len(inputs) > 0 {
		f.inputs = sortedPaths(slices.Concat(f.inputs, inputs))
	}
	if len(f.inputs) > 8*maxKeys {
		f.inputs = without(f.inputs, isSelection)
	}
	for _, open := range other.open {
		if !slices.Contains(f.open, open) {
			f.open = append(f.open, open)
		}
	}
	f.cost = min(maxCost, f.cost+times*other.cost)
}

// typicalLength is the guessed number of passes through a loop.
const typicalLength = 4

func (c *compiler) factsOf(n *node) *facts {
	if n.facts != nil {
		return n.facts
	}
	f := &facts{cost: ownCost(n), direct: min(ownCost(n), 3)}
	for i, arg := range n.args {
		switch inner := c.factsOf(arg); {
		case n.op == model.Enabled:
			f.include(inner, 1, func(p *path) bool { return p.cell > c.variables && p.cell <= 2*c.variables })
		case !n.binds() || i < len(n.args)-1:
			f.include(inner, 1, nil)
		case n.loops():
			f.include(inner, typicalLength, func(p *path) bool { return p.cell == n.cell || n.op == model.Fold && p.cell == n.cell+1 })
			continue
		default:
			f.include(inner, 1, func(p *path) bool { return p.cell == n.cell })
		}
		f.direct = min(maxCost, f.direct+arg.facts.direct)
	}
	if n.op == opCall || n.op == model.Function {
		f.include(c.functionFacts(n.function), typicalLength, func(p *path) bool { return slices.Contains(n.function.params, p.cell) })
	}
	if n.op == model.And || n.op == model.Or || n.op == model.If {
		f.direct /= 2
	}
	if p := c.pathOf(n); p != nil && p.literal == intern.None {
		f.inputs = []*path{p}
	}
	n.facts = f
	return f
}

// functionFacts have the parameters among their inputs.
func (c *compiler) functionFacts(fn *function) *facts {
	if fn.facts == nil {
		fn.facts = &facts{open: []*function{fn}, cost: 100}
		f := &facts{}
		if f.include(c.factsOf(fn.body), 1, nil); fn.domain != nil {
			f.include(c.factsOf(fn.domain), 0, nil)
		}
		if slices.Contains(f.open, fn) {
			// The calls of itself select with other arguments, so x[i] stands for all of x.
			whole := without(f.inputs, func(p *path) bool { return slices.Contains(fn.params, p.cell) })
			f.inputs = sortedPaths(slices.Concat(f.inputs, whole))
		}
		f.open, f.direct = slices.DeleteFunc(f.open, func(open *function) bool { return open == fn }), fn.body.facts.direct
		fn.facts = f
	}
	return fn.facts
}

func ownCost(n *node) int {
	switch n.op {
	case model.Literal, model.Var, opLocal, opConstant, opThunk, opAbort, model.Let, opBind, opBindSet, opMark, opAction:
		return 0
	case model.And, model.Or, model.Not, model.If, model.Equal, model.Equivalent, model.Less, model.LessEqual, model.Greater,
		model.GreaterEqual, model.Add, model.Subtract, model.Negate, model.Multiply, model.Len, model.Cardinality, model.Head, model.Domain:
		return 1
	case model.Apply, model.Divide, model.Modulo:
		return 3
	case model.In, model.Range, model.Unchanged:
		return 6
	case model.PowerSet, model.Product, model.RecordSet, model.FunctionSet, model.Sequences, model.Native, model.Power, model.ToString:
		return 100
	default:
		return 30
	}
}

// keysOf chooses the paths by which a value is cached. It prefers a whole to several of its parts.
func (c *compiler) keysOf(inputs []*path) []*path {
	parts := map[*path]int{}
	for _, p := range inputs {
		for whole := p.parent; whole != nil; whole = whole.parent {
			parts[whole]++
		}
	}
	var keys []*path
	var add func(p *path)
	add = func(p *path) {
		whole := p
		for above := p.parent; above != nil; above = above.parent {
			if slices.Contains(inputs, above) || above.parent != nil && parts[above] > 2 || above.cell > 2*c.variables {
				whole = above
			}
		}
		for ; p != whole; p = p.parent {
			add(p.key)
		}
		if whole.literal == intern.None {
			keys = append(keys, whole)
		}
	}
	for _, p := range inputs {
		add(p)
	}
	if keys = sortedPaths(keys); len(keys) > maxKeys {
		return without(keys, isSelection)
	}
	return keys
}

// peek compiles a path. Where it selects nothing, its value is None.
func (c *compiler) peek(p *path) operand {
	if p.parent == nil {
		return operand{p.cell, func(*Machine) intern.ID { return intern.None }}
	}
	parent, key := c.peek(p.parent), c.peek(p.key)
	if p.key.literal == domainKey {
		return operand{0, func(m *Machine) intern.ID {
			if f := parent.get(m); m.IsFunction(f) {
				return m.Domain(f)
			}
			return intern.None
		}}
	}
	if name := p.key.literal; name.IsString() {
		position := c.newCell(intern.None)
		return operand{0, func(m *Machine) intern.ID { return m.Field(parent.get(m), name, &m.cells[position]) }}
	}
	return operand{0, func(m *Machine) intern.ID { return m.Lookup(parent.get(m), key.get(m)) }}
}
