package crosscheck

import (
	"context"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// shorteningTime is spent on each search for a trace that is shorter than TLC's.
const shorteningTime = 15 * time.Second

// shorten says whether there is a shorter trace than TLC's.
func (c *comparer) shorten(ctx context.Context, p model.Property, trace *behaviour.Trace) error {
	length := len(trace.Actions)
	if trace.Shortest = length == 0; trace.Shortest {
		return nil
	}
	found := c.searchWithin(ctx, "", p, length-1)
	if found.violated >= length && found.safeTo < length-1 {
		// The trace is too deep for a proof that it is shortest, so only the engine for deep traces runs.
		found = c.searchWithin(ctx, "chain", p, length-1)
	}
	switch {
	case found.violated < length:
		c.note("A shorter trace exists: %s is violated in %s, where TLC's trace has %d.", p.Name, steps(found.violated), length)
	case found.safeTo >= length-1:
		trace.Shortest = true
		c.note("TLC's trace is a shortest one.")
	default:
		c.note("No shorter trace than TLC's was found in time, but there may be one.")
	}
	return ctx.Err()
}

func (c *comparer) searchWithin(ctx context.Context, engine string, p model.Property, depth int) verdict {
	ctx, cancel := context.WithTimeout(ctx, shorteningTime)
	defer cancel()
	options := c.Search.Resources()
	options.Engine, options.Depth = engine, depth
	// An evaluation error can be in any of the properties.
	if p.Kind != model.Error {
		options.Properties = []string{p.Name}
	}
	if found := check.Run(ctx, c.model, options).Find(p.Name, p.Kind); found != nil {
		return verdictOf(*found)
	}
	return verdict{-1, depth + 1}
}
