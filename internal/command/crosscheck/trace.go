package crosscheck

import (
	"context"
	"errors"
	"strings"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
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
	reading := newReading(ctx, c.model)
	if difference := reading.differingParam(written); difference != "" {
		c.add(subject, true, "it is for other constants: %s", difference)
		return nil
	}
	claim := replay.Claim{States: reading.states(written, c.state)}
	if written.Loop != nil {
		claim.Property.Kind, claim.Loop = model.Liveness, *written.Loop
	}
	trace, err := replay.Follow(ctx, c.model, claim)
	if mismatch, ok := errors.AsType[*replay.Mismatch](err); ok {
		c.add(subject, true, "step %d is rejected: %s", mismatch.Step, mismatch.Reason)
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
