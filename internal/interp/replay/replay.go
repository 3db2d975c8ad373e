// Package replay checks a claimed counterexample with the interpreter, and says what happens in it.
// Nothing that an engine finds is shown before it has passed here.
package replay

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Claim says that a behaviour violates a property.
type Claim struct {
	Property model.Property
	// States is the behaviour. If the violation is an error in Init or Next, it ends before that step.
	States []value.State
	// Actions names the steps, then the edge that closes a lasso. It may be short or empty: a name
	// only chooses among the actions that fit a step.
	Actions []string
	// Loop is the index of the state that the last state returns to. It is read for liveness only.
	Loop int
	// Closing, if set, is the state that the loop's last edge enters in place of that one. It has the same VIEW.
	Closing value.State
	// Witnesses are the values that the behaviour picks from infinite sets.
	Witnesses []value.Value
	// Induction says that the first state need not be initial, and that only the last one is judged.
	Induction bool
	// Progress, if set, lets the model read TLCGet("level"). The replay keeps it up to date.
	Progress *eval.Progress
}

// Mismatch is the error for a claim that the interpreter refutes.
type Mismatch struct {
	// Step counts from 1; 0 is the initial state.
	Step   int
	Reason string
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("the trace does not replay at step %d: %s", m.Step, m.Reason)
}

type replayer struct {
	*Judge
	Claim
	trace *behaviour.Trace
	// stutters says that a step may change nothing without being one of Next.
	stutters bool
}

// Confirm returns the claim as a trace that ends at its first violation, with the actions named
// and the violation explained. The error is a *Mismatch if the claim is wrong.
func Confirm(ctx context.Context, m *model.Model, claim Claim) (*behaviour.Trace, error) {
	r, err := follow(ctx, m, claim, claim.Property.Kind == model.Liveness)
	if err != nil {
		return nil, err
	}
	switch claim.Property.Kind {
	case model.Liveness:
		err = r.confirmLasso()
	case model.Error:
		err = r.confirmError()
	default:
		err = r.confirmSafety()
	}
	if err != nil {
		return nil, err
	}
	return r.trace, nil
}

// ErrorBehind returns the evaluation error, if there is one, that kept a claim from replaying. An
// encoding with unbounded integers computes past an overflow, at which the interpreter stops.
func ErrorBehind(ctx context.Context, m *model.Model, claim Claim, mismatch *Mismatch) *behaviour.Trace {
	states := claim.States[:min(mismatch.Step+1, len(claim.States))]
	if len(states) == 0 {
		return nil
	}
	last := len(states) - 1
	claim.Property, claim.Witnesses = model.Property{Name: string(model.Error), Kind: model.Error}, slices.Concat(claim.Witnesses, states[last])
	for _, claim.States = range [][]value.State{states, states[:last]} {
		if trace, err := Confirm(ctx, m, claim); err == nil {
			return trace
		}
	}
	return nil
}

// Follow is Confirm for a behaviour that need not violate anything, and may stutter. It closes the loop if the
// claim's property is of kind Liveness.
func Follow(ctx context.Context, m *model.Model, claim Claim) (*behaviour.Trace, error) {
	r, err := follow(ctx, m, claim, true)
	if err == nil && claim.Property.Kind == model.Liveness {
		err = r.closeLoop()
	}
	if err != nil {
		return nil, err
	}
	return r.trace, nil
}

func follow(ctx context.Context, m *model.Model, claim Claim, stutters bool) (*replayer, error) {
	r := &replayer{NewJudge(ctx, m), claim, &behaviour.Trace{States: claim.States}, stutters}
	if r.Judge.Progress = claim.Progress; claim.Progress != nil {
		claim.Progress.Follow(claim.States)
	}
	if len(claim.States) == 0 && claim.Property.Kind != model.Error {
		return nil, &Mismatch{0, "it has no state"}
	}
	for i, state := range claim.States {
		if len(state) != len(m.Spec.Variables) || slices.Contains(state, nil) {
			return nil, &Mismatch{i, "a variable has no value"}
		}
	}
	for i, state := range claim.States {
		if i == 0 && claim.Induction {
			continue
		}
		action, err := r.take(i, state)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			r.trace.Actions = append(r.trace.Actions, action)
		}
	}
	return r, nil
}

// before is the state that a step starts from: nil for step 0.
func (r *replayer) before(step int) value.State {
	if step <= 0 {
		return nil
	}
	return r.States[step-1]
}

// take finds the action of a step. The state before it must be in the model.
func (r *replayer) take(step int, to value.State) (behaviour.Action, error) {
	from, formula, wanted := r.before(step), r.model.Init, r.wantedName(step)
	if from != nil {
		formula = r.model.Next
		if err := r.checkAdmitted(step-1, from); err != nil {
			return behaviour.Action{}, err
		}
	}
	mayStutter := r.stutters && from != nil && from.Equal(to)
	if mayStutter && wanted == "" {
		return behaviour.Action{}, nil
	}
	r.offerWitnesses(to)
	var action behaviour.Action
	err := r.Towards(formula, from, to, func(s eval.Step) bool {
		fits := s.Error == nil && (wanted == "" || s.Name() == wanted)
		if fits || s.Error == nil && action.Name == "" {
			action = s.Action()
		}
		return !fits
	})
	switch {
	case action.Name != "", mayStutter:
		return action, nil
	case err != nil:
		return action, err
	case from == nil:
		return action, &Mismatch{step, "the first state does not satisfy the initial predicate"}
	}
	return action, &Mismatch{step, "no action leads to this state from the one before"}
}

func (r *replayer) wantedName(step int) string {
	switch {
	case step == 0:
		return ""
	case step == len(r.States)-1 && r.Property.LastAction != "":
		return r.Property.LastAction
	case step <= len(r.Actions):
		return r.Actions[step-1]
	}
	return ""
}

// checkAdmitted fails unless the behaviour may go on after this step.
func (r *replayer) checkAdmitted(step int, to value.State) error {
	from := r.before(step)
	if r.Induction || r.stutters && from.Equal(to) {
		return nil
	}
	admitted, err := r.Admits(from, to)
	if !admitted && (err == nil || Fault(err) != nil) {
		return &Mismatch{step, "the behaviour goes on although a constraint ends it here"}
	}
	return err
}

// offerWitnesses adds the parts of a state to the claim's witnesses: what a step picks from an
// infinite set, it mostly stores.
func (r *replayer) offerWitnesses(state value.State) {
	const enough = 256
	offered := slices.Concat(r.Witnesses, state)
	for i := len(r.Witnesses); i < len(offered) && len(offered) < enough; i++ {
		switch v := offered[i].(type) {
		case *value.Set:
			offered = append(offered, v.Elements()...)
		case *value.Func:
			offered = append(offered, v.Values()...)
		}
	}
	r.Interpreter.Witnesses = value.NewSet(offered...).Elements()
}

// endAt cuts the trace after a step.
func (r *replayer) endAt(step int) {
	r.trace.States, r.trace.Actions = r.States[:step+1], r.trace.Actions[:max(step, 0)]
}
