// Package reduce finds out which states of a model a search may take for one.
package reduce

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Plan says which states a search for safety violations may merge. The zero Plan merges none.
type Plan struct {
	// Symmetric lists disjoint sets of interchangeable values, each ascending: every permutation within them is a symmetry.
	Symmetric [][]value.Value
	// Permutations is set in place of Symmetric for a group of any other form. It lists the whole group.
	Permutations []*value.Func
	// Unread marks the variables, by index, on which no guard, property, constraint, error or read variable depends.
	Unread []bool
	// View, if set, merges the states in which it has the same value, as TLC's VIEW does.
	View *model.Expr

	// Assumes names what was taken from the config without being shown safe: "symmetry", "view".
	Assumes []string
	// Obstacles say why a SYMMETRY or VIEW of the config is not used.
	Obstacles []source.Warning
}
