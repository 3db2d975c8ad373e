// Package simulate runs moves of a system on one concrete state, and shortens traces by doing so.
package simulate

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Simulator makes moves in one concrete state, and evaluates only the terms that a move reads.
type Simulator struct {
	system   *system.System
	state    system.State
	variable []int32 // see System.VarsByNode
	values   []int64
	// known is, by node, the epoch in which its value was last worked out.
	known   []uint32
	epoch   uint32
	written []int64
}

// New returns a simulator that has no state until After gives it one.
func New(sys *system.System) *Simulator {
	n := sys.Graph.Len()
	return &Simulator{system: sys, variable: sys.VarsByNode(), values: make([]int64, n), known: make([]uint32, n)}
}

func (s *Simulator) of(t term.Term) int64 {
	i := t.Index()
	if s.known[i] != s.epoch {
		s.values[i], s.known[i] = s.compute(t), s.epoch
	}
	return s.values[i] ^ int64(t&1)
}

// Holds evaluates a term in the state, with the inputs that were last chosen.
func (s *Simulator) Holds(t term.Term) bool { return s.of(t) != 0 }

func (s *Simulator) compute(t term.Term) int64 {
	if v := s.variable[t.Index()]; v != 0 {
		return s.state[v-1]
	}
	return s.system.Graph.Node(t).Evaluate(s.of)
}

// choose gives the inputs of an action their values.
func (s *Simulator) choose(action system.Action, inputs []int64) {
	s.epoch++
	for i, input := range action.Inputs {
		s.values[input.Index()], s.known[input.Index()] = inputs[i], s.epoch
	}
}

// Enabled chooses the inputs of a move, and reports whether its guard holds.
func (s *Simulator) Enabled(actions []system.Action, move system.Move) bool {
	s.choose(actions[move.Action], move.Inputs)
	return s.Holds(actions[move.Action].Guard)
}

// Write changes the state as the action does with the chosen inputs, and reports whether that is any change.
func (s *Simulator) Write(action system.Action) (changed bool) {
	s.written = s.written[:0]
	for _, write := range action.Writes {
		s.written = append(s.written, s.of(write.Value))
	}
	for i, write := range action.Writes {
		changed, s.state[write.Var] = changed || s.state[write.Var] != s.written[i], s.written[i]
	}
	s.epoch++
	return changed
}

// make takes a move whose guard holds.
func (s *Simulator) make(actions []system.Action, move system.Move) {
	s.choose(actions[move.Action], move.Inputs)
	s.Write(actions[move.Action])
}

// After moves to the last state of a trace, and returns a copy of it.
func (s *Simulator) After(trace system.Trace) system.State {
	s.state = make(system.State, len(s.system.Vars))
	s.make(s.system.Starts, trace.Start)
	for _, move := range trace.Steps {
		s.make(s.system.Actions, move)
	}
	return slices.Clone(s.state)
}

// Run makes those of the moves that are enabled in their turn and change the state, until the goal is reached.
func (s *Simulator) Run(goal system.Goal, from system.State, moves []system.Move) (made []system.Move, reached bool) {
	s.state = append(s.state[:0], from...)
	for s.epoch++; !s.Holds(goal.State); moves = moves[1:] {
		if len(moves) == 0 || !s.Holds(s.system.Constraint) {
			return made, false
		}
		move := moves[0]
		action := s.system.Actions[move.Action]
		if len(action.Inputs) > 0 {
			s.choose(action, move.Inputs)
		}
		if slices.ContainsFunc(goal.Steps, func(t system.Trigger) bool { return t.Action == move.Action && s.Holds(t.When) }) {
			return append(made, move), true
		}
		if s.Holds(action.Guard) && s.Write(action) {
			made = append(made, move)
		}
	}
	return made, true
}

// Test makes some of the moves from a state, and reports whether those do what is wanted.
type Test func(from system.State, moves []system.Move) (made []system.Move, passed bool)

// DropSteps removes each step that the trace can pass the test without, and with it those that it enabled.
func (s *Simulator) DropSteps(trace system.Trace, passes Test) (system.Trace, bool) {
	initial := s.After(system.Trace{Start: trace.Start})
	steps, passed := passes(initial, trace.Steps)
	for before := len(steps) + 1; passed && len(steps) < before; {
		before = len(steps)
		for i := 0; i < len(steps); i++ {
			if fewer, ok := passes(initial, slices.Concat(steps[:i], steps[i+1:])); ok {
				steps, i = fewer, i-1
			}
		}
	}
	return system.Trace{Start: trace.Start, Steps: slices.Clip(steps)}, passed
}

// Shorten takes a trace that reaches the goal. It ends it where it first does, and drops the steps that are not needed for that.
func (s *Simulator) Shorten(trace system.Trace, goal system.Goal) system.Trace {
	trace, _ = s.DropSteps(trace, func(from system.State, moves []system.Move) ([]system.Move, bool) { return s.Run(goal, from, moves) })
	return trace
}
