// Package reduce finds out which states of a model a search may take for one: those that differ by a
// permutation of interchangeable values (Ip and Dill, "Better verification through symmetry"), and
// those that differ only in variables outside the cone of influence.
//
// It evaluates the constants (constants.go), infers the shapes of all values and what they depend on
// (infer.go), and leaves to the search what only a run can tell (eval.Guards).
package reduce

import (
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The reductions that Options.Without can name.
const (
	Symmetry        = "symmetry"
	UnreadVariables = "unread-variables"
)

// What Plan.Assumes can name.
const (
	AssumesSymmetry          = "symmetry"
	AssumesView              = "view"
	AssumesUnboundedIntegers = "unbounded-integers"
)

// Options say which reductions are wanted.
type Options struct {
	// TrustConfig takes the config's SYMMETRY and VIEW even where they are not shown to be safe.
	TrustConfig bool
	// OnlyConfig takes nothing else, so that a search counts as TLC does.
	OnlyConfig bool
	// Without names reductions to switch off.
	Without []string
}

// Plan says which states a search for safety violations may merge. The zero Plan merges none.
type Plan struct {
	// Symmetric lists disjoint sets of interchangeable values, each ascending: every permutation within them is a symmetry.
	Symmetric [][]value.Value
	// Permutations is set in place of Symmetric for a group of any other form. It lists the whole group.
	Permutations []*value.Func
	// Guards, if set, makes the symmetry conditional. It holds for as long as an interpreter with these
	// guards meets no evaluation error. A search that meets one starts again, with the plan After it.
	Guards *eval.Guards
	// Unread marks the variables, by index, on which no guard, property, constraint, error or read variable depends.
	// It is nil if there is none.
	Unread []bool
	// View, if set, merges the states in which it has the same value, as TLC's VIEW does.
	View *model.Expr

	// Assumes names what the plan rests on without having shown it.
	Assumes []string
	// Obstacles say why a SYMMETRY or VIEW of the config is not used, or not in full.
	Obstacles []source.Warning

	analysis *analysis
	// failed lists the guards that have failed in a search.
	failed []hazard
}
