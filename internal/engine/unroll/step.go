package unroll

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Choice is the choice of at most one action.
type Choice struct {
	// Selectors has a variable for each action, or False if the action is plainly disabled.
	Selectors []term.Term

	actions []system.Action
	view    *View
}

// Move reads the choice from a model. It is a stutter if no action is chosen.
func (c Choice) Move(model term.Valuation) system.Move {
	action := slices.IndexFunc(c.Selectors, model.Holds)
	if action < 0 {
		return system.Move{Action: system.Stutter}
	}
	return c.view.Move(c.actions, action, model)
}

// choose makes selectors that imply the condition and their action's guard.
func (u *Unrolling) choose(view *View, actions []system.Action, condition term.Term) (Choice, error) {
	choice := Choice{make([]term.Term, len(actions)), actions, view}
	var offered []term.Term
	for i, action := range actions {
		if err := u.Yield(); err != nil {
			return Choice{}, err
		}
		if guard := view.Of(action.Guard); guard != term.False {
			choice.Selectors[i] = u.Graph.Var()
			offered = append(offered, choice.Selectors[i])
			u.Require(choice.Selectors[i], guard)
			u.Solver.Assert(choice.Selectors[i].Not(), condition)
		}
	}
	u.Solver.AtMostOne(offered...)
	return choice, nil
}

// Start returns a state that is initial if the choice is of an action. The view must have no state.
func (u *Unrolling) Start(view *View) (State, Choice, error) {
	choice, err := u.choose(view, u.System.Starts, term.True)
	if err != nil {
		return nil, Choice{}, err
	}
	var state State
	for i, selector := range choice.Selectors {
		if selector == term.False {
			continue
		}
		if state == nil {
			state, selector = make(State, len(u.System.Vars)), term.True
		}
		for _, write := range u.System.Starts[i].Writes {
			state[write.Var] = u.Graph.If(selector, view.Of(write.Value), state[write.Var])
		}
	}
	if state == nil {
		state = u.FreeState()
	}
	return state, choice, nil
}

// A writer is an effect in one step.
type writer struct {
	selector, value term.Term
	rises, falls    bool
}

// Step returns the state after the chosen action, or the same state if none is chosen.
func (u *Unrolling) Step(view *View) (State, Choice, error) {
	choice, err := u.choose(view, u.System.Actions, view.Of(u.System.Constraint))
	if err != nil {
		return nil, Choice{}, err
	}
	writers := make([][]writer, len(view.Now))
	for action, selector := range choice.Selectors {
		if selector == term.False {
			continue
		}
		if err := u.Yield(); err != nil {
			return nil, Choice{}, err
		}
		for _, effect := range u.Effects[action] {
			now, value := view.Now[effect.Var], view.Of(effect.Value)
			rises := effect.Rises && now != term.True && value != term.False
			falls := effect.Falls && now != term.False && value != term.True
			if value != now && (rises || falls) {
				writers[effect.Var] = append(writers[effect.Var], writer{selector, value, rises, falls})
			}
		}
	}
	next := make(State, len(view.Now))
	for i, now := range view.Now {
		next[i] = u.written(now, writers[i])
	}
	if u.Task.Uses(OneHotSteps) {
		for _, group := range u.System.OneHot {
			u.exactlyOne(next, group)
		}
	}
	return next, choice, nil
}

// written is the value of a variable after a step. Its frame axioms say that it rises or falls only
// if a writer was chosen that can do so.
func (u *Unrolling) written(now term.Term, writers []writer) term.Term {
	if len(writers) == 0 || u.Graph.IsInteger(now) {
		for _, w := range writers {
			now = u.Graph.If(w.selector, w.value, now)
		}
		return now
	}
	next := u.Graph.Var()
	risen, fallen := []term.Term{now, next.Not()}, []term.Term{now.Not(), next}
	for _, w := range writers {
		u.Equate(w.selector, next, w.value)
		if w.rises {
			risen = append(risen, w.selector)
		}
		if w.falls {
			fallen = append(fallen, w.selector)
		}
	}
	u.Solver.Assert(risen...)
	u.Solver.Assert(fallen...)
	return next
}
