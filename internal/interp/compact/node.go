package compact

import (
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// A node is an expression in which every definition that is not recursive has been expanded, every
// name has a cell, and primes have been moved to the variables. Each binder has one bound: its Args are
// the set and the body. An EXCEPT has one update: its Args are the function, the keys and the value.
type node struct {
	op    model.Op
	level model.Level
	args  []*node
	// cell holds the value of a leaf or a thunk, or the name that the node binds. A Fold binds the next cell too.
	cell int
	// id is the value of a Literal, or the fields of a Record.
	id intern.ID
	// source is the expression that the interpreter needs for this node.
	source *model.Expr
	// arity is the length of the tuples that a binder takes apart, or 0.
	arity int
	// variable is the index of a Var, or of the variable that an =, \in or \subseteq can assign; or -1.
	variable int
	// guarded marks an operator that must not depend on the order of its set: see eval.Guards.
	guarded bool
	// split marks the disjunctions and quantifiers above the actions of Next.
	split bool

	set         *node         // of a binder: args[0], or what the opBindSet for that holds
	beforeMarks *facts        // of an \E in Next
	action      *model.Action // of an opAction
	bindings    []*binding    // of a Let
	binding     *binding      // of an opThunk
	function    *function     // of an opCall or a Function
	structure   *node         // of an opConstant, once it is needed

	facts  *facts
	value  *operand
	tests  [2]test
	member *membership
}

// The operators that only nodes have.
const (
	opLocal    model.Op = 255 - iota // a bound name
	opConstant                       // a constant that the interpreter evaluates, once
	opThunk                          // args[0], evaluated at most once for each entry into its Let
	opBind                           // args[1], with args[0] in cell
	opMark                           // true; it counts that it was passed
	opBindSet                        // args[1], with the set args[0] in cell
	opCall                           // a call of function, with args
	opAction                         // args[0], which is one of the actions of Next
	opAbort                          // whatever is left to the interpreter
)

// A function is a recursive operator, or the body of a Function. Its arguments are passed by value.
type function struct {
	params []int
	// cells are all that a call overwrites.
	cells []int
	body  *node
	// domain is set for a Function.
	domain    *node
	arity     int
	recursive bool

	facts *facts
	codes [2]*code
}

func newNode(op model.Op, args ...*node) *node {
	n := &node{op: op, args: args, variable: -1}
	for _, arg := range args {
		n.level = max(n.level, arg.level)
	}
	return n
}

func abortNode() *node { return newNode(opAbort) }

func local(cell int) *node {
	n := newNode(opLocal)
	n.cell = cell
	return n
}

// unwrapped looks through thunks.
func (n *node) unwrapped() *node {
	for n.op == opThunk {
		n = n.args[0]
	}
	return n
}

// binds reports whether the last of args sees a name of the node's own.
func (n *node) binds() bool {
	return n.loops() || n.op == model.Except || n.op == opBind || n.op == opBindSet
}

// loops reports whether the last of args is evaluated for each element of a set.
func (n *node) loops() bool {
	switch n.op {
	case model.Forall, model.Exists, model.Choose, model.Filter, model.Image, model.Fold:
		return true
	default:
		return false
	}
}

func (n *node) last() *node { return n.args[len(n.args)-1] }

// conjuncts flattens the conjunctions in n.
func conjuncts(n *node) []*node {
	if n.op != model.And {
		return []*node{n}
	}
	var parts []*node
	for _, arg := range n.args {
		parts = append(parts, conjuncts(arg)...)
	}
	return parts
}

// subnodes lists n and the distinct nodes below it, without the bodies of its functions.
func subnodes(n *node) []*node {
	nodes, seen := []*node{n}, map[*node]bool{n: true}
	for i := 0; i < len(nodes); i++ {
		for _, arg := range nodes[i].args {
			if !seen[arg] {
				nodes, seen[arg] = append(nodes, arg), true
			}
		}
	}
	return nodes
}
