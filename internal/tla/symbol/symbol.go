// Package symbol says where the names of a spec are declared and used, for an editor.
// Its spans are in the files as they are written.
package symbol

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Kind is the sort of a Symbol.
type Kind string

// The kinds of Symbol.
const (
	Module    Kind = "module"
	Constant  Kind = "constant"
	Variable  Kind = "variable"
	Operator  Kind = "operator"
	Statement Kind = "statement" // a named assumption or theorem
	Instance  Kind = "instance"
	Parameter Kind = "parameter" // a bound name too
	Process   Kind = "process"
	Procedure Kind = "procedure"
	Macro     Kind = "macro"
	Label     Kind = "label"
)

// Symbol is a declared name. Its Span is its identity.
type Symbol struct {
	Name string
	Kind Kind
	Span source.Span
	// Extent is the whole declaration or definition.
	Extent source.Span
	// Scope is where it can be used. It is zero for a name of a module.
	Scope   source.Span
	Comment string
	// Members are the names inside a process, procedure or macro, and those that an instance provides.
	Members []*Symbol
}

// Use is a place at which a symbol's name stands, its declaration included.
type Use struct {
	Span   source.Span
	Symbol *Symbol
}

// Inspection is what is known about a root module and its config, however many faults they have.
type Inspection struct {
	Faults   source.Diagnostics
	Warnings []source.Warning
	// Spec is set if the config fits. In it, a definition with a syntax error is a string.
	Spec *model.Spec
	// Index is made on demand, as the faults are wanted far more often.
	Index func() *Index
}

// Index lists the names of a root module and its config.
type Index struct {
	// Root and Config are nil if they cannot be read.
	Root, Config *source.File
	// Algorithm is the root module's PlusCal, if it has any.
	Algorithm source.Span
	// Outline lists the root module's own names, Global all that it can use anywhere, and Local those with a Scope in it.
	Outline, Global, Local []*Symbol
	// Uses are those in the root module and in the config, each in the order of its text.
	Uses []Use
}
