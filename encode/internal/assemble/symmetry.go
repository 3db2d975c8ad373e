package assemble

import "github.com/fathom/fathom/internal/circuit/system"

// symmetry needs everything to have been evaluated that can depend on the order of values.
func (a *assembly) symmetry() system.Symmetry {
	renamings := a.layout.Renamings(a.vector)
	if len(renamings) == 0 {
		return system.Symmetry{}
	}
	broken := a.order
	for i, start := range a.starts {
		broken.Starts = trigger(broken.Starts, i, start.faults.Order)
	}
	for i, action := range a.actions {
		broken.Steps = trigger(broken.Steps, i, action.faults.Order)
	}
	broken.Steps = append(broken.Steps, a.onSteps(a.stepFaults.Order)...)
	return system.Symmetry{Renamings: renamings, Broken: broken}
}
