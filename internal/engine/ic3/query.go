package ic3

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// forever is the level of the lemmas that are invariant.
const forever = math.MaxInt

// A frameSolver holds all the frames, over one state. Frame 0 is the initial states.
type frameSolver struct {
	*unroll.Unrolling
	view    *unroll.View
	start   unroll.Choice
	initial unroll.State
	// active[k] switches on the lemmas of level k, and implies active[k+1].
	active []term.Term
}

func (m *frameSolver) load() (err error) {
	m.view, m.active = m.View(m.Anywhere()), []term.Term{m.Graph.Var()}
	if m.initial, m.start, err = m.Start(m.View(nil)); err != nil {
		return err
	}
	m.Solver.Assert(append([]term.Term{m.active[0].Not()}, m.start.Selectors...)...)
	for i, value := range m.initial {
		m.Equate(m.active[0], m.view.Now[i], value)
	}
	return nil
}

// hardQuery is the conflicts that show a system to be no case for solver.Repair.
const hardQuery = 3000

func (m *frameSolver) solve(assumptions, clause []term.Term) (bool, error) {
	query := solver.Query{Assumptions: assumptions, Clause: clause}
	if m.Task.Solver == solver.Repair {
		query.Conflicts = hardQuery
	}
	return m.Solver.Solve(query)
}

func (m *frameSolver) activation(level int) term.Term {
	for len(m.active) <= level {
		m.active = append(m.active, m.Graph.Var())
		m.Solver.Assert(m.active[len(m.active)-2].Not(), m.active[len(m.active)-1])
	}
	return m.active[level]
}

// frame lists the assumptions that put the state in a frame. They switch the lower frames off, so
// that the solver does not decide on them.
func (m *frameSolver) frame(level int) []term.Term {
	switch level {
	case 0:
		return []term.Term{m.active[0]}
	case forever:
		return []term.Term{m.active[len(m.active)-1].Not()}
	}
	return []term.Term{m.activation(level), m.active[level-1].Not()}
}

func (m *frameSolver) exclude(c cube, level int) {
	clause := c.outside(m.view.Now)
	if level != forever {
		clause = append(clause, m.activation(level).Not())
	}
	m.Solver.Assert(clause...)
}

// A goalSolver answers the questions that need no step, and so keeps the goals' gates out of the others.
type goalSolver struct{ frameSolver }

// A firing is a move that sets off a trigger.
type firing struct {
	move system.Move
	when term.Term
}

// find returns a state of the frame that reaches the goal, or nil. It has a firing if it needs one.
func (m *goalSolver) find(level int, goal system.Goal) (point, *firing, error) {
	reached := m.view.Reaches(goal)
	if reached == term.False {
		return nil, nil, nil
	}
	if found, err := m.solve(append(m.frame(level), reached), nil); !found {
		return nil, nil, err
	}
	state := append(point{}, m.Solver.Values(m.view.Now)...)
	if len(goal.Steps) > 0 {
		model := m.Solver.Valuation()
		for _, trigger := range goal.Steps {
			if model.Holds(m.view.Of(trigger.When)) {
				return state, &firing{m.view.Move(m.System.Actions, trigger.Action, model), trigger.When}, nil
			}
		}
	}
	return state, nil, nil
}

// startIn returns a start that leads into the cube, or nil.
func (m *goalSolver) startIn(c cube) (*system.Move, error) {
	if slices.ContainsFunc(c, m.isNeverInitial) {
		return nil, nil
	}
	if found, err := m.solve(append(c.in(m.view.Now), m.active[0]), nil); !found {
		return nil, err
	}
	move := m.start.Move(m.Solver.Valuation())
	return &move, nil
}

func (m *goalSolver) isNeverInitial(l literal) bool { return l.in(m.initial) == term.False }

// mayBeInitial is false only of a cube that has no initial state.
func (m *goalSolver) mayBeInitial(c cube) (bool, error) {
	switch {
	case slices.ContainsFunc(c, m.isNeverInitial):
		return false, nil
	case !slices.ContainsFunc(c, func(l literal) bool { return l.in(m.initial) != term.True }):
		return true, nil
	}
	return m.solve(append(c.in(m.view.Now), m.active[0]), nil)
}

// A stepSolver has one step out of its state.
type stepSolver struct {
	frameSolver
	next   unroll.State
	choice unroll.Choice
}

func (m *stepSolver) load() (err error) {
	if err := m.frameSolver.load(); err != nil {
		return err
	}
	m.next, m.choice, err = m.Step(m.view)
	return err
}

// enters reports whether a step leads into the cube from a state of the frame that is outside it.
// Either source and move may be called next, or core.
func (m *stepSolver) enters(level int, c cube) (bool, error) {
	if len(c) == 0 {
		return m.Solver.Satisfiable(term.False)
	}
	return m.solve(append(m.frame(level), c.in(m.next)...), c.outside(m.view.Now))
}

func (m *stepSolver) source() point { return m.Solver.Values(m.view.Now) }

func (m *stepSolver) move() system.Move {
	move := system.Move{Action: slices.Index(m.Solver.Values(m.choice.Selectors), true)}
	var inputs []term.Term
	for _, input := range m.System.Actions[move.Action].Inputs {
		inputs = append(inputs, m.view.Of(input))
	}
	for _, value := range m.Solver.Values(inputs) {
		move.Inputs = append(move.Inputs, int64(term.Bool(value)))
	}
	return move
}

// core keeps the literals that are enough for no step to enter the cube.
func (m *stepSolver) core(c cube) cube {
	needed := m.Solver.Core()
	needed = needed[len(needed)-len(c):]
	var core cube
	for i, l := range c {
		if needed[i] {
			core = append(core, l)
		}
	}
	return core
}
