// Package encoded is what the encoder returns: a transition system, and what its parts mean in TLA+.
package encoded

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Layout is a guess at the values that each variable takes. It is immutable.
type Layout interface {
	// Widen returns a layout that generously holds these states as well, and unfolds recursion
	// further. It reports false if nothing can grow, so that encoding again would not help.
	Widen(states []value.State) (Layout, bool)
}

// Slots is the name under which Options.Without overrules Options.Slots.
const Slots = "slots"

// Options steer one encoding.
type Options struct {
	// Layout is where the guess starts; nil starts from nothing.
	Layout Layout
	// Samples are reachable states, which improve the guess.
	Samples []value.State
	// Unbounded gives counters that keep growing an integer term in place of bits.
	Unbounded bool
	// Symmetric and Permutations are a group of symmetries, as in reduce.Plan. The layout is closed under it.
	Symmetric    [][]value.Value
	Permutations []*value.Func
	// Guards, if set, says where that group may stop being a symmetry.
	Guards Guards
	// Slots lets a pool with many possible members be a few slots, each of which can hold several of them.
	Slots bool
	// Pause, if set, is called between small pieces of work, and blocks while other searches have the turn.
	Pause func()
	// Without names optimisations to switch off.
	Without []string
}

// Guards are the operators at which the order of symmetric values may matter, as in eval.Guards.
type Guards interface {
	Members() []value.Value
	Watches(*model.Expr) bool
	Rivals(choice *model.Expr, a, b value.Value) bool
}

// Model is an encoded model.Model.
type Model struct {
	System *system.System
	// Goals and Lassos are indexed like the model's Properties. A liveness property has a Lasso
	// and a false Goal; the others have a nil Lasso.
	Goals  []system.Goal
	Lassos []*system.Formula
	// Escape is reached where the encoding stops being exact: a value leaves the layout, a recursion
	// outruns its unfolding, or a construct cannot be encoded. No step is taken there, so a pass to
	// some depth counts only if Escape is out of reach to that depth too; for a lasso, one step further.
	Escape system.Goal
	// Refusals are the constructs behind Escape that no widening cures.
	Refusals source.Diagnostics

	Layout Layout

	// Slotted says that some pool is held in slots. Then one TLA+ state may have several states of
	// the system, which rules out counting states and closing loops, and Meanings and Shape are nil.
	Slotted bool
	// PoolSize estimates how many members the largest such pool can hold.
	PoolSize float64

	// Encode is a state of the system with that meaning, unless the layout has none. The encoder's own flags are false in it.
	Encode func(value.State) (system.State, bool)
	// Decode gives a state its TLA+ meaning.
	Decode func(system.State) value.State
	// Escaped is the state that a trace to Escape tried to enter, with nil for the variables that
	// it cannot tell. It is nil if the trace escapes for another reason than the layout.
	Escaped func(system.Trace) value.State
	// Witnesses lists the values that a trace picked from infinite sets, which the interpreter cannot search.
	Witnesses func(system.Trace) []value.Value

	// Meanings says, for each Boolean of System.Vars, when it is true and when it is false, as TLA+
	// that can be evaluated in every state that satisfies Shape.
	Meanings func() []Meaning
	// Shape says in TLA+ that the state fits the layout: one `x \in S` for each variable.
	Shape func() []string
}

// Meaning is a state variable and its negation, in TLA+.
type Meaning struct{ True, False string }
