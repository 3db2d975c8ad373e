package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
)

// A target is a safety goal. If it is translated, states and steps are unions of sets: the states
// that meet it, and those in which one of its triggers can fire. Otherwise it is too large over all
// states, and is evaluated anew within each set.
type target struct {
	*machine
	goal          system.Goal
	translated    bool
	states, steps []bdd.Node
}

func (g *target) translate() {
	region, t := g.Region(), g.translator(nil)
	var states, steps []bdd.Node
	for _, avoided := range t.conjuncts(g.goal.State.Not()) {
		states = g.unite(states, t.within(bdd.True, avoided.Not(), 1))
	}
	for _, trigger := range g.goal.Steps {
		steps = g.unite(steps, t.firing(bdd.True, trigger))
	}
	region.Collect(append(bdd.Roots(states), bdd.Roots(steps)...)...)
	g.translated, g.states, g.steps = true, states, steps
}

// firing keeps the states of a set in which a trigger can fire.
func (t *translator) firing(set bdd.Node, trigger system.Trigger) bdd.Node {
	inputs := t.Cube(t.enter(t.system.Actions[trigger.Action]))
	return t.Exists(inputs, t.within(set, trigger.When, splitDepth))
}

func (m *machine) unite(union []bdd.Node, set bdd.Node) []bdd.Node {
	switch last := len(union) - 1; {
	case set == bdd.False:
		return union
	case last >= 0 && m.Size(set) < clusterSize && m.Size(union[last]) < clusterSize:
		union[last] = m.Or(union[last], set)
		return union
	}
	return append(union, set)
}

// met returns some states that are in a set and in a union, or False if there are none.
func (m *machine) met(union []bdd.Node, set bdd.Node) bdd.Node {
	if i := slices.IndexFunc(union, func(part bdd.Node) bool { return m.Meets(part, set) }); i >= 0 {
		return m.And(union[i], set)
	}
	return bdd.False
}

// inState returns some states of a set that meet the goal, or False if there are none.
func (g *target) inState(set bdd.Node) bdd.Node {
	if g.translated {
		return g.met(g.states, set)
	}
	return g.translator(nil).within(set, g.goal.State, splitDepth)
}

// byStep returns some states of a set in which a trigger can fire, or False if there are none.
func (g *target) byStep(set bdd.Node) bdd.Node {
	if g.translated {
		return g.met(g.steps, set)
	}
	t := g.translator(nil)
	for _, trigger := range g.goal.Steps {
		if found := t.firing(set, trigger); found != bdd.False {
			return found
		}
	}
	return bdd.False
}
