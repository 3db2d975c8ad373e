package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// Most instances of an action fail in one of their first guards, which read little. So each way through
// Next gets a mark after those guards. An \E in which no mark is passed is remembered as disabled, by
// what is read before the marks.

// maxGuardInputs is the number of parts of the state that the guards before a mark may read, unless they are only one.
const maxGuardInputs = 3

// A marker puts the marks into an action.
type marker struct {
	*compiler
	// pools has the variables over which some action ranges. They take too many values to be keys.
	pools []*path
}

func (c *compiler) markGuards(next *node) *node {
	k := &marker{compiler: c}
	k.findPools(next)
	next, _ = k.mark(next)
	return next
}

func (k *marker) findPools(n *node) {
	if n.level < model.ActionLevel {
		return
	}
	if n.op == model.Exists {
		if pool, _ := k.poolOf(n); pool != nil {
			k.pools = append(k.pools, pool)
		}
	}
	for _, arg := range n.args {
		k.findPools(arg)
	}
}

func newMark() *node {
	n := newNode(opMark)
	n.level = model.ActionLevel
	return n
}

// mark returns the marked action, and the facts of what comes before the marks.
func (k *marker) mark(n *node) (*node, *facts) {
	before, branches := &facts{}, 0
	switch {
	case n.level < model.ActionLevel, n.op == model.And:
		return k.markConjunction(n)
	case n.op == model.Or, n.op == model.Let, n.op == opAction:
	case (n.op == model.Exists || n.op == opBindSet || n.op == opBind || n.op == model.If) && n.args[0].level < model.ActionLevel:
		branches = 1
	default:
		return newNode(model.And, newMark(), n), before
	}
	for i := branches; i < len(n.args); i++ {
		var inner *facts
		switch n.args[i], inner = k.mark(n.args[i]); {
		case n.op == model.Exists:
			before.include(inner, typicalLength, func(p *path) bool { return p.cell == n.cell })
		case n.binds():
			before.include(inner, 1, func(p *path) bool { return p.cell == n.cell })
		default:
			before.include(inner, 1, nil)
		}
	}
	if branches > 0 {
		before.include(k.factsOf(n.args[0]), 1, nil)
	}
	if before.cost += 3; n.op == model.Exists {
		// A dispatcher may reject a message by its value in the pool, though that is read after the mark.
		if pool, isDomain := k.poolOf(n); isDomain {
			before.include(&facts{inputs: []*path{pool}}, 0, nil)
		}
		n.beforeMarks = before
	}
	return n, before
}

func (k *marker) markConjunction(n *node) (*node, *facts) {
	parts, before := conjuncts(n), &facts{}
	for i, part := range parts {
		if part.level == model.ActionLevel {
			var inner *facts
			parts[i], inner = k.mark(part)
			before.include(inner, 1, nil)
			return newNode(model.And, parts...), before
		}
		guard, longer := k.factsOf(part), *before
		longer.include(guard, 1, nil)
		readsPool := slices.ContainsFunc(guard.inputs, func(p *path) bool {
			return slices.Contains(k.pools, p) || p.parent != nil && p.key.literal == domainKey && slices.Contains(k.pools, p.parent)
		})
		if readsPool || len(guard.open) > 0 || k.stateKeys(before) > 0 && k.stateKeys(&longer) > maxGuardInputs {
			return newNode(model.And, slices.Insert(parts, i, newMark())...), before
		}
		*before = longer
	}
	return newNode(model.And, append(parts, newMark())...), before
}

func (k *marker) stateKeys(f *facts) int {
	return len(slices.DeleteFunc(k.keysOf(f.inputs), func(p *path) bool { return p.root > k.variables }))
}

// unlessDisabled compiles an \E so that it is skipped where it is known to pass no mark.
func (c *compiler) unlessDisabled(n *node, branches test) test {
	if n.beforeMarks == nil {
		return branches
	}
	keys := c.keysOf(n.beforeMarks.inputs)
	if len(n.beforeMarks.open) > 0 || len(keys) > maxKeys || n.beforeMarks.cost < lookupCost(keys) {
		return branches
	}
	stopped := c.newCell(intern.None)
	run := c.memoise(n.beforeMarks, keys, false, func() code {
		return func(m *Machine) intern.ID {
			marks := m.marks
			if m.cells[stopped] = intern.Bool(branches(m)); m.marks != marks {
				return intern.None
			}
			return intern.False
		}
	})
	return func(m *Machine) bool { return run(m) == intern.None && m.cells[stopped] == intern.True }
}
