package model

import "github.com/fathom/fathom/internal/tla/source"

// Connective is the operator at the root of a Formula.
type Connective uint8

// The connectives.
const (
	Atom           Connective = iota // Atom: a predicate on a state, or an action on it and the next
	Negation                         // of Args[0]
	Conjunction                      // of Args; true if there is none
	Disjunction                      // of Args; false if there is none
	Henceforth                       // [] Args[0]
	Sometime                         // <> Args[0]
	WeakFairness                     // []<>~Args[0] \/ []<>Args[1]
	StrongFairness                   // <>[]~Args[0] \/ []<>Args[1]
)

// Formula is a temporal formula with its definitions and quantifiers expanded. The Args of a
// fairness condition are two atoms: ENABLED <<A>>_v, then <<A>>_v.
type Formula struct {
	Connective Connective
	Args       []*Formula
	// Atom is closed. Its Level is ActionLevel if it reads the next state.
	Atom *Expr
	// Text shows the formula to the user, with the values of its bound variables.
	Text string
	Span source.Span
}
