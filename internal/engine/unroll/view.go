package unroll

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// View reads the system's terms in one state, with inputs of its own.
type View struct {
	// Now is nil before the start. Next is needed only for the atoms of a formula.
	Now, Next State

	unrolling *Unrolling
	copies    map[term.Term]term.Term
}

// View returns a view with new inputs.
func (u *Unrolling) View(now State) *View {
	return &View{Now: now, unrolling: u, copies: map[term.Term]term.Term{term.False: term.False}}
}

// Of copies a term of the system into the unrolling.
func (v *View) Of(t term.Term) term.Term {
	copied, ok := v.copies[t.Plain()]
	if !ok {
		copied = v.copy(t.Plain())
		v.copies[t.Plain()] = copied
	}
	return copied.NotIf(t.Negated())
}

func (v *View) copy(t term.Term) term.Term {
	graph := v.unrolling.Graph
	switch n := v.unrolling.System.Graph.Node(t); n.Op {
	case term.OpVar, term.OpIntVar:
		return v.variable(t)
	case term.OpNumber:
		return graph.Number(n.Number())
	case term.OpAnd:
		if v.Of(n.A) == term.False {
			return term.False
		}
		return graph.And(v.Of(n.A), v.Of(n.B))
	case term.OpSelect:
		return graph.If(v.Of(n.C), v.Of(n.A), v.Of(n.B))
	default:
		return graph.Arithmetic(n.Op, v.Of(n.A), v.Of(n.B))
	}
}

func (v *View) variable(t term.Term) term.Term {
	switch place, ok := v.unrolling.slots[t]; {
	case !ok:
		return v.unrolling.freeLike(t)
	case place.next:
		return v.Next[place.index]
	default:
		return v.Now[place.index]
	}
}

// Move reads the inputs of one of the actions from a model.
func (v *View) Move(actions []system.Action, action int, model term.Valuation) system.Move {
	move := system.Move{Action: action}
	for _, input := range actions[action].Inputs {
		move.Inputs = append(move.Inputs, model.Of(v.Of(input)))
	}
	return move
}

// Fires is true when one of the triggers is. In a state, that includes the system's constraint.
func (v *View) Fires(triggers []system.Trigger) term.Term {
	some := term.False
	for _, trigger := range triggers {
		some = v.unrolling.Graph.Or(some, v.Of(trigger.When))
	}
	if v.Now == nil || some == term.False {
		return some
	}
	return v.unrolling.Graph.And(some, v.Of(v.unrolling.System.Constraint))
}

// Reaches is true when the state meets the goal, or one of its Steps can fire there.
func (v *View) Reaches(goal system.Goal) term.Term {
	return v.unrolling.Graph.Or(v.Of(goal.State), v.Fires(goal.Steps))
}

// Fired is the move that sets off one of the triggers. Fires must hold of them in the model.
func (v *View) Fired(triggers []system.Trigger, model term.Valuation) system.Move {
	actions := v.unrolling.System.Actions
	if v.Now == nil {
		actions = v.unrolling.System.Starts
	}
	for _, trigger := range triggers {
		if model.Holds(v.Of(trigger.When)) {
			return v.Move(actions, trigger.Action, model)
		}
	}
	panic("unroll: no trigger holds in the model")
}
