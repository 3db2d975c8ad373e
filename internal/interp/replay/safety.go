package replay

import (
	"cmp"
	"fmt"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
)

func (r *replayer) confirmSafety() error {
	p, first, last := r.Property, 0, len(r.States)-1
	if r.Induction || p.Kind == model.Deadlock || AsksForAction(p) {
		first = last
	}
	for step := first; step <= last; step++ {
		r.offerWitnesses(r.States[step])
		broken, err := r.Breaks(p, r.before(step), r.States[step])
		if err != nil {
			return err
		}
		if broken {
			return r.conclude(step)
		}
	}
	return &Mismatch{last, p.Name + " is not violated"}
}

func (r *replayer) conclude(step int) (err error) {
	if !r.endsAsWanted(step) {
		return &Mismatch{step, fmt.Sprintf("the violation of %s does not end with %s", r.Property.Name, r.Property.LastAction)}
	}
	r.endAt(step)
	if e, now, next := formulaAt(r.Property, r.before(step), r.States[step]); e != nil {
		r.trace.Reasons, err = r.Explain(e, now, next)
	}
	return err
}

func (r *replayer) endsAsWanted(step int) bool {
	wanted := r.Property.LastAction
	return wanted == "" || step > 0 && r.trace.Actions[step-1].Name == wanted
}

// confirmError looks from the end, where the error is expected: to list the successors of earlier
// states can be costly.
func (r *replayer) confirmError() error {
	var unsupported error
	for step := len(r.States) - 1; step >= -1; step-- {
		err := r.errorAt(step)
		if r.trace.Error != nil {
			return nil
		}
		unsupported = cmp.Or(unsupported, err)
	}
	if unsupported != nil {
		return unsupported
	}
	return &Mismatch{len(r.States), "there is no evaluation error"}
}

// errorAt ends the trace with an error in the state after a step, or in the step after that.
func (r *replayer) errorAt(step int) error {
	if step < 0 {
		return r.failingStep(step)
	}
	state := r.States[step]
	r.offerWitnesses(state)
	err := r.evaluateAll(r.before(step), state)
	if fault := Fault(err); fault != nil && r.endsAsWanted(step) {
		r.endAt(step)
		r.trace.Error = fault
		return nil
	}
	if admitted, _ := r.Admits(r.before(step), state); admitted || r.Induction {
		return cmp.Or(r.failingStep(step), err)
	}
	return err
}

// failingStep ends the trace with a branch that fails after the given step; in Init if that is -1.
func (r *replayer) failingStep(step int) error {
	r.offerWitnesses(r.before(step + 1))
	wanted := r.Property.LastAction
	record := func(s eval.Step) bool {
		if s.Error == nil || wanted != "" && (step < 0 || s.Name() != wanted) {
			return true
		}
		r.endAt(step)
		if r.trace.Error = s.Error; step >= 0 {
			r.trace.Actions = append(r.trace.Actions, s.Action())
		}
		return false
	}
	if step < 0 {
		return r.Initial(r.model.Init, record)
	}
	return r.Successors(r.model.Next, r.States[step], record)
}
