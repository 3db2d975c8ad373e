package system

import "github.com/fathom/fathom/internal/circuit/term"

// Connective is the operator at the root of a Formula.
type Connective uint8

// The connectives of linear temporal logic in negation normal form.
const (
	Atom Connective = iota
	And
	Or
	Always
	Eventually
)

// Formula is a property of infinite behaviours. As a goal it asks for a lasso that satisfies it:
// the fairness conditions together with the negated liveness property.
//
// Every state of a lasso meets Constraint. Any state may also stutter: step to itself by no action.
// Subformulas may be shared.
type Formula struct {
	Connective Connective
	Args       []*Formula
	// Atom reads a state through Var.Now, and the state after it through Var.Next. It has no inputs.
	Atom term.Term
}
