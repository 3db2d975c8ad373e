package chain

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A simulator makes moves in one concrete state, and evaluates only the terms that a move reads.
type simulator struct {
	system *system.System
	state  system.State
	// variable is, by node, one more than the index of the state variable that it is, or else 0.
	variable []int32
	values   []int64
	// known is, by node, the epoch in which its value was last worked out.
	known   []uint32
	epoch   uint32
	written []int64
}

func newSimulator(sys *system.System) *simulator {
	n := sys.Graph.Len()
	s := &simulator{system: sys, variable: make([]int32, n), values: make([]int64, n), known: make([]uint32, n)}
	for i, v := range sys.Vars {
		s.variable[v.Now.Index()] = int32(i + 1)
	}
	return s
}

func (s *simulator) of(t term.Term) int64 {
	i := t.Index()
	if s.known[i] != s.epoch {
		s.values[i], s.known[i] = s.compute(t), s.epoch
	}
	return s.values[i] ^ int64(t&1)
}

func (s *simulator) holds(t term.Term) bool { return s.of(t) != 0 }

func (s *simulator) compute(t term.Term) int64 {
	if v := s.variable[t.Index()]; v != 0 {
		return s.state[v-1]
	}
	return s.system.Graph.Node(t).Evaluate(s.of)
}

// choose gives the inputs of an action their values.
func (s *simulator) choose(action system.Action, inputs []int64) {
	s.epoch++
	for i, input := range action.Inputs {
		s.values[input.Index()], s.known[input.Index()] = inputs[i], s.epoch
	}
}

// write changes the state as the chosen action does, and reports whether that is any change.
func (s *simulator) write(action system.Action) (changed bool) {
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
func (s *simulator) make(actions []system.Action, move system.Move) {
	s.choose(actions[move.Action], move.Inputs)
	s.write(actions[move.Action])
}

// after returns the last state of a trace.
func (s *simulator) after(trace system.Trace) system.State {
	s.state = make(system.State, len(s.system.Vars))
	s.make(s.system.Starts, trace.Start)
	for _, move := range trace.Steps {
		s.make(s.system.Actions, move)
	}
	return slices.Clone(s.state)
}

// run makes those of the moves that are enabled in their turn and change the state, until the goal is reached.
func (s *simulator) run(goal system.Goal, from system.State, moves []system.Move) (made []system.Move, reached bool) {
	s.state = append(s.state[:0], from...)
	for s.epoch++; !s.holds(goal.State); moves = moves[1:] {
		if len(moves) == 0 || !s.holds(s.system.Constraint) {
			return made, false
		}
		move := moves[0]
		action := s.system.Actions[move.Action]
		if len(action.Inputs) > 0 {
			s.choose(action, move.Inputs)
		}
		if slices.ContainsFunc(goal.Steps, func(t system.Trigger) bool { return t.Action == move.Action && s.holds(t.When) }) {
			return append(made, move), true
		}
		if s.holds(action.Guard) && s.write(action) {
			made = append(made, move)
		}
	}
	return made, true
}

// A test makes some of the moves from a state, and reports whether those do what is wanted.
type test func(from system.State, moves []system.Move) (made []system.Move, passed bool)

func (s *simulator) reaching(goal system.Goal) test {
	return func(from system.State, moves []system.Move) ([]system.Move, bool) { return s.run(goal, from, moves) }
}

// dropSteps removes each step that the trace can pass the test without, and with it those that it enabled.
func (s *simulator) dropSteps(trace system.Trace, passes test) (system.Trace, bool) {
	initial := s.after(system.Trace{Start: trace.Start})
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
