package model

import "github.com/fathom/fathom/internal/tla/value"

// Effects are the ways in which an expression is more than a function of the states and of its free
// names. Whatever caches, skips or reorders evaluations must leave such an expression alone.
type Effects uint8

// The effects.
const (
	Prints     Effects = 1 << iota // Print or PrintT
	Random                         // it has several possible values
	ReadsLevel                     // TLCGet("level") or Trace: it depends on how the state was reached
	ReadsOrder                     // a register or a count: it depends on all that the search did before

	// Ordered are the effects that have a meaning only in a search in TLC's order.
	Ordered = ReadsLevel | ReadsOrder
)

// Text is the name that an Unavailable or a Native node holds, or the text of a string literal.
func (e *Expr) Text() string {
	if text, ok := e.Value.(*value.String); ok {
		return text.Text
	}
	return ""
}

// ownEffects are those of the operator itself, without its operands.
func (e *Expr) ownEffects() Effects {
	if e.Op == Print {
		return Prints
	}
	if e.Op != Native {
		return 0
	}
	switch e.Text() {
	case "RandomElement", "RandomSubset":
		return Random
	case "Trace":
		return ReadsLevel
	case "TLCSet", "TLCGetOrDefault":
		return ReadsOrder
	case "TLCGet":
		if key := e.Args[0]; key.Op != Literal || key.Text() != "config" && key.Text() != "level" {
			return ReadsOrder
		} else if key.Text() == "level" {
			return ReadsLevel
		}
	}
	return 0
}
