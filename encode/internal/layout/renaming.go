package layout

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Renamings returns the generators of the layout's symmetry, as actions on one of its vectors.
// Those that move none of the watched values come first.
func (l *Layout) Renamings(a *Vector, watched []value.Value) system.Symmetry {
	if l.IsSlotted() || len(l.symmetry) == 0 {
		return system.Symmetry{}
	}
	// Storing a position's own value masks its bits with the condition that it exists, which changes no state.
	plain := map[term.Term]term.Term{}
	for _, write := range a.renamed(func(v value.Value) value.Value { return v }).Writes {
		plain[write.Value], plain[write.Value.Not()] = a.Vars[write.Var], a.Vars[write.Var].Not()
	}
	var certain, conditional []system.Action
	for _, rename := range l.symmetry {
		renamed := a.renamed(rename)
		action := system.Action{Guard: renamed.Guard}
		for _, write := range renamed.Writes {
			if variable, found := plain[write.Value]; found && a.b.Graph.Node(write.Value).Op == term.OpAnd {
				write.Value = variable
			}
			if write.Value != a.Vars[write.Var] {
				action.Writes = append(action.Writes, write)
			}
		}
		switch {
		case len(action.Writes) == 0 || action.Guard == term.False:
		case slices.ContainsFunc(watched, func(v value.Value) bool { return rename(v) != v }):
			conditional = append(conditional, action)
		default:
			certain = append(certain, action)
		}
	}
	return system.Symmetry{Renamings: append(certain, conditional...), Unconditional: len(certain)}
}

func (a *Vector) renamed(rename renaming) system.Action {
	g, action := a.b.Graph, system.Action{Guard: term.True}
	faults := a.b.Capture(func() {
		for variable, v := range a.Values {
			stored := a.Store(variable, a.b.Rename(v, rename))
			if action.Writes = append(action.Writes, stored.Writes...); a.b.Prober.Possible(stored.Overflow) {
				action.Guard = g.And(action.Guard, stored.Overflow.Not())
			}
		}
	})
	action.Guard = g.And(action.Guard, a.b.Sound(faults))
	return action
}
