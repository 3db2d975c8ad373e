package term

// Substitution replaces variables by terms. It remembers its work, so terms that share structure
// are cheap to rewrite one after another.
type Substitution struct {
	graph *Graph
	done  map[Term]Term
	// reads, if it reaches that far, is false for the nodes that cannot change.
	reads []bool
}

// Substitution takes over a map from plain variables to their replacements. The members of a
// one-hot group must be replaced by terms of which exactly one is true.
func (g *Graph) Substitution(replacements map[Term]Term) Substitution {
	return Substitution{graph: g, done: replacements}
}

// Of rewrites t.
func (s Substitution) Of(t Term) Term {
	if i := t.Index(); i < len(s.reads) && !s.reads[i] {
		return t
	}
	sign := t & 1
	if known, ok := s.done[t.Plain()]; ok {
		return known ^ sign
	}
	n := s.graph.Node(t)
	if n.IsLeaf() {
		return t
	}
	rewritten := t.Plain()
	if a := s.Of(n.A); n.Op == OpAnd && a == False {
		rewritten = False
	} else if changed := (Node{n.Op, a, s.Of(n.B), s.Of(n.C)}); changed != n {
		rewritten = s.graph.rebuild(changed)
	}
	s.done[t.Plain()] = rewritten
	return rewritten ^ sign
}

func (g *Graph) rebuild(n Node) Term {
	switch n.Op {
	case OpAnd:
		return g.And(n.A, n.B)
	case OpSelect:
		return g.If(n.C, n.A, n.B)
	}
	return g.Arithmetic(n.Op, n.A, n.B)
}

// Valuation gives terms their values under one assignment. Booleans are 0 and 1.
type Valuation struct {
	graph *Graph
	known map[Term]int64
}

// Valuation takes over a map from plain variables to values. A variable that is missing is 0.
func (g *Graph) Valuation(assignment map[Term]int64) Valuation { return Valuation{g, assignment} }

// Holds reports whether the Boolean t is true.
func (v Valuation) Holds(t Term) bool { return v.Of(t) != 0 }

// Of is the value of t.
func (v Valuation) Of(t Term) int64 {
	result, ok := v.known[t.Plain()]
	if !ok {
		result = v.graph.Node(t).Evaluate(v.Of)
		v.known[t.Plain()] = result
	}
	return result ^ int64(t&1)
}

// Evaluate is the value of the node, given those of its operands. That of a variable is 0.
func (n Node) Evaluate(of func(Term) int64) int64 {
	switch n.Op {
	case OpFalse, OpVar, OpIntVar:
		return 0
	case OpNumber:
		return n.Number()
	case OpAnd:
		return int64(Bool(of(n.A) != 0 && of(n.B) != 0))
	case OpSelect:
		if of(n.C) != 0 {
			return of(n.A)
		}
		return of(n.B)
	}
	return compute(n.Op, of(n.A), of(n.B))
}
