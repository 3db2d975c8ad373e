package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
)

// A target is a safety goal as two unions of sets: the states that meet it, and those in which one
// of its triggers can fire.
type target struct{ states, steps []bdd.Node }

// clusterSize is the most nodes to which the parts of a union are joined. The whole may be as large as their product.
const clusterSize = 1 << 10

func (m *machine) newTarget(goal system.Goal) *target {
	region, t, g := m.Region(), m.translator(nil), &target{}
	add := func(union []bdd.Node, set bdd.Node) []bdd.Node {
		if last := len(union) - 1; set == bdd.False {
			return union
		} else if last >= 0 && m.Size(set) < clusterSize && m.Size(union[last]) < clusterSize {
			union[last] = m.Or(union[last], set)
			return union
		}
		return append(union, set)
	}
	for _, avoided := range t.conjuncts(goal.State.Not()) {
		g.states = add(g.states, t.within(bdd.True, avoided.Not(), 1))
	}
	for _, trigger := range goal.Steps {
		inputs := m.Cube(t.enter(m.system.Actions[trigger.Action]))
		g.steps = add(g.steps, m.Exists(inputs, t.within(bdd.True, trigger.When, splitDepth)))
	}
	region.Collect(append(pointers(g.states), pointers(g.steps)...)...)
	return g
}

// met returns a part of the union that meets a set, or False.
func (m *machine) met(union []bdd.Node, set bdd.Node) bdd.Node {
	if i := slices.IndexFunc(union, func(part bdd.Node) bool { return m.Meets(part, set) }); i >= 0 {
		return union[i]
	}
	return bdd.False
}

// step follows the actions from the states inside the constraint.
func (m *machine) step(set bdd.Node, d bdd.Direction) bdd.Node {
	if d == bdd.Forward {
		return m.Successors(m.And(set, m.inside), m.all, d)
	}
	return m.And(m.Successors(set, m.all, d), m.inside)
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

// judgeLevel posts what the last level of the breadth-first search shows of a goal.
func (a *attempt) judgeLevel(goal int) {
	g, depth, level := a.targets[goal], a.rings.depth(), a.rings.frontier()
	if part := a.met(g.states, level); part != bdd.False {
		a.post(goal, a.rings.pathTo(part), true)
		return
	}
	if part := a.met(g.steps, a.And(level, a.inside)); part != bdd.False {
		a.post(goal, a.rings.pathTo(a.And(part, a.inside)), false)
	} else if len(g.states) == 0 {
		depth++
	}
	a.board.MarkSafe(goal, depth, a.name)
}

// judgeReached posts a trace to each goal that the states so far are the first to reach. Once those
// are complete, it proves the other goals.
func (a *attempt) judgeReached() {
	for _, goal := range a.openSafety() {
		if a.reachable[goal] {
			continue
		}
		region := a.Region()
		if a.reachable[goal] = a.tryReach(goal); a.complete && !a.reachable[goal] {
			a.board.Prove(goal, nil, a.name)
		}
		region.Collect()
	}
}

// tryReach reports whether the goal is in a state so far, or one step out of the constraint, or at a trigger.
func (a *attempt) tryReach(goal int) bool {
	g, reached := a.targets[goal], a.history.reached()
	// A path that is beyond the horizon would be work for nothing, and the breadth-first search gets there.
	traces := a.board.Entry(goal).Horizon == engine.Unlimited
	pathTo := func(set bdd.Node) []bdd.Node { return a.history.shortPathTo(set, a.tuning.shortestSteps) }
	if part := a.met(g.states, reached); part != bdd.False {
		if traces {
			a.post(goal, pathTo(part), true)
		}
		return true
	}
	if part := a.met(g.steps, reached); part != bdd.False {
		if traces {
			a.post(goal, pathTo(part), false)
		}
		return true
	}
	if !a.complete || a.met(g.states, a.inside.Not()) == bdd.False {
		return false
	}
	outside := a.And(a.inside.Not(), a.step(reached, bdd.Forward))
	part := a.met(g.states, outside)
	if part != bdd.False && traces {
		last := a.history.one(a.And(part, outside))
		a.post(goal, append(pathTo(a.step(last, bdd.Backward)), last), true)
	}
	return part != bdd.False || a.met(g.states, a.initial) != bdd.False
}
