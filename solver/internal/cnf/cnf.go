// Package cnf is what the solver back ends have in common: clauses over numbered variables.
package cnf

// Literal is a variable's number, from 1, and negative for its negation. Zero ends a clause.
type Literal = int32

// Status is the answer to a Query.
type Status uint8

// The answers. The zero Status is no answer.
const (
	Unknown Status = iota
	Satisfiable
	Unsatisfiable
)

// Query asks whether the clauses added so far can hold together with these, which are then forgotten.
type Query struct {
	Assumptions []Literal
	// Clause is ignored if it is empty.
	Clause []Literal
	// Conflicts, if positive, is roughly the effort after which the answer is Unknown.
	Conflicts int
}

// Backend is an incremental solver for one goroutine.
type Backend interface {
	// Add takes any number of clauses, each ended by zero.
	Add(clauses []Literal)
	// Solve returns an error, if it has one, as the reason for Unknown.
	Solve(Query) (Status, error)
	// Values says which literals are true in the model. The last call of Add or Solve must have
	// been a satisfiable query.
	Values(literals []Literal, values []bool)
	// Failed says which assumptions are in the core. The last call of Add or Solve must have been
	// an unsatisfiable query.
	Failed(assumptions []Literal, failed []bool)
	Close()
}
