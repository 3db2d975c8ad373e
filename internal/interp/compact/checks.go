package compact

import "github.com/fathom/fathom/internal/tla/model"

// Formula is a compiled expression.
type Formula struct {
	// Reads has the variables that the value can depend on.
	Reads Variables

	source *model.Expr
	value  operand
}

// Property is a property of the model with its formulas compiled. Each is nil where the property's own is.
type Property struct {
	Source                  model.Property
	Always, Initially, Step *Formula
}

// Variables is a set of variables, with one bit for each. Beyond 64 variables some share one.
type Variables uint64

// AllVariables is also what counts as changed in an initial state.
const AllVariables = ^Variables(0)

func variableBit(index int) Variables { return 1 << (index & 63) }

// Changed has the variables whose IDs differ between two states. From is nil before an initial state.
func Changed(from, to State) (changed Variables) {
	if from == nil {
		return AllVariables
	}
	for i, v := range from {
		if to[i] != v {
			changed |= variableBit(i)
		}
	}
	return changed
}

// Unaffected reports whether a predicate has the value that it had before a step.
func (f *Formula) Unaffected(changed Variables) bool {
	return f.Reads&changed == 0 && changed != AllVariables
}

func reads(root *model.Expr) (variables Variables) {
	for _, e := range model.Reachable(root) {
		switch {
		case e.Effects != 0:
			return AllVariables
		case e.Op == model.Var:
			variables |= variableBit(e.Var.Index)
		}
	}
	return variables
}

// Admits reports whether a step and its target meet the constraints. From is nil, or meets them itself:
// a constraint that reads none of the changed variables is not evaluated.
func (m *Machine) Admits(from, to State, changed Variables) (bool, error) {
	for _, constraint := range m.program.constraints {
		if !constraint.Unaffected(changed) {
			if holds, err := m.Holds(constraint, to, nil); !holds {
				return false, err
			}
		}
	}
	for i := 0; from != nil && i < len(m.program.actionConstraints); i++ {
		if holds, err := m.Holds(m.program.actionConstraints[i], from, to); !holds {
			return false, err
		}
	}
	return true, nil
}
