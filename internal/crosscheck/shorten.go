package crosscheck

import (
	"context"
	"time"

	"github.com/fathom/fathom/internal/check"
	"github.com/fathom/fathom/internal/model"
	"github.com/fathom/fathom/internal/result"
)

// shorteningTime is spent on the search for a trace that is shorter than TLC's.
const shorteningTime = 30 * time.Second

// shorten says whether there is a shorter trace than TLC's.
func (c *comparer) shorten(ctx context.Context, p model.Property, trace *result.Trace) error {
	length := len(trace.Actions)
	if trace.Shortest = length == 0; trace.Shortest {
		return nil
	}
	brief, cancel := context.WithTimeout(ctx, shorteningTime)
	defer cancel()
	switch found := c.searchWithin(brief, p, length-1); {
	case found.violated < length:
		c.note("A shorter trace exists: %s is violated in %s, where TLC's trace has %d.", p.Name, steps(found.violated), length)
	case found.clear >= length-1:
		trace.Shortest = true
		c.note("TLC's trace is a shortest one.")
	default:
		c.note("No shorter trace than TLC's was found in %s, but there may be one.", shorteningTime)
	}
	return ctx.Err()
}

func (c *comparer) searchWithin(ctx context.Context, p model.Property, depth int) verdict {
	alone, options := *c.model, c.checkOptions()
	// An evaluation error can be in any of the properties.
	if options.Depth = depth; p.Kind != model.Error {
		alone.Properties = []model.Property{p}
	}
	for _, found := range check.Run(ctx, &alone, options).Properties {
		if found.Name == p.Name && found.Kind == p.Kind {
			return verdictOf(found)
		}
	}
	return verdict{-1, depth + 1}
}
