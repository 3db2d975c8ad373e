package encoded

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// InductionOptions steer the encoding of a candidate's obligations.
type InductionOptions struct {
	// MaxSize is the most elements of a sequence or a set for which the candidate states no bound; 0 means the default.
	MaxSize int
}

// Transitions are the parts from which the obligations are built, so that they can be compared with the interpreter.
type Transitions struct {
	Before SymbolicState
	// Assumed is the candidate in the state before, and Inexact is where some part is not encoded exactly.
	Assumed, Inexact term.Term
	// Implied is the truth of each implied predicate in the state before.
	Implied  []term.Term
	Branches []Branch
	// Smaller is the condition that an open constant, by its index, is an integer of at most that magnitude:
	// in the state before or, if initially, in the initial state.
	Smaller func(open, magnitude int, initially bool) term.Term
}

// SymbolicState is a state whose values depend on the free variables of a graph.
type SymbolicState struct {
	Decode func(term.Valuation) value.State
	// Is adds to the graph the condition that this is a given state. Its error is a limit.
	Is func(value.State) (term.Term, error)
}

// Branch is one way in which an action can step.
type Branch struct {
	Action string
	Guard  term.Term
	After  SymbolicState
	// Conjuncts are the truth of each conjunct in the state after. An evaluation error counts as false.
	Conjuncts []term.Term
}
