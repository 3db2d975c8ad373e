package ltl

import "github.com/fathom/fathom/internal/circuit/term"

// Algebra is a Boolean algebra in which formulas can be evaluated.
type Algebra[T any] struct {
	True T
	Not  func(T) T
	And  func(T, T) T
}

// Terms is the algebra of a graph's Boolean terms.
func Terms(graph *term.Graph) Algebra[term.Term] {
	return Algebra[term.Term]{term.True, term.Term.Not, graph.And}
}

// Evaluate computes the Boolean connectives at the top of a formula. It leaves the atoms and the
// temporal subformulas below them to leaf.
func Evaluate[A comparable, T any](f *Formula[A], in Algebra[T], leaf func(*Formula[A]) T) T {
	all := in.True
	switch f.Connective {
	case Not:
		return in.Not(Evaluate(f.Args[0], in, leaf))
	case And:
		for _, arg := range f.Args {
			all = in.And(all, Evaluate(arg, in, leaf))
		}
		return all
	case Or:
		for _, arg := range f.Args {
			all = in.And(all, in.Not(Evaluate(arg, in, leaf)))
		}
		return in.Not(all)
	default:
		return leaf(f)
	}
}

// EvaluateWith is Evaluate with given values for the temporal subformulas.
func EvaluateWith[A comparable, T any](f *Formula[A], in Algebra[T], atom func(A) T, temporal map[*Formula[A]]T) T {
	return Evaluate(f, in, func(leaf *Formula[A]) T {
		if leaf.Connective == Atom {
			return atom(leaf.Atom)
		}
		return temporal[leaf]
	})
}

// Unfold returns a function that evaluates formulas on one step, by the laws []f = f /\ X[]f and
// <>f = f \/ X<>f. The operators are the [] and <> that may occur, inner ones first, and later gives
// the value of the one at an index from the next position on.
func Unfold[A comparable, T any](operators []*Formula[A], in Algebra[T], atom func(A) T, later func(int) T) func(*Formula[A]) T {
	values := make(map[*Formula[A]]T, len(operators))
	holds := func(f *Formula[A]) T { return EvaluateWith(f, in, atom, values) }
	for i, f := range operators {
		next, operand := later(i), holds(f.Args[0])
		if f.Connective == Always {
			values[f] = in.And(operand, next)
		} else {
			values[f] = in.Not(in.And(in.Not(operand), in.Not(next)))
		}
	}
	return holds
}
