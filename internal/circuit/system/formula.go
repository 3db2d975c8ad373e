package system

import (
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Formula is a property of infinite behaviours. As a goal it asks for a lasso that satisfies it:
// the fairness conditions together with the negated liveness property.
//
// An atom reads a state through Var.Now, and the state after it through Var.Next. It has no inputs.
// Every state of a lasso meets Constraint. Any state may also stutter: step to itself by no action.
type Formula = ltl.Formula[term.Term]
