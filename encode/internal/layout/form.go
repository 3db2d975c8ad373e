package layout

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A form is one way to lay out the integers, the sets or the functions of a position.
type form interface {
	// mapped returns a copy in which each known key and atom has been renamed.
	mapped(rename renaming) form
	// add makes room for v, and reports whether there was none.
	add(v value.Value) bool
	// merged makes room for all that another form of the same kind holds. It may change the receiver.
	merged(other form) form
	// generalise makes room for the values that are like those that it holds.
	generalise()
	// size counts the keys.
	size() int
	// variety estimates the number of values that it holds.
	variety() float64
	// positions lists the shapes inside it that may hold pools.
	positions() []*shape
	// admit makes room for what v may be where the condition holds, as far as the allowances go.
	admit(g *Growth, spent *spending, v *sym.Value, when term.Term)
	// allocate makes the variables of a value that is there where `when` holds, and sets its part.
	allocate(a *Vector, when, active term.Term, parts *sym.Parts) cellPart
	// text is the set of the values, in TLA+. Depth keeps the names of nested bound variables apart.
	text(depth int) string
}

// A cellPart is a form with its variables.
type cellPart interface {
	// store writes v, which is of the form's kind where active holds. Elsewhere it resets the variables.
	store(s *storer, v *sym.Value, active term.Term)
	decode(state system.State) value.Value
	// describe says in TLA+ what each of its variables means.
	describe(g glossary, path string, exists []string)
}

// A kind is the sort of value that a form holds.
type kind int

const (
	integers kind = iota
	sets
	functions
	kinds
)

// holds is the condition that v is of the kind.
func (k kind) holds(b *sym.Builder, v *sym.Value) term.Term {
	switch k {
	case integers:
		return b.IsInteger(v)
	case sets:
		return v.SetWhen
	default:
		return v.FuncWhen
	}
}

// A renaming is a permutation of values. Nil is the identity.
type renaming func(value.Value) value.Value
