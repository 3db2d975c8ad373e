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

func (s *frameSolver) load() (err error) {
	s.view, s.active = s.View(s.FreeState()), []term.Term{s.Graph.Var()}
	if s.initial, s.start, err = s.Start(s.View(nil)); err != nil {
		return err
	}
	s.Solver.Assert(append([]term.Term{s.active[0].Not()}, s.start.Selectors...)...)
	for i, value := range s.initial {
		s.Equate(s.active[0], s.view.Now[i], value)
	}
	return nil
}

func (s *frameSolver) solve(assumptions, clause []term.Term) (bool, error) {
	query := solver.Query{Assumptions: assumptions, Clause: clause}
	if s.Task.Solver == solver.Repair {
		query.Conflicts = hardQuery
	}
	return s.Solver.Solve(query)
}

func (s *frameSolver) activation(level int) term.Term {
	for len(s.active) <= level {
		s.active = append(s.active, s.Graph.Var())
		s.Solver.Assert(s.active[len(s.active)-2].Not(), s.active[len(s.active)-1])
	}
	return s.active[level]
}

// frame lists the assumptions that put the state in a frame. They switch the lower frames off, so
// that the solver does not decide on them.
func (s *frameSolver) frame(level int) []term.Term {
	switch level {
	case 0:
		return []term.Term{s.active[0]}
	case forever:
		return []term.Term{s.active[len(s.active)-1].Not()}
	}
	return []term.Term{s.activation(level), s.active[level-1].Not()}
}

func (s *frameSolver) exclude(c cube, level int) {
	clause := c.outside(s.view.Now)
	if level != forever {
		clause = append(clause, s.activation(level).Not())
	}
	s.Solver.Assert(clause...)
}

// A goalSolver answers the questions that need no step, and so keeps the goals' gates out of the others.
type goalSolver struct{ frameSolver }

// A firing is a move that sets off a trigger.
type firing struct {
	move system.Move
	when term.Term
}

// find returns a state of the frame that reaches the goal, or nil. It has a firing if it needs one.
func (s *goalSolver) find(level int, goal system.Goal) (point, *firing, error) {
	reached := s.view.Reaches(goal)
	if reached == term.False {
		return nil, nil, nil
	}
	if found, err := s.solve(append(s.frame(level), reached), nil); !found {
		return nil, nil, err
	}
	state := append(point{}, s.Solver.Values(s.view.Now)...)
	if len(goal.Steps) > 0 {
		model := s.Solver.Valuation()
		for _, trigger := range goal.Steps {
			if model.Holds(s.view.Of(trigger.When)) {
				return state, &firing{s.view.Move(s.System.Actions, trigger.Action, model), trigger.When}, nil
			}
		}
	}
	return state, nil, nil
}

// startIn returns a start that leads into the cube, or nil.
func (s *goalSolver) startIn(c cube) (*system.Move, error) {
	if slices.ContainsFunc(c, s.isNeverInitial) {
		return nil, nil
	}
	if found, err := s.solve(append(c.in(s.view.Now), s.active[0]), nil); !found {
		return nil, err
	}
	move := s.start.Move(s.Solver.Valuation())
	return &move, nil
}

func (s *goalSolver) isNeverInitial(l literal) bool { return l.in(s.initial) == term.False }

// mayBeInitial is false only of a cube that has no initial state.
func (s *goalSolver) mayBeInitial(c cube) (bool, error) {
	switch {
	case slices.ContainsFunc(c, s.isNeverInitial):
		return false, nil
	case !slices.ContainsFunc(c, func(l literal) bool { return l.in(s.initial) != term.True }):
		return true, nil
	}
	return s.solve(append(c.in(s.view.Now), s.active[0]), nil)
}

// A stepSolver has one step out of its state.
type stepSolver struct {
	frameSolver
	next   unroll.State
	choice unroll.Choice
}

func (s *stepSolver) load() (err error) {
	if err := s.frameSolver.load(); err != nil {
		return err
	}
	s.next, s.choice, err = s.Step(s.view)
	return err
}

// enters reports whether a step leads into the cube from a state of the frame that is outside it.
// Either source and move may be called next, or core.
func (s *stepSolver) enters(level int, c cube) (bool, error) {
	if len(c) == 0 {
		return s.Solver.Satisfiable(term.False)
	}
	return s.solve(append(s.frame(level), c.in(s.next)...), c.outside(s.view.Now))
}

func (s *stepSolver) source() point { return s.Solver.Values(s.view.Now) }

func (s *stepSolver) move() system.Move {
	move := system.Move{Action: slices.Index(s.Solver.Values(s.choice.Selectors), true)}
	var inputs []term.Term
	for _, input := range s.System.Actions[move.Action].Inputs {
		inputs = append(inputs, s.view.Of(input))
	}
	for _, value := range s.Solver.Values(inputs) {
		move.Inputs = append(move.Inputs, int64(term.Bool(value)))
	}
	return move
}

// core keeps the literals that are enough for no step to enter the cube.
func (s *stepSolver) core(c cube) cube {
	needed := s.Solver.Core()
	needed = needed[len(needed)-len(c):]
	var core cube
	for i, l := range c {
		if needed[i] {
			core = append(core, l)
		}
	}
	return core
}
