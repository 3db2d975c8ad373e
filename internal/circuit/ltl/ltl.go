// Package ltl is linear temporal logic without a next-time operator, over atoms of any type:
// TLA+ expressions in a model, terms in a system, and the columns of a label in a graph of states.
//
// An atom is true or false of a step, that is, of a state and the one after it.
package ltl

import (
	"slices"
)

// Connective is the operator at the root of a Formula.
type Connective uint8

// The connectives. The Args of a fairness condition are not temporal: that an action is enabled,
// then that it is taken.
const (
	Atom       Connective = iota
	Not                   // of Args[0]
	And                   // of Args; true if there is none
	Or                    // of Args; false if there is none
	Always                // [] Args[0]
	Eventually            // <> Args[0]
	WeakFair              // []<>~Args[0] \/ []<>Args[1]
	StrongFair            // <>[]~Args[0] \/ []<>Args[1]
)

// Formula is a property of infinite behaviours. It is immutable, and subformulas may be shared.
type Formula[A comparable] struct {
	Connective Connective
	Args       []*Formula[A]
	Atom       A
	// Text shows the formula to the user. It is empty in one that the user did not write.
	Text string
}

// Of is the formula that consists of an atom.
func Of[A comparable](atom A) *Formula[A] { return &Formula[A]{Atom: atom} }

// Apply joins formulas with a connective.
func Apply[A comparable](connective Connective, args ...*Formula[A]) *Formula[A] {
	return &Formula[A]{Connective: connective, Args: args}
}

// Violation is true of the fair behaviours of which the property is false.
func Violation[A comparable](property *Formula[A], fairness []*Formula[A]) *Formula[A] {
	return Apply(And, append(slices.Clip(fairness), Apply(Not, property))...)
}

// Map replaces each atom.
func Map[A, B comparable](f *Formula[A], replace func(A) B) *Formula[B] {
	mapped := &Formula[B]{Connective: f.Connective, Text: f.Text}
	if f.Connective == Atom {
		mapped.Atom = replace(f.Atom)
	}
	for _, arg := range f.Args {
		mapped.Args = append(mapped.Args, Map(arg, replace))
	}
	return mapped
}

// Subformulas lists the distinct parts of the formulas that have one of the connectives, inner ones first.
func Subformulas[A comparable](formulas []*Formula[A], connectives ...Connective) []*Formula[A] {
	var found []*Formula[A]
	seen := map[*Formula[A]]bool{}
	var visit func([]*Formula[A])
	visit = func(formulas []*Formula[A]) {
		for _, f := range formulas {
			if seen[f] {
				continue
			}
			seen[f] = true
			if visit(f.Args); slices.Contains(connectives, f.Connective) {
				found = append(found, f)
			}
		}
	}
	visit(formulas)
	return found
}

// Atoms lists the distinct atoms of the formulas.
func Atoms[A comparable](formulas ...*Formula[A]) []A {
	var atoms []A
	seen := map[A]bool{}
	for _, f := range Subformulas(formulas, Atom) {
		if !seen[f.Atom] {
			atoms, seen[f.Atom] = append(atoms, f.Atom), true
		}
	}
	return atoms
}

// IsTemporal reports whether the formula speaks of more than one step.
func (f *Formula[A]) IsTemporal() bool {
	return f.Connective >= Always || slices.ContainsFunc(f.Args, (*Formula[A]).IsTemporal)
}
