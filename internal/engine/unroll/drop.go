package unroll

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
)

// DropSteps ends the trace where it first reaches the goal, and removes each step that it can do without.
func DropSteps(sys *system.System, goal system.Goal, trace system.Trace) system.Trace {
	state, _ := sys.Apply(nil, sys.Starts[trace.Start.Action], trace.Start.Inputs)
	var kept []system.Move
	rest, _ := run(sys, goal, state, trace.Steps)
	for len(rest) > 0 {
		if without, ok := run(sys, goal, state, rest[1:]); ok {
			rest = without
			continue
		}
		state, _ = sys.Apply(state, sys.Actions[rest[0].Action], rest[0].Inputs)
		kept, rest = append(kept, rest[0]), rest[1:]
	}
	return system.Trace{Start: trace.Start, Steps: slices.Clip(kept)}
}

// run makes those of the moves that are enabled in their turn, until the goal is reached.
func run(sys *system.System, goal system.Goal, state system.State, moves []system.Move) (made []system.Move, reached bool) {
	for {
		here := sys.Valuation(state, system.Action{}, nil)
		if here.Holds(goal.State) {
			return made, true
		}
		if len(moves) == 0 || !here.Holds(sys.Constraint) {
			return nil, false
		}
		move := moves[0]
		if sys.Fires(state, move, goal.Steps) {
			return append(made, move), true
		}
		if next, enabled := sys.Apply(state, sys.Actions[move.Action], move.Inputs); enabled {
			state, made = next, append(made, move)
		}
		moves = moves[1:]
	}
}
