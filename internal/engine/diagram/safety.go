package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// translateGoals prepares the safety goals that are open or proved, and settles their starts.
func (a *attempt) translateGoals() {
	for goal, entry := range a.board.Entries() {
		if !a.safety || a.task.Goals[goal].Lasso != nil || !entry.Open() && entry.SafeTo < engine.Unlimited {
			continue
		}
		g := &target{machine: a.machine, goal: a.task.Goals[goal].Safety}
		if move, fires := a.fire(nil, a.system.Starts, g.goal.Starts); fires {
			a.board.Reach(goal, system.Trace{Start: move}, a.name)
			continue
		}
		a.targets[goal] = g
		a.try(a.tuning.goalSteps, g.translate)
	}
}

func (a *attempt) openSafety() []int {
	return slices.DeleteFunc(a.board.OpenSafety(a.task), func(goal int) bool { return a.targets[goal] == nil })
}

// checkEach checks the open safety goals, and drops those that take too long.
func (a *attempt) checkEach(check func(goal int)) {
	for _, goal := range a.openSafety() {
		region := a.Region()
		if !a.try(a.tuning.buildSteps+a.Steps(), func() { check(goal) }) {
			a.targets[goal], a.gaveUp = nil, errTooLarge
		}
		region.Collect()
	}
}

// post posts a path that ends in a state of the goal, or else in one where a trigger fires.
func (a *attempt) post(goal int, path []bdd.Node, inState bool) {
	states := a.decodeAll(path)
	trace := a.trace(states)
	if !inState {
		last, fires := a.fire(states[len(states)-1], a.system.Actions, a.task.Goals[goal].Safety.Steps)
		if !fires {
			panic("the diagrams have a trigger that does not fire")
		}
		trace.Steps = append(trace.Steps, last)
	}
	a.board.Reach(goal, trace, a.name)
}

// checkLevel posts what the last level of the breadth-first search shows of a goal.
func (a *attempt) checkLevel(goal int) {
	g, depth, level := a.targets[goal], a.rings.depth(), a.rings.frontier()
	if found := g.inState(level); found != bdd.False {
		a.post(goal, a.rings.pathTo(found), true)
		return
	}
	if found := g.byStep(a.And(level, a.inside)); found != bdd.False {
		a.post(goal, a.rings.pathTo(found), false)
	} else if g.goal.State == term.False {
		depth++
	}
	a.board.MarkSafe(goal, depth, a.name)
}

// checkReached notes a goal that the states so far reach. Once those are complete, it proves one that they do not.
func (a *attempt) checkReached(goal int) {
	if a.reachable[goal] {
		return
	}
	g, reached := a.targets[goal], a.history.reached()
	found, inState := g.inState(reached), true
	if found == bdd.False {
		found, inState = g.byStep(reached), false
	}
	// A state outside the constraint has no successors, but may meet a goal.
	var last []bdd.Node
	if found == bdd.False && a.complete && a.inside != bdd.True && g.goal.State != term.False {
		if outside := g.inState(a.And(a.inside.Not(), a.step(reached, bdd.Forward))); outside != bdd.False {
			last = append(last, a.history.one(outside))
			found, inState = a.step(last[0], bdd.Backward), true
		}
	}
	a.reachable[goal] = found != bdd.False || g.inState(a.initial) != bdd.False
	switch {
	case !a.reachable[goal] && a.complete:
		a.board.Prove(goal, nil, a.name)
	case found != bdd.False && a.board.Entry(goal).Horizon == engine.Unlimited:
		// Under a horizon the path might be too long, so that is left to the breadth-first search.
		a.post(goal, append(a.history.shortPathTo(found, min(a.tuning.shortestSteps, a.Steps()/2)), last...), inState)
	}
}
