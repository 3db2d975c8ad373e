// Package term is a hash-consed graph of Boolean and integer terms that folds constants as it builds.
//
// The Boolean part is an and-inverter graph. Integer terms are unbounded, and only Z3 can solve them.
// Operands are always older than their users, so ascending node order is a topological order.
package term

import (
	"maps"
	"slices"
)

// Term is a node of a Graph, negated if the low bit is set. Integer terms are never negated.
type Term uint32

// The Boolean constants.
const (
	False Term = 0
	True  Term = 1
)

// Bool is the constant b.
func Bool(b bool) Term {
	if b {
		return True
	}
	return False
}

// Not negates a Boolean term.
func (t Term) Not() Term { return t ^ 1 }

// NotIf negates a Boolean term if the condition holds.
func (t Term) NotIf(condition bool) Term { return t ^ Bool(condition) }

// Negated reports whether t is the negation of its node.
func (t Term) Negated() bool { return t&1 == 1 }

// Plain is t without its negation.
func (t Term) Plain() Term { return t &^ 1 }

// Index numbers the term's node, from 0 to below Graph.Len.
func (t Term) Index() int { return int(t >> 1) }

// At is the plain term of the node with this Index.
func At(index int) Term { return Term(index << 1) }

// Op is the operator of a node.
type Op uint8

// The operators. Those from OpIntVar on have integer values.
const (
	OpFalse     Op = iota
	OpVar          // a free Boolean
	OpAnd          // A /\ B
	OpLessEqual    // A <= B, of integers
	OpEqual        // A = B, of integers
	OpIntVar       // a free integer
	OpNumber       // Node.Number
	OpAdd          // A + B
	OpMultiply     // A * B
	OpDivide       // A \div B, rounding down; B is positive
	OpModulo       // A % B; B is positive
	OpSelect       // IF C THEN A ELSE B
)

// Node is an operator with its operands. An operand that the operator lacks is False.
type Node struct {
	Op      Op
	A, B, C Term
}

// Number is the value of an OpNumber node.
func (n Node) Number() int64 { return int64(uint64(n.A)<<32 | uint64(n.B)) }

// IsLeaf reports whether the node has no operands.
func (n Node) IsLeaf() bool {
	return n.Op == OpFalse || n.Op == OpVar || n.Op == OpIntVar || n.Op == OpNumber
}

// Graph owns terms. Any number of goroutines may read one that nobody is adding to.
type Graph struct {
	nodes  []Node
	tests  []test // by node
	gates  gateTable
	others map[Node]Term
	groups []group
	byTest map[test]Term

	oneHots [][]Term // the members of every group, however large
}

// NewGraph returns a graph that holds only the Boolean constants.
func NewGraph() *Graph {
	return &Graph{
		nodes: []Node{{}}, tests: []test{{}}, groups: []group{{}},
		gates: gateTable{entries: make([]gateEntry, firstGateEntries)}, others: map[Node]Term{}, byTest: map[test]Term{},
	}
}

// Clone returns a graph with the same terms, to which its owner can add.
func (g *Graph) Clone() *Graph {
	return &Graph{
		nodes: slices.Clone(g.nodes), tests: slices.Clone(g.tests), groups: slices.Clone(g.groups),
		gates: gateTable{slices.Clone(g.gates.entries), g.gates.used}, others: maps.Clone(g.others), byTest: maps.Clone(g.byTest),
		oneHots: slices.Clone(g.oneHots),
	}
}

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Node is the node of t, whatever its sign.
func (g *Graph) Node(t Term) Node { return g.nodes[t.Index()] }

// IsInteger reports whether t has an integer value.
func (g *Graph) IsInteger(t Term) bool { return g.Node(t).Op >= OpIntVar }

// HasIntegers reports whether the graph holds an integer variable.
func (g *Graph) HasIntegers() bool {
	return slices.ContainsFunc(g.nodes, func(n Node) bool { return n.Op == OpIntVar })
}

// Var returns a new free Boolean.
func (g *Graph) Var() Term { return g.add(Node{Op: OpVar}, test{}) }

func (g *Graph) add(n Node, meaning test) Term {
	g.nodes, g.tests = append(g.nodes, n), append(g.tests, meaning)
	return At(len(g.nodes) - 1)
}

// Cone lists the plain terms that the roots depend on, the roots included, operands before users.
func (g *Graph) Cone(roots ...Term) []Term {
	return g.cone(roots, func(t Term) bool { return t != False })
}

// cone goes only through the terms that are wanted.
func (g *Graph) cone(roots []Term, wanted func(Term) bool) []Term {
	seen := map[Term]bool{}
	var cone []Term
	for stack := slices.Clone(roots); len(stack) > 0; {
		t := stack[len(stack)-1].Plain()
		stack = stack[:len(stack)-1]
		if !wanted(t) || seen[t] {
			continue
		}
		seen[t], cone = true, append(cone, t)
		if n := g.Node(t); !n.IsLeaf() {
			stack = append(stack, n.A, n.B, n.C)
		}
	}
	slices.Sort(cone)
	return cone
}
