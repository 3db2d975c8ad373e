// Package syntax parses TLA+ into trees, by recursive descent. It binds no names.
//
// Proofs are checked for their form and then dropped.
package syntax

import "github.com/fathom/fathom/internal/tla/source"

// Name is an identifier or the standard spelling of an operator. Unary minus is "-.".
type Name struct {
	Text string
	Span source.Span
}

// Module is one MODULE.
type Module struct {
	Name    Name
	Extends []Name
	Units   []*Unit

	// The rest is set only for an outermost module, and covers the modules inside it too.
	Imports []Name   // the other files that it extends, then those that it instantiates
	Words   []string // names, keywords and numbers, in the order of the text, with repeats
	Strings []string // likewise
	End     int      // the offset after its closing row
}

// UnitKind is the sort of a Unit.
type UnitKind uint8

// The kinds of Unit, with the fields that they use besides Name.
const (
	Constant   UnitKind = iota // Params, which have no names
	Variable                   //
	Recursive                  // Params, which have no names
	Operator                   // Params, Body
	Function                   // Body, which is a Mapping that can refer to Name
	Instance                   // Params, Of, With; Name is empty for a bare INSTANCE
	Assumption                 // Body; Name may be empty
	Theorem                    // likewise; an AXIOM is one too, as nothing checks either
	Submodule                  // Module
)

// Unit is one declaration, definition or statement of a module or a LET.
type Unit struct {
	Kind    UnitKind
	Name    Name
	Span    source.Span // the whole unit; for a declaration, its name
	Local   bool
	Comment string // with its delimiters
	Params  []Param
	Body    *Expr
	Of      Name
	With    []Field
	Module  *Module
}

// Param is a declared name that takes Arity arguments.
type Param struct {
	Name  Name
	Arity int
}

// Field pairs a name with an expression: in a record, a set of records or a WITH.
type Field struct {
	Name  Name
	Value *Expr
}

// Kind is the sort of an Expr.
type Kind uint8

// The kinds of Expr, with the fields that they use. Args are in the order of the text.
const (
	Number      Kind = iota // Text
	Decimal                 // Text
	String                  // Text
	Call                    // Path: a name or an operator with its arguments, or several joined by !
	At                      // the @ of an EXCEPT
	Parenthesis             // Args
	Label                   // Text, Params, Args
	Bullets                 // Text is /\ or \/; Args
	If                      // Args
	Case                    // Args: guard, arm, ..., and OTHER's arm if the count is odd
	Let                     // Units, Args
	Lambda                  // Params, Args
	Quantifier              // Text is \A, \E, \AA, \EE or CHOOSE; Bounds, Args
	Filter                  // Bounds, Args
	Image                   // Bounds, Args
	Mapping                 // Bounds, Args
	Set                     // Args
	Tuple                   // Args
	Product                 // Args
	FunctionSet             // Args
	Index                   // Args: the function, then one argument
	Record                  // Fields
	RecordSet               // Fields
	Except                  // Args, Updates
	BoxAction               // Args: the action, the subscript
	AngleAction             // likewise
	WeakFair                // likewise
	StrongFair              // likewise
	AssumeProve             // Params are the NEW names; Args are their sets, the premises and the goal
)

// Expr is one node of an expression.
type Expr struct {
	Kind    Kind
	Span    source.Span
	Text    string
	Args    []*Expr
	Path    []Selector
	Params  []Param
	Bounds  []Bound
	Units   []*Unit
	Fields  []Field
	Updates []Update
}

// Selector is one part of A!B(x)!2. Its Name is a name, a number, one of << >> : @, or empty
// when it has only arguments.
type Selector struct {
	Name Name
	Args []*Expr
}

// Bound is `x, y \in S` or `<<x, y>> \in S`. Set is nil when there is no \in.
type Bound struct {
	Names []Name
	Tuple bool
	Set   *Expr
}

// Update is one clause of an EXCEPT. A field in its Path is a String.
type Update struct {
	Path  []*Expr
	Value *Expr
}

// Bare returns the name that the expression consists of, if it is nothing more.
func (e *Expr) Bare() (Name, bool) {
	if e.Kind != Call || len(e.Path) != 1 || len(e.Path[0].Args) != 0 {
		return Name{}, false
	}
	return e.Path[0].Name, true
}

// Operands returns the operands if the expression applies the named operator.
func (e *Expr) Operands(operator string) ([]*Expr, bool) {
	if e.Kind != Call || len(e.Path) != 1 || e.Path[0].Name.Text != operator {
		return nil, false
	}
	return e.Path[0].Args, true
}
