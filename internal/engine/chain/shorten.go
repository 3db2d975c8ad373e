package chain

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/system"
	"github.com/fathom/fathom/solver"
)

// shorteningBudget is the conflicts spent on each try for a shorter trace. Finding one that exists
// takes few; showing that there is none takes many, and is not needed.
const shorteningBudget = 4000

// shorten asks for ever fewer steps. When that fails it adds a layer, since a shorter trace may
// take its steps in another order, and goes on if that helps. No trace has clear() steps or fewer.
// The trace that it returns is good even with an error.
func (c *chain) shorten(goal system.Goal, trace system.Trace, clear func() int) (system.Trace, error) {
	for improved := true; len(trace.Steps)-1 > clear(); {
		shorter, err := c.find(goal, len(trace.Steps)-1, shorteningBudget)
		switch {
		case shorter != nil:
			trace, improved = *shorter, true
		case err != nil && !errors.Is(err, solver.ErrBudget):
			return trace, err
		case !improved || c.layers >= len(trace.Steps)-1:
			return trace, nil
		default:
			if err := c.addLayer(); err != nil {
				return trace, err
			}
			improved = false
		}
	}
	return trace, nil
}

// dropSteps ends the trace where it first reaches the goal, and removes each step that it can do without.
func dropSteps(sys *system.System, goal system.Goal, trace system.Trace) system.Trace {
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
