package narrate

import (
	"strings"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
)

// Constants writes values of open constants as TLA+.
func Constants(constants []behaviour.Binding) string {
	parts := make([]string, len(constants))
	for i, constant := range constants {
		parts[i] = constant.Name + " = " + constant.Value.String()
	}
	return strings.Join(parts, ", ")
}

// Instance says what became of one choice of values for the open constants.
func Instance(i result.Instance) string {
	if i.Outcome == result.Excluded {
		return "excluded by an ASSUME"
	}
	return strings.TrimSuffix(i.Outcome+": "+strings.Join(i.Violated, ", "), ": ")
}

// FirstState says what follows from the reachability of a counterexample to induction.
func FirstState(r result.Reachability) string {
	switch r {
	case result.Reachable:
		return "The first state is reachable, so no further conjunct can exclude it."
	case result.Unreachable:
		return "The first state is not reachable, so a further conjunct can exclude it."
	case result.Unsettled:
		return "A short search could not tell whether the first state is reachable."
	}
	return ""
}
