package term

import "slices"

// Exists returns a term without the variables that implies that some values for them make t true.
// It also reports whether the converse holds. That fails when t depends on an integer variable, for
// which only likely values are tried, or when the exact answer would add more than budget nodes.
func (g *Graph) Exists(variables []Term, t Term, budget int) (Term, bool) {
	exact, limit := true, g.Len()+budget
	for _, v := range slices.Backward(variables) {
		switch {
		case g.IsInteger(v):
			tried := g.tryValues(v, t, g.Len() < limit)
			exact, t = exact && tried == t, tried
		case g.Len() < limit:
			t = g.eliminate(v, t)
		default:
			return g.tryExtremes(variables, t), false
		}
	}
	return t, exact || t == True
}

// eliminate pushes the quantifier as far in as it goes before it takes both cofactors.
func (g *Graph) eliminate(v, root Term) Term {
	low := g.Substitution(map[Term]Term{v: False})
	free := func(t Term) bool { return low.Of(t) == t }
	if free(root) {
		return root
	}
	// Where v does not matter, the low cofactor is the answer. So the high one may assume that it does.
	matters, assumed := g.relevance(v, root), map[Term]Term{v: True}
	if matters != True {
		assumed[matters.Plain()] = Bool(!matters.Negated())
	}
	high := g.Substitution(assumed)
	done, partition := map[Term]Term{}, g.partition(free)
	var exists func(Term) Term
	exists = func(t Term) Term {
		result, ok := done[t]
		if ok {
			return result
		}
		switch n := g.Node(t); {
		case free(t):
			result = t
		case n.Op == OpAnd && t.Negated():
			result = g.Or(exists(n.A.Not()), exists(n.B.Not()))
		case n.Op == OpAnd && (free(n.A) || free(n.B)):
			result = g.And(exists(n.A), exists(n.B))
		default:
			outside, inside := partition(t)
			result = g.And(outside, g.Or(low.Of(inside), g.And(matters, high.Of(inside))))
		}
		done[t] = result
		return result
	}
	return exists(root)
}

// partition returns a function that divides the conjuncts of a term into the free ones and the rest.
// Cofactors of the rest alone keep the term a conjunction, so that the choice of a subset, with a few
// conditions on each member, is eliminated in linear size.
func (g *Graph) partition(free func(Term) bool) func(Term) (outside, inside Term) {
	done := map[Term][2]Term{}
	var divide func(Term) (Term, Term)
	divide = func(t Term) (Term, Term) {
		n := g.Node(t)
		switch {
		case free(t):
			return t, True
		case n.Op != OpAnd || t.Negated():
			return True, t
		}
		parts, ok := done[t]
		if !ok {
			outsideA, insideA := divide(n.A)
			outsideB, insideB := divide(n.B)
			parts = [2]Term{g.And(outsideA, outsideB), g.And(insideA, insideB)}
			done[t] = parts
		}
		return parts[0], parts[1]
	}
	return divide
}

// relevance is a term without v such that root does not depend on v where the term is false. It finds
// the one with which v is always conjoined, as the choice of a member is with its presence in the set.
func (g *Graph) relevance(v, root Term) Term {
	condition := True
	for _, t := range g.Cone(root) {
		n := g.Node(t)
		if n.IsLeaf() || n.A.Plain() != v && n.B.Plain() != v && n.C.Plain() != v {
			continue
		}
		other := n.A
		if other.Plain() == v {
			other = n.B
		}
		if n.Op != OpAnd || condition != True && other != condition {
			return True
		}
		condition = other
	}
	return condition
}

// tryValues substitutes zero and, if thorough, the neighbours of whatever t compares with.
func (g *Graph) tryValues(v, t Term, thorough bool) Term {
	atZero := g.Substitution(map[Term]Term{v: g.Number(0)})
	some := atZero.Of(t)
	if some == t || !thorough {
		return some
	}
	for _, comparison := range g.Cone(t) {
		n := g.Node(comparison)
		if n.Op != OpLessEqual && n.Op != OpEqual || atZero.Of(comparison) == comparison {
			continue
		}
		varying, other := n.A, n.B
		if atZero.Of(varying) == varying {
			varying, other = other, varying
		}
		gap := g.Arithmetic(OpAdd, atZero.Of(other), g.Arithmetic(OpMultiply, g.Number(-1), atZero.Of(varying)))
		for offset := int64(-1); offset <= 1; offset++ {
			candidate := g.Arithmetic(OpAdd, gap, g.Number(offset))
			some = g.Or(some, g.Substitution(map[Term]Term{v: candidate}).Of(t))
		}
	}
	return some
}

func (g *Graph) tryExtremes(variables []Term, t Term) Term {
	some := False
	for _, extreme := range []Term{False, True} {
		replacements := map[Term]Term{}
		for _, v := range variables {
			replacements[v] = extreme
			if g.IsInteger(v) {
				replacements[v] = g.Number(int64(extreme))
			}
		}
		some = g.Or(some, g.Substitution(replacements).Of(t))
	}
	return some
}
