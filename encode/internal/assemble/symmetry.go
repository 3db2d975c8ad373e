package assemble

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/tla/value"
)

// symmetry needs everything to have been evaluated that can depend on the order of values.
func (a *assembly) symmetry() system.Symmetry {
	var watched []value.Value
	if a.Guards != nil {
		watched = a.Guards.Members()
	}
	symmetry := a.layout.Renamings(a.vector, watched)
	if symmetry.Unconditional == len(symmetry.Renamings) {
		return symmetry
	}
	broken := a.order
	for i, start := range a.starts {
		broken.Starts = trigger(broken.Starts, i, start.faults.Order)
	}
	for i, action := range a.actions {
		broken.Steps = trigger(broken.Steps, i, action.faults.Order)
	}
	broken.Steps = append(broken.Steps, a.onSteps(a.stepFaults.Order)...)
	symmetry.Broken = broken
	return symmetry
}
