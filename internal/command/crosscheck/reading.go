package crosscheck

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// reading restores what ITF does not keep: which strings are model values, and how the spec writes the unit value.
type reading struct {
	*model.Model
	interpreter *eval.Interpreter
	constants   map[string]value.Value
	// likely has the first guess for the leaves that are in doubt.
	likely map[value.Value]value.Value
	// units are the ways in which Quint and Apalache write the unit value in TLA+.
	units []value.Value
}

func newReading(ctx context.Context, m *model.Model) *reading {
	names := m.Spec.Names
	quintUnit := value.FuncOf([]value.Pair{{Key: names.String("tag"), Value: names.String("UNIT")}})
	r := &reading{
		Model: m, interpreter: eval.New(ctx, m.Spec), constants: map[string]value.Value{},
		likely: map[value.Value]value.Value{itf.Unit(names): quintUnit}, units: []value.Value{quintUnit, names.String("U_OF_UNIT")},
	}
	for _, constant := range m.Spec.Constants {
		v, err := r.interpreter.Value(constant.Expr, nil, nil)
		if err != nil {
			continue
		}
		r.constants[constant.Name] = value.Map(v, func(leaf value.Value) value.Value {
			if m, ok := leaf.(*value.Model); ok {
				// The second is how Apalache writes the model values of a config.
				r.likely[names.String(m.Name)], r.likely[names.String("ModelValue_"+m.Name)] = m, m
			}
			return leaf
		})
	}
	return r
}

// differingParam describes the first constant to which the trace gives another value, if there is one.
func (r *reading) differingParam(trace *itf.Trace) string {
	for _, constant := range r.Spec.Constants {
		written, own := trace.Params[constant.Name], r.constants[constant.Name]
		if written != nil && own != nil && !value.Equal(r.erase(r.guess(written)), r.erase(own)) {
			return fmt.Sprintf("it has %s = %s, and the model has %[1]s = %[3]s", constant.Name, r.guess(written), own)
		}
	}
	return ""
}

// states keeps the guess for each state, unless only another reading of it is a step of the spec.
func (r *reading) states(trace *itf.Trace, arrange func(map[string]value.Value) value.State) []value.State {
	var states []value.State
	var from value.State
	formula := r.Init
	for _, values := range trace.States {
		written := arrange(values)
		state := mapState(written, r.guess)
		erased, found := mapState(state, r.erase), false
		match := func(step eval.Step) bool {
			if found = step.Error == nil && mapState(step.State, r.erase).Equal(erased); found {
				state = slices.Clone(step.State)
			}
			return !found
		}
		// Where no reading fits, the guess stays, and the replay says what is wrong with it.
		if _ = r.interpreter.Towards(formula, from, state, match); !found && (len(r.likely) > 1 || !state.Equal(written)) {
			_ = r.interpreter.Towards(formula, from, nil, match)
		}
		states, from, formula = append(states, state), state, r.Next
	}
	return states
}

func (r *reading) guess(v value.Value) value.Value {
	return value.Map(v, func(leaf value.Value) value.Value {
		if likely := r.likely[leaf]; likely != nil {
			return likely
		}
		return leaf
	})
}

// erase gives the same value for all readings.
func (r *reading) erase(v value.Value) value.Value {
	if slices.ContainsFunc(r.units, func(unit value.Value) bool { return value.Equal(unit, v) }) {
		return value.NewTuple()
	}
	switch v := v.(type) {
	case *value.Model:
		return r.Spec.Names.String(v.Name)
	case *value.Set:
		return value.NewSet(mapState(v.Elements(), r.erase)...)
	case *value.Func:
		pairs := make([]value.Pair, v.Len())
		for i, element := range v.Values() {
			pairs[i] = value.Pair{Key: r.erase(v.Key(i)), Value: r.erase(element)}
		}
		return value.FuncOf(pairs)
	}
	return v
}

func mapState(state value.State, change func(value.Value) value.Value) value.State {
	changed := make(value.State, len(state))
	for i, v := range state {
		changed[i] = change(v)
	}
	return changed
}
