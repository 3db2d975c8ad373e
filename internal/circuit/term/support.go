package term

import "slices"

// Support tells which of some variables a term reads. It knows the terms that existed when it was made.
type Support struct {
	graph *Graph
	reads []bool // by node
}

// Support prepares for questions about these variables.
func (g *Graph) Support(variables []Term) Support {
	reads := make([]bool, g.Len())
	for _, v := range variables {
		reads[v.Index()] = true
	}
	for i, n := range g.nodes {
		if !n.IsLeaf() {
			reads[i] = reads[n.A.Index()] || reads[n.B.Index()] || reads[n.C.Index()]
		}
	}
	return Support{g, reads}
}

// Reads reports whether t reads any of the variables.
func (s Support) Reads(t Term) bool { return s.reads[t.Index()] }

// Of lists the variables that the roots read, oldest first.
func (s Support) Of(roots ...Term) []Term {
	reading := s.graph.cone(roots, s.Reads)
	return slices.DeleteFunc(reading, func(t Term) bool { return !s.graph.Node(t).IsLeaf() })
}

// Substitution is Graph.Substitution for some of the variables, and skips the terms that read none.
func (s Support) Substitution(replacements map[Term]Term) Substitution {
	return Substitution{s.graph, replacements, s.reads}
}
