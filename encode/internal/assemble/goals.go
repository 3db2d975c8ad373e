package assemble

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A claim is what a safety property says, whatever its last action.
type claim struct {
	kind                    model.Kind
	always, initially, step *model.Expr
}

func claimOf(p model.Property) claim { return claim{p.Kind, p.Always, p.Initially, p.Step} }

func (a *assembly) goals() ([]system.Goal, []*system.Formula) {
	properties := a.model.Properties
	goals, lassos := make([]system.Goal, len(properties)), make([]*system.Formula, len(properties))
	violations := map[claim]system.Goal{}
	for i, p := range properties {
		if _, known := violations[claimOf(p)]; p.Kind == model.Liveness {
			lassos[i] = a.lasso(p.Formula)
		} else if !known {
			violations[claimOf(p)] = a.violation(p)
		}
	}
	// Only now is everything evaluated that can fail.
	a.errors.Steps = append(a.errors.Steps, a.onSteps(a.stepFaults.Error)...)
	a.escape.Steps = append(a.escape.Steps, a.onSteps(a.stepFaults.Escape)...)
	violations[claim{kind: model.Error}] = a.errors
	earlier := map[claim]term.Term{}
	for i, p := range properties {
		c := claimOf(p)
		if goals[i] = violations[c]; p.LastAction == "" || p.Kind == model.Liveness {
			continue
		}
		if c == (claim{kind: model.ActionProperty}) {
			goals[i].Steps = a.onSteps(term.True)
		} else if _, known := earlier[c]; !known && (p.Kind == model.Invariant || p.Kind == model.ActionProperty) {
			earlier[c] = a.remember(goals[i])
		}
		goals[i] = a.endingWith(p.LastAction, goals[i], earlier[c].Not())
	}
	return goals, lassos
}

func (a *assembly) violation(p model.Property) (goal system.Goal) {
	if p.Kind == model.Deadlock {
		goal.State = a.deadlock()
	}
	if p.Always != nil {
		holds, faults := a.Holds(p.Always, a.now, nil)
		a.noteStateFaults(faults, term.True)
		goal.State = a.Graph.And(holds.Not(), a.Sound(faults))
	}
	if p.Initially != nil {
		holds, faults := a.Holds(p.Initially, a.now, nil)
		goal.Starts = a.onStarts(a.Graph.And(holds.Not(), a.Sound(faults)))
		a.errors.Starts = append(a.errors.Starts, a.onStarts(faults.Error)...)
		a.escape.Starts = append(a.escape.Starts, a.onStarts(faults.Escape)...)
		a.order.Starts = append(a.order.Starts, a.onStarts(faults.Order)...)
	}
	if p.Step != nil {
		holds, faults := a.Holds(p.Step, a.now, a.next)
		a.noteStepFaults(faults)
		goal.Steps = a.onSteps(a.Graph.And(holds.Not(), a.Sound(faults)))
	}
	return goal
}

func (a *assembly) onStarts(t term.Term) (triggers []system.Trigger) {
	for i, start := range a.system.Starts {
		triggers = trigger(triggers, i, a.Graph.And(start.Guard, a.system.After(start).Of(t)))
	}
	return triggers
}

// deadlock is the condition that a state is expanded and gives neither a successor nor an error.
func (a *assembly) deadlock() term.Term {
	g, inputs := a.Graph, a.Inputs()
	stuck, doubtful := a.system.Constraint, term.False
	for _, step := range a.steps {
		a.Check()
		ends := step.Faults.Error
		for _, branch := range step.Branches {
			ends = g.Or(ends, branch.Guard)
		}
		moves, exact := a.ForSome(inputs, ends)
		escapes, exactEscape := a.ForSome(inputs, a.prune(step.Faults.Escape))
		if stuck, doubtful = g.And(stuck, moves.Not()), g.Or(doubtful, escapes); !exact || !exactEscape {
			doubtful = term.True
			a.Capture(func() {
				a.At = a.model.Next.Span
				a.Refuse(term.True, "deadlock cannot be decided, because "+step.Name+" chooses among too many values")
			})
		}
	}
	a.noteStateFaults(sym.Faults{Escape: doubtful}, stuck)
	return g.And(stuck, doubtful.Not())
}

// remember returns the condition that the goal has been reached, now or earlier.
func (a *assembly) remember(goal system.Goal) term.Term {
	starts, steps := a.byAction(goal.Starts), a.byAction(goal.Steps)
	flag := a.addFlag("broken", func(start int) term.Term { return starts[start] }, func(flag term.Term, action int) term.Term {
		return a.Graph.Any(flag, goal.State, steps[action])
	})
	return a.Graph.Or(flag, goal.State)
}

func (a *assembly) byAction(triggers []system.Trigger) map[int]term.Term {
	conditions := map[int]term.Term{}
	for _, t := range triggers {
		conditions[t.Action] = a.Graph.Or(conditions[t.Action], t.When)
	}
	return conditions
}

// endingWith is the goal of reaching another with an action of this name, from a state that meets before.
func (a *assembly) endingWith(name string, goal system.Goal, before term.Term) (ending system.Goal) {
	g, steps := a.Graph, a.byAction(goal.Steps)
	for i, action := range a.system.Actions {
		if action.Name == name {
			a.Check()
			reaches := g.Or(steps[i], g.And(action.Guard, a.system.After(action).Of(goal.State)))
			ending.Steps = trigger(ending.Steps, i, g.And(before, reaches))
		}
	}
	return ending
}
