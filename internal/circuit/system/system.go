// Package system is the transition system that the encoder builds and the engines search.
// It knows nothing of TLA+.
package system

import "github.com/fathom/fathom/internal/circuit/term"

// System is a set of guarded actions over state variables. Engines share one and change nothing
// in it; one that needs more terms clones the Graph.
//
// Two states are the same exactly when all their variables are equal.
type System struct {
	Graph *term.Graph
	Vars  []Var
	// OneHot lists groups of Vars, by index, of which exactly one is true in every state. Terms are
	// simplified on that assumption, so a query from an arbitrary state must assert it.
	OneHot [][]int
	// Words lists the groups of Vars, by index, that are the binary digits of one number, least
	// significant first. It only guides the order of variables in a decision diagram.
	Words [][]int

	// Starts make the initial states. They read only their inputs, and write every variable.
	Starts  []Action
	Actions []Action

	// Constraint says which states have successors. One that fails it is still reached, and meets
	// goals, but is neither expanded nor counted, and lies on no lasso.
	Constraint term.Term

	// Symmetry holds for safety goals only.
	Symmetry Symmetry
}

// Var is one Boolean or integer of the state. Next occurs only in the atoms of a Formula.
type Var struct {
	Now, Next term.Term
	Name      string
}

// Action takes a state that meets Constraint and Guard to the state that Writes describe.
// All three are read in the state before, with any values for the Inputs.
type Action struct {
	Name string
	// Args shows the arguments that are constant, in TLA+. It is for people, and may be incomplete.
	Args []string
	// Inputs are free variables. Different actions may use the same ones.
	Inputs []term.Term
	Guard  term.Term
	// Writes is sparse and ascending: a variable that it does not list keeps its value.
	Writes []Write
}

// Write gives Vars[Var] a new value.
type Write struct {
	Var   int
	Value term.Term
}

// Goal is something to reach: the negation of a safety property. Any one of its parts reaches it.
type Goal struct {
	// State is reached by a state that meets it, after as many steps as lead to that state.
	State term.Term
	// Starts are reached after no step.
	Starts []Trigger
	// Steps are reached from a state that meets Constraint, and count as one more step.
	Steps []Trigger
}

// Trigger is a condition on the state before an action and on that action's inputs. It stands
// alone: the action's Guard need not hold, as when the action fails before it gets that far.
type Trigger struct {
	Action int // an index into Starts or Actions
	When   term.Term
}

// IsFalse reports whether the goal is unreachable on its face.
func (g Goal) IsFalse() bool {
	return g.State == term.False && len(g.Starts) == 0 && len(g.Steps) == 0
}

// HasIntegers reports whether the graph holds a term that only Z3 can solve.
func (s *System) HasIntegers() bool { return s.Graph.HasIntegers() }

// VarsByNode has, for each node of the graph, one more than the index of the variable whose Now it is, or else 0.
func (s *System) VarsByNode() []int32 {
	variables := make([]int32, s.Graph.Len())
	for i, v := range s.Vars {
		variables[v.Now.Index()] = int32(i + 1)
	}
	return variables
}

// NextSupport tells which terms read the state after a step.
func (s *System) NextSupport() term.Support {
	nexts := make([]term.Term, len(s.Vars))
	for i, v := range s.Vars {
		nexts[i] = v.Next
	}
	return s.Graph.Support(nexts)
}

// After rewrites terms over Now into what they say of the state after the action.
// It adds to the graph, so it is not for engines.
func (s *System) After(action Action) term.Substitution {
	replacements := make(map[term.Term]term.Term, len(action.Writes))
	for _, write := range action.Writes {
		replacements[s.Vars[write.Var].Now] = write.Value
	}
	return s.Graph.Substitution(replacements)
}
