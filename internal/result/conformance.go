package result

import (
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Conformance says how far a log is a behaviour of the spec.
type Conformance struct {
	Log string
	// Lines counts the lines that are not blank, and Explained those from the start that steps explain.
	Lines, Explained int
	// Checked names the properties that were evaluated along the log.
	Checked  []string
	Mismatch *LogMismatch
}

// Fails reports whether there is a log, and it is known to be no behaviour.
func (c *Conformance) Fails() bool { return c != nil && c.Mismatch != nil }

// LogMismatch is the first line of a log that no step explains.
type LogMismatch struct {
	Line source.Span
	// Possible counts the states that the earlier lines allow, and States holds the first few.
	Possible int
	States   []PossibleState
	Hint     string
}

// PossibleState is a state before a line, with the reasons why no step from it fits.
type PossibleState struct {
	State      value.State
	Exclusions []Exclusion
}

// Exclusion rules an action out, by a Guard that is false or else by Fields.
type Exclusion struct {
	Action behaviour.Action
	Guard  *behaviour.Reason
	Fields []Field
}

// Field is a part of a variable that a step sets to another value than the log gives, as JSON.
type Field struct {
	Variable string
	Path     []value.Value
	Logged   string
	Actual   value.Value
}
