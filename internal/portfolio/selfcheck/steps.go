package selfcheck

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A step is one of the interpreter's. It has no target if it fails.
type step struct {
	name string
	to   value.State
}

// An edge is one of the circuit's steps.
type edge struct {
	move
	step
	bits system.State
}

// An expansion is what the circuit does in one state, or at the start.
type expansion struct {
	*comparison
	lanes *lanes
	from  value.State
	bits  system.State
	moves []move
	edges []edge
	// inexact holds the names of the actions whose edges may be too few.
	inexact map[string]bool
}

// steps compares the successors of a state or, from nil, the initial states.
func (c *comparison) steps(from value.State, bits system.State, lanes *lanes) error {
	steps, complete := c.interpret(from)
	x := &expansion{comparison: c, lanes: lanes, from: from, bits: bits, moves: lanes.moves(bits)}
	x.expand()
	for _, s := range steps {
		if err := x.cover(s); err != nil {
			return err
		}
	}
	for _, e := range x.edges {
		if complete && !slices.ContainsFunc(steps, e.matches) {
			return c.differ(from, "only the circuit has %s, to %s", e.name, c.show(e.to))
		}
	}
	if from == nil || len(x.edges) == 0 || !x.admits(x.edges[0].to) {
		return nil
	}
	return c.atoms(from, x.edges[0].to, bits, x.edges[0].bits)
}

func (s step) matches(other step) bool {
	return s.name == other.name && other.to != nil && s.to.Equal(other.to)
}

// interpret lists the first steps, and reports whether those are all.
func (c *comparison) interpret(from value.State) (steps []step, complete bool) {
	collect := func(s eval.Step) bool {
		next := step{to: slices.Clone(s.State)}
		if from != nil {
			next.name = s.Name()
		}
		steps = append(steps, next)
		return len(steps) < maxSteps
	}
	err := c.Branches(from, collect)
	return steps, err == nil && len(steps) < maxSteps
}

func (x *expansion) name(action int) string {
	if x.from == nil {
		return ""
	}
	return x.lanes.actions[action].Name
}

func (x *expansion) triggers(goal system.Goal) []system.Trigger {
	if x.from == nil {
		return goal.Starts
	}
	return goal.Steps
}

// firing is the set of the names of the actions that reach the goal.
func (x *expansion) firing(goal system.Goal) map[string]bool {
	conditions, names := map[int][]system.Trigger{}, map[string]bool{}
	for _, trigger := range x.triggers(goal) {
		conditions[trigger.Action] = append(conditions[trigger.Action], trigger)
	}
	for _, m := range x.moves {
		if m.fires(conditions[m.action]) {
			names[x.name(m.action)] = true
		}
	}
	return names
}

func (m move) fires(triggers []system.Trigger) bool {
	return slices.ContainsFunc(triggers, func(t system.Trigger) bool { return t.Action == m.action && m.Holds(t.When) })
}

func (x *expansion) expand() {
	x.inexact = x.firing(x.encoding.Escape)
	for _, m := range x.moves {
		action, name := x.lanes.actions[m.action], x.name(m.action)
		x.inexact[name] = x.inexact[name] || x.lanes.partial[action.Name]
		if !m.Holds(action.Guard) {
			continue
		}
		bits := x.lanes.after(x.bits, m)
		switch {
		case slices.ContainsFunc(x.edges, func(e edge) bool { return e.name == name && slices.Equal(e.bits, bits) }):
		case len(x.edges) == maxSteps:
			x.inexact[name] = true
		default:
			x.edges = append(x.edges, edge{m, step{name, x.encoding.Decode(bits)}, bits})
		}
	}
}

func (x *expansion) admits(to value.State) bool {
	admitted, _ := x.Admits(x.from, to)
	return admitted
}

// cover finds a step of the interpreter in the circuit, with the violations that it has.
func (x *expansion) cover(s step) error {
	switch {
	case x.inexact[s.name]:
		return nil
	case s.to == nil && x.errors() != nil && !x.firing(*x.errors())[s.name]:
		return x.differ(x.from, "only the interpreter fails to evaluate %s", s.name)
	case s.to == nil:
		return nil
	case !slices.ContainsFunc(x.edges, func(e edge) bool { return e.matches(s) }) && !s.to.Equal(x.from) && x.admits(s.to):
		return x.differ(x.from, "only the interpreter has %s, to %s", s.name, x.show(s.to))
	}
	for i, p := range x.model.Properties {
		if p.Kind != model.ActionProperty || p.LastAction != "" {
			continue
		}
		if broken, _ := x.Breaks(p, x.from, s.to); broken && !x.firing(x.encoding.Goals[i])[s.name] {
			return x.differ(x.from, "only the interpreter finds that %s violates %s", s.name, p.Name)
		}
	}
	return nil
}
