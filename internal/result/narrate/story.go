// Package narrate puts a result into words. The terminal and the page lay the same words out.
// Its strings hold the user's text as it is: whoever shows them must escape them.
package narrate

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Story is a trace for people.
type Story struct {
	// Steps begins with the first state, as step 0.
	Steps   []Step
	Error   *source.Diagnostic
	Reasons []Reason
	Loop    *Loop
}

// Step is an action with the state that it leads to. State is empty if the action failed.
type Step struct {
	Number         int
	Title          string
	Args           []value.Value
	Place, Comment string
	Changes        []Change
	State          []Assignment
	StartsLoop     bool
	InLoop         bool
}

// Reason is a part of a property that is false.
type Reason struct {
	Text, Place string
	Bindings    []Assignment
}

// Loop says how a lasso goes on for ever, what never happens, and why that is fair.
type Loop struct {
	Closing  string
	Changes  []Change
	Never    []string
	Fairness []string
}

// Tell describes the trace of a property, or of a warning if p is the zero Property but for its Trace.
func Tell(spec *model.Spec, p result.Property) Story {
	trace := p.Trace
	story := Story{Error: trace.Error}
	if len(trace.States) > 0 {
		first := Step{Title: "Initial state", State: shownState(spec, trace, 0)}
		if o := p.Obligation; o != nil && (o.Action != "" || o.Implied != "") {
			first.Title = "A state that satisfies the candidate"
		}
		story.Steps = append(story.Steps, first)
	}
	for i, action := range trace.Actions {
		step := Step{Number: i + 1, Title: title(spec, trace, action), Args: action.Args, Place: Place(action.Span), Comment: action.Comment}
		if i+1 < len(trace.States) {
			step.Changes = shownChanges(spec, trace, i, i+1)
			step.State = shownState(spec, trace, i+1)
		}
		story.Steps = append(story.Steps, step)
	}
	for _, reason := range trace.Reasons {
		story.Reasons = append(story.Reasons, tellReason(reason))
	}
	if trace.Loop != nil {
		story.Loop = tellLoop(spec, trace)
		for i := range story.Steps {
			story.Steps[i].StartsLoop, story.Steps[i].InLoop = i == trace.Loop.To, i >= trace.Loop.To
		}
	}
	return story
}

func call(action behaviour.Action) string {
	switch {
	case action.Name == "":
		return "Stuttering"
	case len(action.Args) == 0:
		return action.Name
	}
	return action.Name + "(" + value.Join(action.Args) + ")"
}

// shownState is a state of a trace, or its alias.
func shownState(spec *model.Spec, trace *behaviour.Trace, index int) []Assignment {
	if trace.Aliases == nil {
		return wholeState(spec, trace.States[index])
	}
	var all []Assignment
	for i, v := range trace.Aliases[index].Values() {
		all = append(all, assignments(subscript("", trace.Aliases[index].Key(i)), v)...)
	}
	return all
}

func shownChanges(spec *model.Spec, trace *behaviour.Trace, from, to int) []Change {
	if trace.Aliases == nil {
		return stateChanges(spec, trace.States[from], trace.States[to])
	}
	return functionChanges("", trace.Aliases[from], trace.Aliases[to])
}

func wholeState(spec *model.Spec, state value.State) []Assignment {
	var all []Assignment
	for _, variable := range spec.Variables {
		all = append(all, variableAssignments(spec, variable, state)...)
	}
	return all
}

func stateChanges(spec *model.Spec, before, after value.State) []Change {
	var all []Change
	for _, variable := range spec.Variables {
		all = append(all, variableChanges(spec, variable, before, after)...)
	}
	return all
}

func tellReason(reason behaviour.Reason) Reason {
	told := Reason{Text: Excerpt(reason.Span), Place: Place(reason.Span)}
	for _, binding := range reason.Bindings {
		told.Bindings = append(told.Bindings, assignments(oneLine(binding.Name), binding.Value)...)
	}
	return told
}

func tellLoop(spec *model.Spec, trace *behaviour.Trace) *Loop {
	loop, last := trace.Loop, len(trace.States)-1
	told := &Loop{Never: loop.Never, Changes: shownChanges(spec, trace, last, loop.To)}
	switch {
	case loop.Closing != nil && loop.Action != nil:
		told.Closing = fmt.Sprintf("%s leads to a state with the same VIEW as state %d, and the loop repeats for ever.", title(spec, trace, *loop.Action), loop.To)
		told.Changes = stateChanges(spec, trace.States[last], loop.Closing)
	case loop.Action != nil && loop.Action.Name != "":
		told.Closing = fmt.Sprintf("%s leads back to state %d, and the loop repeats for ever.", title(spec, trace, *loop.Action), loop.To)
	case loop.To == last:
		told.Closing = fmt.Sprintf("The behaviour stays in state %d for ever (stuttering).", last)
	default:
		told.Closing = fmt.Sprintf("State %d is state %d again, and the loop repeats for ever.", last, loop.To)
	}
	for _, fair := range loop.Fairness {
		why := fmt.Sprintf("disabled in state %d", fair.At)
		if fair.Taken && fair.At == last {
			why = "taken by the step that closes the loop"
		} else if fair.Taken {
			why = fmt.Sprintf("taken at step %d", fair.At+1)
		}
		told.Fairness = append(told.Fairness, oneLine(fair.Condition)+": "+why)
	}
	return told
}

// Place is a span's file, without its folder, and line.
func Place(span source.Span) string {
	if span.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", filepath.Base(span.Path()), span.Line())
}

// Excerpt is the start of a span's text, on one line.
func Excerpt(span source.Span) string {
	text := []rune(oneLine(span.Text()))
	if len(text) > maxWidth {
		return string(text[:maxWidth]) + " ..."
	}
	return string(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
