package compact

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// enclose puts n into the scope of some bindings. Those that n is sure to use are evaluated first, so
// that its parts are cached by their values, not by all that they read. A Let clears the cells of the others.
func (t *translator) enclose(n *node, bindings []*binding) *node {
	bindings = slices.DeleteFunc(bindings, func(b *binding) bool { return b.node == nil || b.cell == 0 })
	// A binding is translated after those that it uses.
	slices.SortFunc(bindings, func(a, b *binding) int { return cmp.Compare(b.order, a.order) })
	var cached []*binding
	for _, b := range bindings {
		if body, budget := b.node.args[0], 100; t.isPlainValue(body) && forces(n, b.node, &budget) {
			b.node.op, b.node.args = opLocal, nil
			split := n.split
			n = newNode(opBind, body, n)
			n.cell, n.split = b.cell, split
		} else if b.isCached() {
			cached = append(cached, b)
		}
	}
	if cached == nil {
		return n
	}
	let := newNode(model.Let, n)
	let.bindings, let.split = cached, n.split
	return let
}

// isPlainValue is false for whatever its users look into: a path, a formula, or a set or function that is not listed.
func (t *translator) isPlainValue(n *node) bool {
	switch n = n.unwrapped(); n.op {
	case model.Function, model.Range, model.Tuple:
		return false
	default:
		return !isFormula(n.op) && !isPath(n) && !t.isLazy(n) && !t.branches(n)
	}
}

func isPath(n *node) bool {
	n = n.unwrapped()
	return len(n.args) == 0 || (n.op == model.Apply || n.op == model.Domain) && isPath(n.args[0]) && isPath(n.last())
}

// forces reports whether evaluating n evaluates a thunk. It takes each EXCEPT to have a value to replace: if it errs
// there, and the thunk fails, the interpreter takes over.
func forces(n, thunk *node, budget *int) bool {
	if *budget--; n == thunk || *budget < 0 {
		return n == thunk
	}
	args := n.args
	switch {
	case n.op == model.And, n.op == model.Or, n.op == model.If:
		args = args[:min(1, len(args))]
	case n.loops():
		args = args[:len(args)-1]
	case n.op == model.Enabled, n.op == model.Unchanged:
		return false
	}
	return slices.ContainsFunc(args, func(arg *node) bool { return forces(arg, thunk, budget) })
}
