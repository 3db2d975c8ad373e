package narrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// AlgorithmStep places an action of a trace in its PlusCal algorithm, if it has one. For a step in a
// procedure, the process is the one whose label the caller has in the first state.
func AlgorithmStep(spec *model.Spec, trace *behaviour.Trace, action behaviour.Action) (source.Step, bool) {
	if action.Span.File == nil || action.Span.File.Translation == nil {
		return source.Step{}, false
	}
	steps := action.Span.File.Translation.Steps
	step, found := steps[action.Name[strings.LastIndex(action.Name, "!")+1:]]
	if step.Procedure != "" && len(action.Args) == 1 {
		if first, ok := part(valueOf(spec, trace.States[0], "pc"), action.Args[0]).(*value.String); ok {
			step.Process = steps[first.Text].Process
		}
	}
	return step, found
}

// title names a step: in an algorithm by its process, label and procedure, and otherwise by its action.
func title(spec *model.Spec, trace *behaviour.Trace, action behaviour.Action) string {
	step, found := AlgorithmStep(spec, trace, action)
	if !found {
		return call(action)
	}
	text := step.Label
	if step.Process != "" || len(action.Args) > 0 {
		action.Name = cmp.Or(step.Process, "process")
		text = call(action) + " at " + text
	}
	if step.Procedure != "" {
		text += " in " + step.Procedure
	}
	return text
}

// valueOf is nil if there is no such variable.
func valueOf(spec *model.Spec, state value.State, name string) value.Value {
	if i := slices.IndexFunc(spec.Variables, func(v *model.Variable) bool { return v.Name == name }); i >= 0 {
		return state[spec.Variables[i].Index]
	}
	return nil
}

// part is nil unless whole is a function with this key.
func part(whole, key value.Value) value.Value {
	if f, ok := whole.(*value.Func); ok {
		if found, has := f.Get(key); has {
			return found
		}
	}
	return nil
}

// callStacks shows the variable `stack` of an algorithm as calls, with one entry for each process.
// It is nil for any other variable, and for a value that no call has made.
func callStacks(spec *model.Spec, variable *model.Variable, state value.State) []Assignment {
	file := variable.Span.File
	stacks, ok := state[variable.Index].(*value.Func)
	if !ok || variable.Name != "stack" || file == nil || file.Translation == nil || len(file.Translation.Procedures) == 0 {
		return nil
	}
	s := stack{spec: spec, state: state, procedures: file.Translation.Procedures}
	if _, perProcess := valueOf(spec, state, "pc").(*value.Func); !perProcess {
		return s.shown(variable.Name, stacks)
	}
	var all []Assignment
	for i, frames := range stacks.Values() {
		s.self = stacks.Key(i)
		shown := s.shown(subscript(variable.Name, s.self), frames)
		if shown == nil {
			return nil
		}
		all = append(all, shown...)
	}
	return all
}

// stack is that of one process. self is nil if the algorithm has no processes.
type stack struct {
	spec       *model.Spec
	state      value.State
	procedures map[string][]string
	self       value.Value
}

// shown lists the calls from the innermost on. A frame saves the parameters of the next outer call of its procedure.
func (s stack) shown(path string, frames value.Value) []Assignment {
	sequence, ok := frames.(*value.Func)
	if !ok || !sequence.IsSequence() {
		return nil
	}
	var calls []string
	saved := map[string]value.Value{}
	for _, frame := range sequence.Values() {
		procedure, named := field(frame, "procedure").(*value.String)
		back, returns := field(frame, "pc").(*value.String)
		if !named || !returns {
			return nil
		}
		var args []value.Value
		for _, param := range s.procedures[procedure.Text] {
			arg, inner := saved[param]
			if !inner {
				if arg = valueOf(s.spec, s.state, param); s.self != nil {
					arg = part(arg, s.self)
				}
			}
			if arg == nil {
				return nil
			}
			args, saved[param] = append(args, arg), field(frame, param)
		}
		calls = append(calls, procedure.Text+"("+value.Join(args)+") then "+back.Text)
	}
	return []Assignment{{Path: path, Value: cmp.Or(strings.Join(calls, ", inside "), "no call")}}
}

func field(record value.Value, name string) value.Value {
	if f, ok := record.(*value.Func); ok {
		for i, v := range f.Values() {
			if key, isField := value.FieldName(f.Key(i)); isField && key == name {
				return v
			}
		}
	}
	return nil
}

// variableAssignments shows one variable of a state.
func variableAssignments(spec *model.Spec, variable *model.Variable, state value.State) []Assignment {
	if calls := callStacks(spec, variable, state); calls != nil {
		return calls
	}
	return assignments(variable.Name, state[variable.Index])
}

// variableChanges shows how one variable differs between two states.
func variableChanges(spec *model.Spec, variable *model.Variable, before, after value.State) []Change {
	old, now := callStacks(spec, variable, before), callStacks(spec, variable, after)
	if old == nil || len(old) != len(now) {
		return changes(variable.Name, before[variable.Index], after[variable.Index])
	}
	var found []Change
	for i := range old {
		if old[i] != now[i] {
			found = append(found, Change{Path: now[i].Path, Before: old[i].Value, After: now[i].Value})
		}
	}
	return found
}
