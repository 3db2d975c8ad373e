package chain

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// A chain is a start followed by layers of optional actions.
type chain struct {
	u *unroll.Unrolling
	// The chain begins with the start if that is set, and else with the prefix.
	start  *unroll.Choice
	prefix system.Trace
	links  []link
	layers int
	end    *unroll.View

	counted int         // how many links the counter covers
	counter []term.Term // counter[i] is true if more than i links are taken
}

// A link is one offer of an action.
type link struct {
	action int
	taken  term.Term
	inputs []term.Term
	// changes holds each Boolean before and after, unless there are many or an integer is written.
	changes [][2]term.Term
}

// chainAfter returns a chain that goes on from the last state of a trace.
func chainAfter(u *unroll.Unrolling, prefix system.Trace, last system.State) *chain {
	state := make(unroll.State, len(last))
	for i, v := range u.System.Vars {
		if state[i] = term.Bool(last[i] != 0); u.System.Graph.IsInteger(v.Now) {
			state[i] = u.Graph.Number(last[i])
		}
	}
	return &chain{u: u, prefix: prefix, end: u.View(state)}
}

// idle says that no link is taken.
func (c *chain) idle() []term.Term {
	untaken := make([]term.Term, len(c.links))
	for i, l := range c.links {
		untaken[i] = l.taken.Not()
	}
	return untaken
}

// changesBy is the condition that a link of one of the actions, which ascend, is taken and changes the state.
func (c *chain) changesBy(actions []int) term.Term {
	graph, some := c.u.Graph, term.False
	for _, l := range c.links {
		if _, wanted := slices.BinarySearch(actions, l.action); !wanted {
			continue
		}
		changes := term.Bool(l.changes == nil)
		for _, change := range l.changes {
			changes = graph.Or(changes, graph.Xor(change[0], change[1]))
		}
		some = graph.Or(some, graph.And(l.taken, changes))
	}
	return some
}

func (c *chain) addLayer(order []int) error {
	state := slices.Clone(c.end.Now)
	constrained := make([]bool, len(state))
	for _, variable := range c.u.Reads(c.u.System.Constraint) {
		constrained[variable] = true
	}
	constraint := c.end.Of(c.u.System.Constraint)
	for _, action := range order {
		if err := c.u.Yield(); err != nil {
			return err
		}
		linked := c.addLink(action, state, constraint)
		if linked && slices.ContainsFunc(c.u.Effects[action], func(e unroll.Effect) bool { return constrained[e.Var] }) {
			constraint = c.u.View(state).Of(c.u.System.Constraint)
		}
	}
	c.end = c.u.View(state)
	c.layers++
	return nil
}

// addLink updates the state in place. It reports false for an action that plainly can do nothing.
func (c *chain) addLink(index int, state unroll.State, constraint term.Term) bool {
	graph, view, action, effects := c.u.Graph, c.u.View(state), c.u.System.Actions[index], c.u.Effects[index]
	if len(effects) == 0 || view.Of(action.Guard) == term.False {
		return false
	}
	// Solvers try true first, and most links are not taken.
	l := link{action: index, taken: graph.Var().Not()}
	c.u.Require(l.taken, view.Of(action.Guard))
	c.u.Solver.Assert(l.taken.Not(), constraint)
	for _, input := range action.Inputs {
		l.inputs = append(l.inputs, view.Of(input))
	}
	values := make([]term.Term, len(effects))
	for i, effect := range effects {
		switch now, value := state[effect.Var], view.Of(effect.Value); {
		case !effect.Falls:
			values[i] = graph.Or(now, graph.And(l.taken, value))
		case !effect.Rises:
			values[i] = graph.And(now, graph.Implies(l.taken, value))
		default:
			values[i] = graph.If(l.taken, value, now)
		}
	}
	isCompared := len(effects) <= fewEffects && !slices.ContainsFunc(values, graph.IsInteger)
	for i, effect := range effects {
		if isCompared {
			l.changes = append(l.changes, [2]term.Term{state[effect.Var], values[i]})
		}
		state[effect.Var] = values[i]
	}
	c.links = append(c.links, l)
	return true
}

func (c *chain) trace(model term.Valuation) system.Trace {
	trace := system.Trace{Start: c.prefix.Start, Steps: slices.Clone(c.prefix.Steps)}
	if c.start != nil {
		trace.Start = c.start.Move(model)
	}
	for _, l := range c.links {
		if !model.Holds(l.taken) {
			continue
		}
		move := system.Move{Action: l.action}
		for _, input := range l.inputs {
			move.Inputs = append(move.Inputs, model.Of(input))
		}
		trace.Steps = append(trace.Steps, move)
	}
	return trace
}

// atMost returns a term that implies that the trace has no more than n steps.
func (c *chain) atMost(n int) term.Term {
	switch n -= len(c.prefix.Steps); {
	case n < 0:
		return term.False
	case n >= len(c.links):
		return term.True
	case c.counted < len(c.links) || n >= len(c.counter):
		c.counted, c.counter = len(c.links), c.count(c.links, n+1)
	}
	return c.counter[n].Not()
}

// count is the totalizer of Bailleux and Boufkhad (2003), cut off at limit outputs.
func (c *chain) count(links []link, limit int) []term.Term {
	if len(links) == 1 {
		return []term.Term{links[0].taken}
	}
	left := append([]term.Term{term.True}, c.count(links[:len(links)/2], limit)...)
	right := append([]term.Term{term.True}, c.count(links[len(links)/2:], limit)...)
	sum := make([]term.Term, min(len(links), limit))
	for i := range sum {
		sum[i] = c.u.Graph.Var()
	}
	for i, a := range left {
		for j, b := range right {
			if i+j > 0 && i+j <= len(sum) {
				c.u.Solver.Assert(a.Not(), b.Not(), sum[i+j-1])
			}
		}
	}
	return sum
}
