package term

// And is the conjunction of a and b.
func (g *Graph) And(a, b Term) Term {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if known := g.gates.find(a, b).gate; known != False {
		return known
	}
	if t, ok := g.andOfTests(a, b); ok {
		return t
	}
	if t, ok := g.absorb(a, b); ok {
		return t
	}
	if t, ok := g.absorb(b, a); ok {
		return t
	}
	t := g.add(Node{Op: OpAnd, A: a, B: b}, test{})
	g.gates.add(gateEntry{a, b, t})
	return t
}

// absorb simplifies gate /\ other by looking one level into gate.
func (g *Graph) absorb(gate, other Term) (Term, bool) {
	n := g.Node(gate)
	if n.Op != OpAnd || g.tests[gate.Index()].group != 0 {
		return False, false
	}
	refuted := g.entails(other, n.A.Not()) || g.entails(other, n.B.Not())
	switch {
	case refuted && gate.Negated():
		return other, true
	case refuted:
		return False, true
	case gate.Negated() && g.entails(other, n.A):
		return g.And(other, n.B.Not()), true
	case gate.Negated() && g.entails(other, n.B):
		return g.And(other, n.A.Not()), true
	case !gate.Negated() && (g.entails(n.A, other) || g.entails(n.B, other)):
		return gate, true
	}
	return False, false
}

// Or is the disjunction of a and b.
func (g *Graph) Or(a, b Term) Term { return g.And(a.Not(), b.Not()).Not() }

// Implies is a => b.
func (g *Graph) Implies(a, b Term) Term { return g.Or(a.Not(), b) }

// Iff is a <=> b.
func (g *Graph) Iff(a, b Term) Term {
	if a > b {
		a, b = b, a
	}
	return g.If(a, b, b.Not())
}

// Xor is true when a and b differ.
func (g *Graph) Xor(a, b Term) Term { return g.Iff(a, b).Not() }

// If is IF condition THEN yes ELSE no, for two Booleans or two integers.
func (g *Graph) If(condition, yes, no Term) Term {
	switch {
	case condition == True || yes == no:
		return yes
	case condition == False:
		return no
	case g.IsInteger(yes):
		return g.intern(Node{Op: OpSelect, A: yes, B: no, C: condition})
	case yes == True:
		return g.Or(condition, no)
	case no == True:
		return g.Or(condition.Not(), yes)
	}
	return g.Or(g.And(condition, yes), g.And(condition.Not(), no))
}

// All is the conjunction of the terms.
func (g *Graph) All(terms ...Term) Term {
	all := True
	for _, t := range terms {
		all = g.And(all, t)
	}
	return all
}

// Any is the disjunction of the terms.
func (g *Graph) Any(terms ...Term) Term {
	some := False
	for _, t := range terms {
		some = g.Or(some, t)
	}
	return some
}
