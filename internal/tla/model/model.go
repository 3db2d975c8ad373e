package model

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Named is a closed expression under the name that the user knows it by.
type Named struct {
	Name string
	Expr *Expr
}

// Spec is a root module with its config applied, as the front end returns it.
type Spec struct {
	Name      string
	Path      string
	Names     *value.Names
	Variables []*Variable

	// Either Specification is set, or Init and Next are, or none is: a config may check only assumptions.
	Specification, Init, Next *Expr

	Assumptions       []Named
	Invariants        []Named
	Properties        []Named
	Constraints       []Named
	ActionConstraints []Named
	CheckDeadlock     bool
	// Postconditions must hold when the search has ended.
	Postconditions []Named
	// Possible holds the config's _POSSIBLE: predicates that some reachable state or step must satisfy.
	Possible []Named
	// Alias is the config's ALIAS, a record to show in place of each state of a trace, or nil.
	Alias *Expr
	// Reduced says that the config has a SYMMETRY or a VIEW, so that TLC counts fewer states.
	Reduced bool
	// View is the config's VIEW, or nil.
	View *Expr
	// Symmetry is the config's SYMMETRY, a set of permutations, or nil.
	Symmetry *Expr

	// Declared lists every name that the root module can use, and Constants those of them that are
	// CONSTANTs without parameters or that the config gives a value.
	Declared  []string
	Constants []Named

	// Open lists the constants that were given as NAME \in SET.
	Open []OpenConstant
	// Reload loads the same files again, with further constants and with further expressions for Extra.
	Reload func(constants, extra []string) (*Spec, error)

	// Extra holds the expressions that the caller asked the front end to resolve, in that order.
	Extra    []Named
	Warnings []source.Warning
	Origin   Origin
	// Files are the paths of all the files that the load read: the user's modules and the config.
	Files []string
	// Data holds the files that operators such as JsonDeserialize have read since.
	Data *datafile.Set
}

// OpenConstant is a constant that may have any value of a set. The front end makes it a variable,
// after the spec's own, and package rigid gives it a first value and keeps it unchanged.
type OpenConstant struct {
	Variable *Variable
	// Membership is NAME \in SET.
	Membership *Expr
	// Assumptions are the ASSUMEs that read open constants, once they have been taken from the Spec's own.
	// The last constant holds them all.
	Assumptions []Named
}

// Origin is what a Spec was loaded from, as far as TLC needs it to load the same.
type Origin struct {
	// Modules are the user's own, without the bundled ones.
	Modules []*source.File
	// Behaviour holds the config's entries for SPECIFICATION, INIT and NEXT.
	Behaviour []string
	// Assignments are the config's entries under CONSTANTS. Overrides come from the command line,
	// or are entries that TLC cannot read; their Text is only the expression.
	Assignments, Overrides []Assignment
}

// Assignment is the text that sets a constant or a definition.
type Assignment struct{ Name, Text string }

// Model is a Spec with its temporal formulas taken apart. Every expression in it is closed.
// A changed question is asked of a shallow copy.
type Model struct {
	Spec *Spec

	// Init and Next are nil when there is no behaviour to check.
	Init, Next *Expr
	// Fairness is what the SPECIFICATION says besides Init and [][Next]_v, as a list of conjuncts.
	Fairness []*Formula

	Constraints       []Named
	ActionConstraints []Named
	Properties        []Property
}

// Formula is a temporal formula with its definitions and quantifiers expanded. An atom is closed, and
// its Level is ActionLevel if it reads the next state. The Args of a fairness condition are two
// atoms: ENABLED <<A>>_v, then <<A>>_v. Text has the values of the bound variables in place of their names.
type Formula = ltl.Formula[*Expr]

// Kind is the sort of a Property, as results name it.
type Kind string

// The kinds of Property, and of the results that have none.
const (
	Invariant      Kind = "invariant"
	ActionProperty Kind = "action-property"
	Liveness       Kind = "liveness"
	Deadlock       Kind = "deadlock"
	Error          Kind = "error"
	Assumption     Kind = "assumption"
	Postcondition  Kind = "postcondition"
	Induction      Kind = "induction"
)

// Property is one thing that gets a result. A PROPERTY with parts of several kinds becomes
// several Properties of the same name.
type Property struct {
	Name string
	Kind Kind
	Span source.Span

	// Always holds in every state; it is set for an Invariant.
	Always *Expr
	// Initially holds in every initial state and Step on every step of Next; an ActionProperty has one or both.
	Initially, Step *Expr
	// Formula holds of every fair behaviour; it is set for Liveness.
	Formula *Formula

	// LastAction, if set, counts only behaviours that first break the property with an action of this
	// name. An ActionProperty with neither Initially nor Step is broken by every such action.
	LastAction string
}

// ErrorProperty is the index of the property that no evaluation error is reachable, or -1.
func (m *Model) ErrorProperty() int {
	return slices.IndexFunc(m.Properties, func(p Property) bool { return p.Kind == Error })
}
