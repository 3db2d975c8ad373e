package system

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// State holds the value of each of System.Vars; Booleans are 0 and 1.
type State []int64

// Stutter is the Move.Action of a step that changes nothing. Only lassos have one.
const Stutter = -1

// Move is an action with values for its Inputs, in their order.
type Move struct {
	Action int
	Inputs []int64
}

// Trace is a run of a System. If it reaches a goal through a Trigger, that trigger's action is its
// last move, and the state after it means something only if the action's Guard held.
type Trace struct {
	Start Move // of System.Starts
	Steps []Move
	// Loop is set for a lasso.
	Loop *Loop
}

// Length is the number of steps. The edge that closes a lasso is not one.
func (t Trace) Length() int { return len(t.Steps) }

// Loop is the edge that closes a lasso. It does not count as a step.
type Loop struct {
	To   int // the index of the state that the last state returns to
	Move Move
}

// Closed makes a lasso of a trace whose last step returns to the state at that index.
func (t Trace) Closed(to int) Trace {
	last := len(t.Steps) - 1
	return Trace{Start: t.Start, Steps: t.Steps[:last], Loop: &Loop{To: to, Move: t.Steps[last]}}
}

// EarliestLoop takes the states of a lasso and the index at which its loop starts, and starts the loop
// as early as the same behaviour allows. A tableau may need steps along the loop to settle its variables.
func EarliestLoop(states []State, loop int) ([]State, int) {
	for loop > 0 && slices.Equal(states[loop-1], states[len(states)-1]) {
		states, loop = states[:len(states)-1], loop-1
	}
	return states, loop
}

// Valuation evaluates terms in a state, with the given inputs of the action. State is nil for a start.
func (s *System) Valuation(state State, action Action, inputs []int64) term.Valuation {
	assignment := make(map[term.Term]int64, len(state)+len(inputs))
	for i, v := range state {
		assignment[s.Vars[i].Now] = v
	}
	for i, v := range inputs {
		assignment[action.Inputs[i]] = v
	}
	return s.Graph.Valuation(assignment)
}

// Apply returns the state after the action, and whether its Guard held. State is nil for a start.
func (s *System) Apply(state State, action Action, inputs []int64) (State, bool) {
	valuation := s.Valuation(state, action, inputs)
	next := slices.Clone(state)
	if state == nil {
		next = make(State, len(s.Vars))
	}
	for _, write := range action.Writes {
		next[write.Var] = valuation.Of(write.Value)
	}
	return next, valuation.Holds(action.Guard)
}

// States runs the trace and lists its states. It stops before a move whose Guard does not hold.
func (s *System) States(trace Trace) []State {
	state, ok := s.Apply(nil, s.Starts[trace.Start.Action], trace.Start.Inputs)
	if !ok {
		return nil
	}
	states := []State{state}
	for _, move := range trace.Steps {
		if move.Action != Stutter {
			if state, ok = s.Apply(state, s.Actions[move.Action], move.Inputs); !ok {
				break
			}
		}
		states = append(states, state)
	}
	return states
}

// Fires reports whether the move, made in the state, sets off one of the triggers. State is nil for a start.
func (s *System) Fires(state State, move Move, triggers []Trigger) bool {
	actions := s.Actions
	if state == nil {
		actions = s.Starts
	}
	valuation := s.Valuation(state, actions[move.Action], move.Inputs)
	return slices.ContainsFunc(triggers, func(t Trigger) bool { return t.Action == move.Action && valuation.Holds(t.When) })
}
