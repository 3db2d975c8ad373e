package layout

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Renamings returns the generators of the layout's symmetry, as actions on one of its vectors.
func (l *Layout) Renamings(a *Vector) []system.Action {
	if l.IsSlotted() || len(l.symmetry) == 0 {
		return nil
	}
	// Storing a position's own value masks its bits with the condition that it exists, which changes no state.
	plain := map[term.Term]term.Term{}
	for _, write := range a.renamed(func(v value.Value) value.Value { return v }).Writes {
		plain[write.Value], plain[write.Value.Not()] = a.Vars[write.Var], a.Vars[write.Var].Not()
	}
	var actions []system.Action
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
		if len(action.Writes) > 0 && action.Guard != term.False {
			actions = append(actions, action)
		}
	}
	return actions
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
