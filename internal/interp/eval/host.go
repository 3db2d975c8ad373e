package eval

import (
	"math/rand/v2"

	"github.com/fathom/fathom/internal/tla/value"
)

// Host is what the operators with effects reach outside the states. Each field may be nil.
type Host struct {
	// Print takes each line that Print and PrintT write.
	Print func(line string)
	// Random makes RandomElement and RandomSubset draw one result. Without it, an action has a
	// branch for each of their results. It must be set before the first evaluation.
	Random *rand.Rand
	// Progress is what TLCGet reads and TLCSet writes. Without it they are unsupported.
	Progress *Progress

	// Hoist lets an \E in an action test the guards of its body first. It must be set before the first evaluation.
	Hoist bool
}

// Progress is the state of a search, as TLC shows it to a spec. Whoever searches keeps it up to date.
type Progress struct {
	// Simulating says that the search follows random behaviours.
	Simulating bool
	// Level is the number of states in the behaviour up to the current one: 0 in Init and in an assumption.
	Level int
	// Behaviour lists those states.
	Behaviour func() []value.State

	Diameter, Generated, Distinct, Initial, Queue int
	// Exit says that the spec has asked for the search to end.
	Exit bool

	// along is the behaviour that Follow was given, and places finds its states by their first elements.
	along  []value.State
	places map[*value.Value]int

	registers []value.Pair
	// possible counts, for each _POSSIBLE that has been evaluated, how often it was true.
	possible map[string]value.Value
	// readOnly makes TLCSet fail, while a formula is evaluated a second time.
	readOnly bool
}
