package result

import (
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/source"
)

// Audit says whether a pass means anything.
type Audit struct {
	Actions []Firing
	Mutants []Mutant
}

// Firing says when an action can first be taken.
type Firing struct {
	Name string
	Span source.Span
	// Status is about the claim that the action never fires: Violated comes with a Witness that
	// ends in the action, and Bounded and Unknown with a Depth.
	Status  Status
	Depth   int
	Witness *behaviour.Trace
}

// Fate is what became of a mutant.
type Fate string

// The fates.
const (
	Caught    Fate = "caught"
	Survived  Fate = "survived"
	Errs      Fate = "error"   // it only runs into an evaluation error
	Undecided Fate = "unknown" // a limit came first
)

// Mutant is the model without one guard of one action, or without one fairness condition.
type Mutant struct {
	Action string
	Guard  source.Span
	Fate   Fate
	// Property catches the mutant after Steps steps.
	Property string
	Steps    int
	// Fairness says that Guard is a fairness condition. NeededBy then lists all properties that fail without it.
	Fairness bool
	NeededBy []string
}
