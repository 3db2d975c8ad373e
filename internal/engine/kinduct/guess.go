package kinduct

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// maxCompared bounds the integers and the constants that are compared in pairs.
const maxCompared = 24

// A guess is a predicate of a state that may be invariant.
type guess func(*term.Graph, *unroll.View) term.Term

// guesses says that each Boolean is constant, and that each integer is at most or at least each
// other integer and each constant of the system.
func guesses(circuit *unroll.Circuit) []guess {
	var list []guess
	var integers []term.Term
	graph := circuit.System.Graph
	for _, v := range circuit.System.Vars {
		if graph.IsInteger(v.Now) {
			integers = append(integers, v.Now)
			continue
		}
		for _, literal := range []term.Term{v.Now, v.Now.Not()} {
			list = append(list, func(_ *term.Graph, view *unroll.View) term.Term { return view.Of(literal) })
		}
	}
	var constants []term.Term
	for i := 0; i < graph.Len() && len(constants) < maxCompared; i++ {
		if graph.Node(term.At(i)).Op == term.OpNumber {
			constants = append(constants, term.At(i))
		}
	}
	for i, x := range integers {
		for _, y := range slices.Concat(constants, integers[max(0, i-maxCompared):i]) {
			list = append(list, atMost(x, y), atMost(y, x))
		}
	}
	return list
}

func atMost(a, b term.Term) guess {
	return func(graph *term.Graph, view *unroll.View) term.Term {
		return graph.Arithmetic(term.OpLessEqual, view.Of(a), view.Of(b))
	}
}

// invariantGuesses keeps the largest set of guesses that is inductive, as Flanagan and Leino's
// Houdini does. It closes the unrolling.
func invariantGuesses(u *unroll.Unrolling) ([]guess, error) {
	defer u.Close()
	initial, start, err := u.Start(u.View(nil))
	if err != nil {
		return nil, err
	}
	before := u.View(u.FreeState())
	after, _, err := u.Step(before)
	if err != nil {
		return nil, err
	}
	started := u.Graph.Any(start.Selectors...)
	list, err := implied(u, guesses(u.Circuit), u.View(initial), func([]guess) term.Term { return started })
	if err != nil {
		return nil, err
	}
	return implied(u, list, u.View(after), func(list []guess) term.Term { return allOf(u.Graph, list, before) })
}

// implied drops guesses until the premise about those that are left implies that they hold in the view.
func implied(u *unroll.Unrolling, list []guess, view *unroll.View, premise func([]guess) term.Term) ([]guess, error) {
	for {
		fails, err := u.Solver.Satisfiable(premise(list), allOf(u.Graph, list, view).Not())
		if !fails {
			return list, err
		}
		model := u.Solver.Valuation()
		list = slices.DeleteFunc(list, func(g guess) bool { return !model.Holds(g(u.Graph, view)) })
		if err := u.Yield(); err != nil {
			return nil, err
		}
	}
}

func allOf(graph *term.Graph, list []guess, view *unroll.View) term.Term {
	all := term.True
	for _, g := range list {
		all = graph.And(all, g(graph, view))
	}
	return all
}
