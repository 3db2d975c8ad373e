package narrate

import (
	"fmt"
	"strings"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Possibility is a state that a log allows before the line that no step explains.
type Possibility struct {
	State      []Assignment
	Exclusions []Exclusion
}

// Exclusion says why an action does not explain a line.
type Exclusion struct {
	Action, Why, Place string
	Bindings           []Assignment
}

// Possibilities describes the states of a mismatch.
func Possibilities(spec *model.Spec, mismatch *result.LogMismatch) []Possibility {
	var all []Possibility
	for _, possible := range mismatch.States {
		told := Possibility{State: wholeState(spec, possible.State)}
		for _, exclusion := range possible.Exclusions {
			told.Exclusions = append(told.Exclusions, tellExclusion(exclusion))
		}
		all = append(all, told)
	}
	return all
}

func tellExclusion(e result.Exclusion) Exclusion {
	if e.Guard != nil {
		guard := tellReason(*e.Guard)
		return Exclusion{Action: call(e.Action), Why: "needs " + guard.Text, Place: guard.Place, Bindings: guard.Bindings}
	}
	var fields []string
	for _, field := range e.Fields {
		path := field.Variable
		for _, key := range field.Path {
			path = subscript(path, key)
		}
		fields = append(fields, fmt.Sprintf("%s = %s, but the log has %s", path, field.Actual, field.Logged))
	}
	return Exclusion{Action: call(e.Action), Why: "gives " + strings.Join(fields, "; "), Place: Place(e.Action.Span)}
}

// Conformance is the closing sentence for a log that has been followed to its end, or to a mismatch.
func Conformance(c *result.Conformance) string {
	if c.Fails() {
		return fmt.Sprintf("The log is not a behaviour of the spec: no step explains line %d.", c.Mismatch.Line.Line())
	}
	sentence := fmt.Sprintf("The log is a behaviour of the spec: %s.", Count(c.Lines, "step"))
	if len(c.Checked) > 0 {
		sentence += " Checked along it: " + strings.Join(c.Checked, ", ") + "."
	}
	return sentence
}
