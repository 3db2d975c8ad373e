// Package behaviour is a run of a model that the interpreter has replayed, with its explanation.
package behaviour

import (
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Trace is a behaviour that the interpreter has replayed.
type Trace struct {
	// States has one entry more than Actions, unless the last action, or Init, ended in Error.
	States  []value.State
	Actions []Action
	// Aliases, if set, holds the record that the config's ALIAS shows in place of each state.
	Aliases []*value.Func
	// Shortest says that no violation of the property has fewer steps.
	Shortest bool

	// Error is the evaluation error or failed Assert that ends the trace.
	Error *source.Diagnostic
	// Reasons lead from the property down to the part of it that is false at the end.
	Reasons []Reason
	// Loop is set for a lasso.
	Loop *Loop
}

// Length is the number of steps. The edge that closes a lasso is not one.
func (t Trace) Length() int { return len(t.Actions) }

// Action names one step.
type Action struct {
	Name    string
	Args    []value.Value
	Span    source.Span // of the definition's name
	Comment string      // the comment above the definition
}

// Reason is a part of a property that is false, with the values bound on the way to it.
type Reason struct {
	Span     source.Span
	Bindings []Binding
}

// Binding is a name, or the text of a subexpression, with its value.
type Binding struct {
	Name  string
	Value value.Value
}

// Loop closes a lasso.
type Loop struct {
	// To is the index of the state that the last state returns to.
	To int
	// Closing is set if the loop returns only to a state with the same VIEW. It is the state that is entered.
	Closing value.State
	// Action closes the loop. It is nil for stuttering.
	Action *Action
	// Never says what fails to happen in the loop, one sentence each.
	Never    []string
	Fairness []Fairness
}

// Fairness says why a loop meets one fairness condition.
type Fairness struct {
	Condition string
	// Taken says that the action is taken out of state At; otherwise it is disabled in state At,
	// and for strong fairness in the whole loop.
	Taken bool
	At    int
}
