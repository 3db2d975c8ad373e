package assemble

import (
	"github.com/fathom/fathom/encode/internal/layout"
	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A decoder says what the states and traces of a system mean. It only reads.
type decoder struct {
	system          *system.System
	layout          *layout.Layout
	vector          *layout.Vector
	spec            *model.Spec
	starts, actions []move
}

func variableNames(spec *model.Spec) []string {
	names := make([]string, len(spec.Variables))
	for i, variable := range spec.Variables {
		names[i] = variable.Name
	}
	return names
}

func (d decoder) attach(m *encoded.Model) {
	m.Decode, m.Escaped, m.Witnesses = d.vector.Decode, d.escaped, d.witnesses
	if m.Slotted, m.PoolSize = d.layout.IsSlotted(), d.layout.PoolSize(); !m.Slotted {
		m.Meanings, m.Shape = d.meanings, func() []string { return d.layout.Shapes(variableNames(d.spec)) }
	}
	encode := d.layout.Encoder(d.spec.Names)
	m.Encode = func(state value.State) (system.State, bool) {
		bits, fits := encode(state)
		return append(bits, make(system.State, len(d.system.Vars)-len(bits))...), fits
	}
}

// follow visits each move of the trace, with the valuation in which it is taken.
func (d decoder) follow(trace system.Trace, visit func(move, term.Valuation)) {
	visit(d.starts[trace.Start.Action], d.system.Valuation(nil, d.system.Starts[trace.Start.Action], trace.Start.Inputs))
	for i, state := range d.system.States(trace) {
		var step system.Move
		switch {
		case i < len(trace.Steps):
			step = trace.Steps[i]
		case trace.Loop != nil:
			step = trace.Loop.Move
		default:
			return
		}
		if step.Action != system.Stutter {
			visit(d.actions[step.Action], d.system.Valuation(state, d.system.Actions[step.Action], step.Inputs))
		}
	}
}

func (d decoder) escaped(trace system.Trace) (state value.State) {
	d.follow(trace, func(m move, valuation term.Valuation) {
		if valuation.Holds(m.overflow) {
			state = concrete(m.branch.State, valuation)
		}
	})
	return state
}

func concrete(state *partial.State, valuation term.Valuation) value.State {
	values := make(value.State, len(state.Values))
	for i, v := range state.Values {
		values[i] = v.Under(valuation)
	}
	return values
}

func (d decoder) witnesses(trace system.Trace) []value.Value {
	var witnesses []value.Value
	d.follow(trace, func(m move, valuation term.Valuation) {
		for _, pick := range m.picks {
			if picked := pick.Under(valuation); picked != nil {
				witnesses = append(witnesses, picked)
			}
		}
	})
	return value.NewSet(witnesses...).Elements()
}

func (d decoder) meanings() []encoded.Meaning {
	meanings := d.vector.Meanings(variableNames(d.spec))
	for len(meanings) < len(d.system.Vars) {
		// A flag of the encoder's own is false in each state that TLC would expand.
		meanings = append(meanings, encoded.Meaning{True: "FALSE", False: "TRUE"})
	}
	return meanings
}
