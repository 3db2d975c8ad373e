package page

import (
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxLanes is the number of columns that still leave room for a step's text.
const maxLanes = 7

// traceSection is one behaviour. Lanes is empty if its steps stand in one column.
type traceSection struct {
	ID, Headline string
	Open         bool
	Story        narrate.Story
	Lanes        []string
	Steps        []laneStep
}

// laneStep is a step in the lane of this number, from 1. Lane 0 spans them all.
type laneStep struct {
	narrate.Step
	Lane int
}

// inLanes gives each process a lane. TLA+ has no notion of a process; by convention it is an
// action's first argument.
func inLanes(steps []narrate.Step) (lanes []string, placed []laneStep) {
	processes := map[string]value.Value{}
	for _, step := range steps {
		if process := processOf(step); process != nil {
			processes[process.String()] = process
		}
	}
	if len(processes) > 1 && len(processes) <= maxLanes {
		for _, process := range slices.SortedFunc(maps.Values(processes), value.Compare) {
			lanes = append(lanes, process.String())
		}
	}
	for _, step := range steps {
		lane := 0
		if process := processOf(step); process != nil {
			lane = slices.Index(lanes, process.String()) + 1
		}
		placed = append(placed, laneStep{Step: step, Lane: lane})
	}
	return lanes, placed
}

// processOf is nil unless the step's first argument is a name or a number; a record is more likely a message.
func processOf(step narrate.Step) value.Value {
	if len(step.Args) == 0 {
		return nil
	}
	switch first := step.Args[0]; first.Kind() {
	case value.KindModel, value.KindString, value.KindInt:
		return first
	}
	return nil
}
