package l2s

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A monitor extends a system by a tableau of one case of a formula, and by a record of a loop.
// Its actions are the system's, then a stuttering step, then one that starts the loop.
type monitor struct {
	ltl.Case[term.Term]
	original, system *system.System
	graph            *term.Graph
	next             term.Support

	// Each [] and <> has a variable that promises it from the present position on, and an input that
	// renews the promise. The variable opening promises the general conjuncts, at the first position.
	operators []*system.Formula
	promises  []int
	renewals  []term.Term
	opening   int
	// looping says that the loop has started. From then on promises do not change: there is no
	// next-time operator, so each has one value all round a loop.
	looping int
	// pairs are the conditions, then one for each <>, and last that the loop has a step.
	pairs []streettPair
}

// A streettPair has the variables that record whether the loop has raised its condition, and met it.
type streettPair struct{ raised, met int }

// always stands in streettPair.raised for a condition that every loop raises.
const always = -1

func newMonitor(original *system.System, c ltl.Case[term.Term]) *monitor {
	sys := &system.System{
		Graph: original.Graph.Clone(), Constraint: original.Constraint,
		Vars: slices.Clone(original.Vars), OneHot: slices.Clone(original.OneHot), Starts: slices.Clone(original.Starts),
	}
	m := &monitor{Case: c, original: original, system: sys, graph: sys.Graph, operators: ltl.Subformulas(c.General, ltl.Always, ltl.Eventually)}
	for i := range sys.Starts {
		sys.Starts[i].Writes = slices.Clone(sys.Starts[i].Writes)
	}
	m.next, m.opening, m.looping = sys.NextSupport(), m.flag(term.True), m.flag(term.False)
	for _, condition := range c.Conditions {
		pair := streettPair{always, m.flag(term.False)}
		if condition.If != nil {
			pair.raised = m.flag(term.False)
		}
		m.pairs = append(m.pairs, pair)
	}
	for _, f := range m.operators {
		m.promises, m.renewals = append(m.promises, m.flag(term.False)), append(m.renewals, m.graph.Var())
		if f.Connective == ltl.Eventually {
			m.pairs = append(m.pairs, streettPair{always, m.flag(term.False)})
		}
	}
	m.pairs = append(m.pairs, streettPair{always, m.flag(term.False)})
	return m
}

// declare adds a variable, with its value after each start.
func (m *monitor) declare(now, next term.Term, initially func(system.Action) term.Term) int {
	v := len(m.system.Vars)
	m.system.Vars = append(m.system.Vars, system.Var{Now: now, Next: next, Name: "monitor"})
	for i := range m.system.Starts {
		start := &m.system.Starts[i]
		start.Writes = append(start.Writes, system.Write{Var: v, Value: initially(*start)})
	}
	return v
}

func (m *monitor) flag(initially term.Term) int {
	return m.declare(m.graph.Var(), m.graph.Var(), func(system.Action) term.Term { return initially })
}

func (m *monitor) now(v int) term.Term { return m.system.Vars[v].Now }

// addAction adds an action of the original system, or a stuttering step.
func (m *monitor) addAction(action system.Action) {
	g, looping := m.graph, m.now(m.looping)
	holds, later := m.tableau(action)
	guard := g.All(action.Guard, holds(ltl.Apply(ltl.And, m.Invariants...)),
		g.Implies(looping, holds(ltl.Apply(ltl.And, m.Persistent...))), g.Implies(m.now(m.opening), holds(ltl.Apply(ltl.And, m.General...))))
	writes, pairs := append(slices.Clone(action.Writes), system.Write{Var: m.opening, Value: term.False}), m.pairs
	record := func(v int, when term.Term) {
		if when != term.False {
			writes = append(writes, system.Write{Var: v, Value: g.Or(m.now(v), g.And(looping, when))})
		}
	}
	for _, condition := range m.Conditions {
		if condition.If != nil {
			record(pairs[0].raised, holds(condition.If))
		}
		record(pairs[0].met, holds(condition.Then))
		pairs = pairs[1:]
	}
	for i, f := range m.operators {
		promise := m.now(m.promises[i])
		guard, writes = g.And(guard, g.Implies(promise, holds(f))), append(writes, system.Write{Var: m.promises[i], Value: later[i]})
		if f.Connective == ltl.Eventually {
			record(pairs[0].met, g.Implies(promise, holds(f.Args[0])))
			pairs = pairs[1:]
		}
	}
	record(pairs[0].met, term.True)
	slices.SortFunc(writes, func(a, b system.Write) int { return a.Var - b.Var })
	m.system.Actions = append(m.system.Actions, system.Action{
		Name: action.Name, Inputs: slices.Concat(action.Inputs, m.renewals), Guard: guard, Writes: writes,
	})
}

// tableau evaluates formulas on a step by the action. It also returns the promises after that step.
func (m *monitor) tableau(action system.Action) (holds func(*system.Formula) term.Term, later []term.Term) {
	g, after := m.graph, make(map[term.Term]term.Term, len(m.original.Vars))
	for _, v := range m.original.Vars {
		after[v.Next] = v.Now
	}
	for _, write := range action.Writes {
		after[m.original.Vars[write.Var].Next] = write.Value
	}
	holds = ltl.Unfold(m.operators, ltl.Terms(g), m.next.Substitution(after).Of, func(i int) term.Term {
		later = append(later, g.If(m.now(m.looping), m.now(m.promises[i]), m.renewals[i]))
		return later[i]
	})
	return holds, later
}

// closeLoop adds the action that starts the loop by saving the state. It returns the goal of
// coming back to that state with every raised condition met.
func (m *monitor) closeLoop() system.Goal {
	g, looping := m.graph, m.now(m.looping)
	save := system.Action{Name: "loop", Guard: g.And(looping.Not(), m.now(m.opening).Not()), Writes: []system.Write{{Var: m.looping, Value: term.True}}}
	closed := looping
	// The copies form no one-hot groups: they are all false until the loop starts.
	for _, v := range m.original.Vars {
		saved := m.flag(term.False)
		save.Writes, closed = append(save.Writes, system.Write{Var: saved, Value: v.Now}), g.And(closed, g.Iff(v.Now, m.now(saved)))
	}
	for _, pair := range m.pairs {
		raised := term.True
		if pair.raised != always {
			raised = m.now(pair.raised)
		}
		closed = g.And(closed, g.Implies(raised, m.now(pair.met)))
	}
	m.system.Actions = append(m.system.Actions, save)
	return system.Goal{State: closed}
}

// lasso turns a trace to the goal of closeLoop into a lasso of the original system.
func (m *monitor) lasso(trace system.Trace) system.Trace {
	var moves []system.Move
	loop, stutter := 0, len(m.original.Actions)
	for _, move := range trace.Steps {
		switch {
		case move.Action > stutter:
			loop = len(moves)
		case move.Action == stutter:
			moves = append(moves, system.Move{Action: system.Stutter})
		default:
			moves = append(moves, system.Move{Action: move.Action, Inputs: move.Inputs[:len(move.Inputs)-len(m.renewals)]})
		}
	}
	states, loop := system.EarliestLoop(m.original.States(system.Trace{Start: trace.Start, Steps: moves})[:len(moves)], loop)
	return system.Trace{Start: trace.Start, Steps: moves[:len(states)]}.Closed(loop)
}
