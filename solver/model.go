package solver

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver/internal/cnf"
)

// Valuation gives every term its value in the model of the last query, and stays valid after it.
// It panics unless it directly follows a satisfiable query.
func (s *Solver) Valuation() term.Valuation {
	t := s.translation
	assignment := make(map[term.Term]int64, len(t.variables))
	for _, group := range t.graph.OneHots() {
		assignment[group[0]] = 1 // stands if the solver has never met the group
	}
	for i, holds := range s.Values(t.variables) {
		assignment[t.variables[i]] = int64(term.Bool(holds))
	}
	if t.integers != nil {
		for i, variable := range t.integers.variables {
			assignment[variable] = t.integers.values[i]
		}
	}
	return t.graph.Valuation(assignment)
}

// Values is a quicker Valuation for Boolean variables outside one-hot groups, their negations and
// the constants.
func (s *Solver) Values(variables []term.Term) []bool {
	s.require(cnf.Satisfiable)
	literals := make([]cnf.Literal, len(variables))
	for i, variable := range variables {
		literals[i] = signed(-truth, variable)
		if s.translation.isTranslated(variable) {
			literals[i] = s.translation.literal(variable)
		}
	}
	values := make([]bool, len(variables))
	s.backend.Values(literals, values)
	return values
}
