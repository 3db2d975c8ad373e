package crosscheck

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// replayTrace checks that an ITF trace is a behaviour of the spec, and says what it violates.
func (c *comparer) replayTrace(ctx context.Context) error {
	const subject = "the ITF trace"
	if c.Trace == "" {
		return nil
	}
	file, err := read(c.Trace)
	if err != nil {
		return err
	}
	written, err := itf.Read(file, c.variables(), c.model.Spec.Names)
	if err != nil {
		return err
	}
	if c.model.Init == nil {
		c.add(subject, true, "the config names no behaviour to replay it against")
		return nil
	}
	claim := replay.Claim{States: c.restore(ctx, written)}
	if written.Loop != nil {
		claim.Property.Kind, claim.Loop = model.Liveness, *written.Loop
	}
	trace, err := replay.Follow(ctx, c.model, claim)
	if refusal, ok := errors.AsType[*replay.Mismatch](err); ok {
		c.add(subject, true, "step %d is rejected: %s", refusal.Step, refusal.Reason)
		return nil
	} else if err != nil {
		return err
	}
	var violated []string
	for _, claim.Property = range c.model.Properties {
		if claim.Property.Kind != model.Liveness || written.Loop != nil {
			if _, err := replay.Confirm(ctx, c.model, claim); err == nil {
				violated = append(violated, claim.Property.Name)
			}
		}
	}
	if violated == nil {
		violated = []string{"no property"}
	}
	c.add(subject, false, "it is a behaviour of %s, and violates %s", steps(len(trace.Actions)), strings.Join(violated, ", ")).Trace = trace
	return ctx.Err()
}

// restore turns strings back into model values. A string with the name of a model value is taken
// for that, unless only another reading is a step of the spec.
func (c *comparer) restore(ctx context.Context, written *itf.Trace) []value.State {
	interpreter, known := eval.New(ctx, c.model.Spec), c.modelValues(ctx)
	guess := func(leaf value.Value) value.Value {
		if text, ok := leaf.(*value.String); ok && known[text.Text] != nil {
			return known[text.Text]
		}
		return leaf
	}
	var states []value.State
	var from value.State
	formula := c.model.Init
	for _, values := range written.States {
		state := mapState(c.state(values), guess)
		erased, found := mapState(state, c.erase), false
		match := func(step eval.Step) bool {
			if found = step.Error == nil && mapState(step.State, c.erase).Equal(erased); found {
				state = slices.Clone(step.State)
			}
			return !found
		}
		// Where no reading fits, the guess stays, and the replay says what is wrong with it.
		if _ = interpreter.Towards(formula, from, state, match); !found && len(known) > 0 {
			_ = interpreter.Towards(formula, from, nil, match)
		}
		states, from, formula = append(states, state), state, c.model.Next
	}
	return states
}

func (c *comparer) modelValues(ctx context.Context) map[string]value.Value {
	interpreter, known := eval.New(ctx, c.model.Spec), map[string]value.Value{}
	for _, constant := range c.model.Spec.Constants {
		if v, err := interpreter.Value(constant.Expr, nil, nil); err == nil {
			value.Map(v, func(leaf value.Value) value.Value {
				if m, ok := leaf.(*value.Model); ok {
					// The second is how Apalache writes the model values of a config.
					known[m.Name], known["ModelValue_"+m.Name] = m, m
				}
				return leaf
			})
		}
	}
	return known
}

func (c *comparer) erase(leaf value.Value) value.Value {
	if m, ok := leaf.(*value.Model); ok {
		return c.model.Spec.Names.String(m.Name)
	}
	return leaf
}

func mapState(state value.State, change func(value.Value) value.Value) value.State {
	changed := make(value.State, len(state))
	for i, v := range state {
		changed[i] = value.Map(v, change)
	}
	return changed
}
