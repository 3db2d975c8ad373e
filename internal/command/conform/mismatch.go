package conform

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// What a mismatch shows at most.
const (
	shownStates = 3
	// shownPerAction counts the choices of an action's arguments.
	shownPerAction = 4
	// stepsTried bounds the steps that are compared with the line, for each state.
	stepsTried = 10_000
)

func (f *follower) mismatch() (*result.LogMismatch, error) {
	var distinct frontier
	for _, n := range f.possible.nodes {
		distinct.add(&node{state: n.state})
	}
	m := &result.LogMismatch{Line: f.current.span, Possible: len(distinct.nodes)}
	switch names := model.ActionNames(f.model.Next); {
	case f.current.action != "" && !slices.Contains(names, f.current.action):
		m.Hint = fmt.Sprintf("The spec has no action %s. Its actions are %s.", f.current.action, strings.Join(names, ", "))
	case m.Possible == 0:
		m.Hint = "The spec has no initial state."
	case f.current.action == "" && slices.ContainsFunc(distinct.nodes, func(n *node) bool { return f.fits(n.state) }):
		m.Hint = "The line may change nothing. If the program logs such steps, pass --stutter."
	default:
		m.Hint = "If the program takes steps that it does not log, allow them with --hidden N."
	}
	for _, n := range distinct.nodes[:min(m.Possible, shownStates)] {
		exclusions, err := f.exclusions(n.state)
		if err != nil {
			return nil, err
		}
		m.States = append(m.States, result.PossibleState{State: n.state, Exclusions: exclusions})
	}
	return m, nil
}

// exclusions says what rules out the actions that the line can mean: first the fields of those that are
// enabled, the nearest first, and then the guards of the others.
func (f *follower) exclusions(state value.State) ([]result.Exclusion, error) {
	var all []result.Exclusion
	tried := 0
	// The search has already reported the steps that cannot be evaluated, if they matter.
	_ = f.Towards(f.model.Next, state, make(value.State, len(state)), func(step eval.Step) bool {
		if step.Error == nil {
			all = append(all, result.Exclusion{Action: step.Action(), Fields: f.fields(step.State)})
		}
		tried++
		return tried < stepsTried
	})
	slices.SortStableFunc(all, func(a, b result.Exclusion) int { return len(a.Fields) - len(b.Fields) })
	// An interpreter that hoists guards would blame the \E for them.
	disabled, err := eval.New(f.ctx, f.model.Spec).WhyDisabled(f.model.Next, state)
	for _, d := range disabled {
		all = append(all, result.Exclusion{Action: d.Action, Guard: &d.Guard})
	}
	all = slices.DeleteFunc(all, func(e result.Exclusion) bool { return f.current.action != "" && e.Action.Name != f.current.action })
	otherArguments := func(e result.Exclusion) bool {
		return f.current.has(argsKey) && differInArguments(f.current.fields[argsKey], e.Action.Args)
	}
	if exact := slices.DeleteFunc(slices.Clone(all), otherArguments); len(exact) > 0 {
		return limitPerAction(exact), err
	}
	for i, e := range all {
		if e.Guard == nil {
			all[i].Fields = []result.Field{{Variable: argsKey, Logged: text(f.current.fields[argsKey]), Actual: value.NewTuple(e.Action.Args...)}}
		}
	}
	return limitPerAction(all), err
}

func (f *follower) fields(state value.State) []result.Field {
	var fields []result.Field
	for _, variable := range f.model.Spec.Variables {
		if d := f.current.differ(variable, state); d != nil {
			slices.Reverse(d.path)
			fields = append(fields, result.Field{Variable: variable.Name, Path: d.path, Logged: text(d.logged), Actual: d.actual})
		}
	}
	return fields
}

func text(logged any) string {
	encoded, _ := json.Marshal(logged) //nolint:errchkjson // It has just been decoded.
	return string(encoded)
}

// limitPerAction keeps a few exclusions for each action, and one for each choice of arguments that is enabled.
func limitPerAction(all []result.Exclusion) []result.Exclusion {
	var kept []result.Exclusion
	shown := map[string][]behaviour.Action{}
	for _, e := range all {
		earlier := shown[e.Action.Name]
		repeated := slices.ContainsFunc(earlier, func(a behaviour.Action) bool { return value.State(a.Args).Equal(e.Action.Args) })
		if len(earlier) < shownPerAction && (!repeated || e.Guard != nil) {
			kept, shown[e.Action.Name] = append(kept, e), append(earlier, e.Action)
		}
	}
	return kept
}
