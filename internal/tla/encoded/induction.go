package encoded

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// InductionOptions steer the encoding of a candidate's obligations.
type InductionOptions struct {
	// MaxSize is the most elements of a sequence or a set for which the candidate states no bound; 0 means the default.
	MaxSize int
}

// Induction holds the step and implication obligations of a candidate invariant. Each is one query
// over the free variables of Graph, and holds if its term is unsatisfiable.
type Induction struct {
	Graph       *term.Graph
	Obligations []Obligation
	Transitions
	// Bounded lists the sets that had to be cut down. With any, an obligation that holds is no proof.
	Bounded []source.Warning
	// Refusals are the constructs behind a Failure's Escape.
	Refusals source.Diagnostics
}

// Obligation says that a conjunct holds initially, or survives an action, or that the candidate
// implies a predicate.
type Obligation struct {
	Conjunct int    // an index into the conjuncts, or -1
	Action   string // empty for the initial states and for an implication
	Implied  int    // an index into the implied predicates, or -1
	// Cases are the ways to fail it: one for each instance of the action.
	Cases []Failure
}

// Failure is one way to fail an Obligation.
type Failure struct {
	// Broken is satisfied by a counterexample, Error by an evaluation error, and Escape where the
	// encoding is not exact. The obligation holds if none of the three is satisfiable.
	Broken, Error, Escape term.Term
	// States decodes the state before and, for an action whose Broken holds, the state after.
	States func(term.Valuation) []value.State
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
