// Package model is the resolved form of a spec: every name bound, every INSTANCE substituted,
// every config override applied. Nothing changes it once the front end has returned it.
package model

import (
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Level says what an expression can depend on.
type Level uint8

// The levels of TLA+, in ascending order.
const (
	ConstantLevel Level = iota
	StateLevel
	ActionLevel
	TemporalLevel
)

// Expr is one node of an expression. Op says which of the fields below Args are in use.
type Expr struct {
	Op Op
	// Level counts the parameters of enclosing definitions as constants, except that priming one
	// gives ActionLevel. It includes the levels of called definitions, LET ones too, and of arguments.
	Level Level
	// Closed says that no Local is free in the expression, so its value needs no environment.
	Closed bool
	// Effects, like Level, includes called definitions and arguments, but not what a parameter stands for.
	Effects Effects
	Span    source.Span
	Args    []*Expr

	Value   value.Value
	Var     *Variable
	Def     *Def
	Local   *Local
	Bounds  []Bound
	Defs    []*Def
	Fields  *value.Set
	Updates []Update
	// Mapped is set on an ENABLED, WF or SF inside an INSTANCE. It lists the Substitutions that stand for
	// the instance's variables. ENABLED asks about the instance's own next state, so there each of them,
	// when primed, is a variable that the action assigns, whatever its Body and arguments.
	Mapped []*Def
}

// Variable is a state variable. Index is its place in a value.State.
type Variable struct {
	Name  string
	Index int
	Span  source.Span
}

// Local is a bound variable, a parameter, a LET definition's name or an @. The pointer is its identity.
type Local struct {
	Name  string
	Arity int
}

// Def is an operator: a module-level definition, a LET definition or a LAMBDA.
//
// Arguments are passed by name. The body of a module-level Def has no free Local but its Params;
// inside a parameterised INSTANCE the instance's parameters come first among them.
type Def struct {
	Name   string
	Params []*Local
	Body   *Expr
	Span   source.Span // of the name
	// Local is the name that a LET binds the definition to. It is nil for the other two forms.
	Local *Local
	// Recursive says that the body can reach this Def again.
	Recursive bool
	// Substitution marks the right side of a WITH, a constant's value and a config override:
	// no action takes its name from one.
	Substitution bool
	// Comment is the text of the comment right above the definition, without its delimiters.
	Comment string
}

// Bound is one `x \in S` or `<<x, y>> \in S`. The front end splits `x, y \in S` into two.
type Bound struct {
	Locals []*Local
	Tuple  bool
	Set    *Expr // nil in an unbounded \A, \E or CHOOSE
}

// Update is one `!path = value` of an EXCEPT. Old is the @ in Value; it is nil if none occurs.
type Update struct {
	Path  []*Expr
	Old   *Local
	Value *Expr
}

// Text is the name that an Unavailable or a Native node holds, or the text of a string literal.
func (e *Expr) Text() string {
	if text, ok := e.Value.(*value.String); ok {
		return text.Text
	}
	return ""
}

// Children lists the direct subexpressions, with the bodies of LET and LAMBDA definitions but
// not those of module-level ones.
func (e *Expr) Children() []*Expr {
	var children []*Expr
	for _, bound := range e.Bounds {
		if bound.Set != nil {
			children = append(children, bound.Set)
		}
	}
	for _, def := range e.Defs {
		children = append(children, def.Body)
	}
	if e.Op == Lambda {
		children = append(children, e.Def.Body)
	}
	children = append(children, e.Args...)
	for _, update := range e.Updates {
		children = append(append(children, update.Path...), update.Value)
	}
	return children
}

// Callee is the module-level definition, or the one of the given LET definitions, that e applies. It may be nil.
func (e *Expr) Callee(lets map[*Local]*Def) *Def {
	if e.Op == Call {
		return e.Def
	}
	if e.Op == Ref {
		return lets[e.Local]
	}
	return nil
}

// Binds lists the names that this node introduces. An absent @ or function name is nil among them.
func (e *Expr) Binds() []*Local {
	var locals []*Local
	for _, bound := range e.Bounds {
		locals = append(locals, bound.Locals...)
	}
	for _, def := range e.Defs {
		locals = append(append(locals, def.Local), def.Params...)
	}
	for _, update := range e.Updates {
		locals = append(locals, update.Old)
	}
	if e.Op == Lambda {
		locals = append(locals, e.Def.Params...)
	}
	if e.Op == Function {
		locals = append(locals, e.Local)
	}
	return locals
}

// Constant returns v as an expression.
func Constant(v value.Value, span source.Span) *Expr {
	return &Expr{Op: Literal, Closed: true, Span: span, Value: v}
}

// Build applies an operator that binds no name and uses only Args.
func Build(op Op, span source.Span, args ...*Expr) *Expr {
	e := &Expr{Op: op, Closed: true, Span: span, Args: args}
	for _, arg := range args {
		e.Level, e.Closed, e.Effects = max(e.Level, arg.Level), e.Closed && arg.Closed, e.Effects|arg.Effects
	}
	e.Level = op.Level(e.Level)
	return e
}

// Level is the level of an application of the operator, given the highest level among its operands.
func (op Op) Level(operands Level) Level {
	switch op {
	case Var, Enabled:
		return StateLevel
	case Prime, Unchanged, BoxAction, AngleAction, Compose:
		return ActionLevel
	case Always, Eventually, LeadsTo, WeakFair, StrongFair, OtherTemporal:
		return TemporalLevel
	default:
		return operands
	}
}
