package assemble

import (
	"fmt"

	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// An assembly completes a draft: initial states, goals and the rest of the system.
type assembly struct {
	*draft
	system *system.System
	starts []move
	next   *partial.State
	// errors, escape and order gather the faults of everything that is evaluated.
	errors, escape, order system.Goal
	// stepFaults are over a state and the next.
	stepFaults sym.Faults
	atoms      map[*model.Expr]atom
}

func (d *draft) finish() *encoded.Model {
	a := &assembly{draft: d, atoms: map[*model.Expr]atom{}}
	a.declare()
	a.noteStateFaults(d.constraintFaults, term.True)
	a.constrainActions()
	result := &encoded.Model{System: a.system, Layout: d.layout}
	result.Goals, result.Lassos = a.goals()
	result.Escape, result.Refusals = a.escape, d.Refusals
	if d.CutShort {
		result.Layout = d.layout.CutShort()
	}
	a.system.Symmetry = a.symmetry()
	a.declareInputs(append(result.Goals, result.Escape, a.system.Symmetry.Broken))
	decoder{a.system, a.layout, a.vector, a.model.Spec, a.starts, a.actions}.attach(result)
	return result
}

func (a *assembly) declare() {
	after := a.layout.Allocate(a.Builder)
	a.next = &partial.State{Values: after.Values}
	a.system = &system.System{Graph: a.Graph, OneHot: a.vector.OneHot, Words: a.vector.Words, Constraint: a.constraint}
	for i, now := range a.vector.Vars {
		a.system.Vars = append(a.system.Vars, system.Var{Now: now, Next: after.Vars[i], Name: fmt.Sprint("v", i)})
	}
	a.starts = a.moves(a.Initial(a.model.Init))
	a.system.Starts, a.errors.Starts, a.escape.Starts = a.split(a.starts)
	a.system.Actions, a.errors.Steps, a.escape.Steps = a.split(a.actions)
	for i, start := range a.starts {
		a.system.Starts[i].Writes = a.writeAll(start.Writes)
	}
}

func (a *assembly) split(moves []move) (actions []system.Action, errors, escapes []system.Trigger) {
	for i, m := range moves {
		actions = append(actions, m.Action)
		errors, escapes = trigger(errors, i, m.faults.Error), trigger(escapes, i, a.Graph.Or(m.faults.Escape, m.overflow))
	}
	return actions, errors, escapes
}

func trigger(triggers []system.Trigger, action int, when term.Term) []system.Trigger {
	if when == term.False {
		return triggers
	}
	return append(triggers, system.Trigger{Action: action, When: when})
}

// writeAll fills in the writes of a start that can only fail, or that stores into an empty layout.
func (a *assembly) writeAll(writes []system.Write) []system.Write {
	all := make([]system.Write, len(a.system.Vars))
	for i, variable := range a.system.Vars {
		if all[i].Var = i; a.Graph.IsInteger(variable.Now) {
			all[i].Value = a.Graph.Number(0)
		}
	}
	for _, write := range writes {
		all[write.Var] = write
	}
	return all
}

// addFlag adds a Boolean to the state that means nothing in TLA+.
func (a *assembly) addFlag(name string, initially func(start int) term.Term, after func(flag term.Term, action int) term.Term) term.Term {
	index, flag := len(a.system.Vars), a.Graph.Var()
	a.system.Vars = append(a.system.Vars, system.Var{Now: flag, Next: a.Graph.Var(), Name: name})
	for i := range a.system.Starts {
		a.system.Starts[i].Writes = append(a.system.Starts[i].Writes, system.Write{Var: index, Value: initially(i)})
	}
	for i := range a.system.Actions {
		if value := after(flag, i); value != flag {
			a.system.Actions[i].Writes = append(a.system.Actions[i].Writes, system.Write{Var: index, Value: value})
		}
	}
	return flag
}

// across rewrites a term over a state and the next into what it says of a step by some action.
func (a *assembly) across(t term.Term) func(system.Action) term.Term {
	nexts := make([]term.Term, len(a.system.Vars))
	for i, variable := range a.system.Vars {
		nexts[i] = variable.Next
	}
	support := a.Graph.Support(nexts)
	return func(action system.Action) term.Term {
		a.Check()
		replacements := make(map[term.Term]term.Term, len(nexts))
		for _, variable := range a.system.Vars {
			replacements[variable.Next] = variable.Now
		}
		for _, write := range action.Writes {
			replacements[a.system.Vars[write.Var].Next] = write.Value
		}
		return support.Substitution(replacements).Of(t)
	}
}

// onSteps is the goal of taking a step on which a term over both states holds.
func (a *assembly) onSteps(t term.Term) []system.Trigger {
	if t == term.False {
		return nil
	}
	var triggers []system.Trigger
	by := a.across(t)
	for i, action := range a.system.Actions {
		triggers = trigger(triggers, i, a.prune(a.Graph.And(action.Guard, by(action))))
	}
	return triggers
}

func (a *assembly) noteStateFaults(faults sym.Faults, where term.Term) {
	faults = a.Restrict(faults, where)
	a.errors.State = a.Graph.Or(a.errors.State, a.prune(faults.Error))
	a.escape.State = a.Graph.Or(a.escape.State, a.prune(faults.Escape))
	a.order.State = a.Graph.Or(a.order.State, a.prune(faults.Order))
}

func (a *assembly) noteStepFaults(faults sym.Faults) {
	a.stepFaults = a.Either(a.stepFaults, faults.Map(a.prune))
}

// constrainActions flags the states that were entered against an ACTION_CONSTRAINT. Like those
// that fail a CONSTRAINT, they are checked but not expanded.
func (a *assembly) constrainActions() {
	if len(a.model.ActionConstraints) == 0 {
		return
	}
	allowed, faults := holdAll(a.Evaluator, a.model.ActionConstraints, a.now, a.next)
	if faults != (sym.Faults{}) {
		inside, _ := holdAll(a.Evaluator, a.model.Constraints, a.next, nil)
		a.noteStepFaults(a.Restrict(faults, inside))
	}
	allowedBy := a.across(allowed)
	outside := a.addFlag("outside", func(int) term.Term { return term.False }, func(flag term.Term, action int) term.Term {
		if against := allowedBy(a.system.Actions[action]).Not(); against != term.False {
			return against
		}
		return flag
	})
	a.system.Constraint = a.Graph.And(a.constraint, outside.Not())
}

// declareInputs gives each action the inputs that it or its triggers read.
func (a *assembly) declareInputs(goals []system.Goal) {
	inputs := a.Inputs()
	if len(inputs) == 0 {
		return
	}
	var starts, steps []system.Trigger
	for _, goal := range goals {
		starts, steps = append(starts, goal.Starts...), append(steps, goal.Steps...)
	}
	support := a.Graph.Support(inputs)
	declare := func(actions []system.Action, triggers []system.Trigger) {
		roots := make([][]term.Term, len(actions))
		for _, t := range triggers {
			roots[t.Action] = append(roots[t.Action], t.When)
		}
		for i, action := range actions {
			for _, write := range action.Writes {
				roots[i] = append(roots[i], write.Value)
			}
			actions[i].Inputs = support.Of(append(roots[i], action.Guard)...)
		}
	}
	declare(a.system.Starts, starts)
	declare(a.system.Actions, steps)
}
