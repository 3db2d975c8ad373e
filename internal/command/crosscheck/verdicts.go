package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// engineTime is what each engine gets to give its verdicts. They are compared as far as they go.
const engineTime = 3 * time.Second

// interpreterEngine names the interpreter in results.
const interpreterEngine = "explore"

// unreplayed is a violation that has not been replayed yet.
type unreplayed struct{ replay.Claim }

// Length leaves out a step that fails or closes a loop.
func (c unreplayed) Length() int { return len(c.States) - 1 }

// A poster enters the interpreter's results in a ledger.
type poster struct{ ledger *engine.Ledger[unreplayed] }

func (p poster) Horizon(property int) int { return p.ledger.Entry(property).Horizon }

func (p poster) MarkSafe(property, depth int) {
	p.ledger.MarkSafe(property, depth, interpreterEngine)
}

func (p poster) Reach(property int, c replay.Claim) {
	p.ledger.Reach(property, unreplayed{c}, interpreterEngine)
}

// A verdict says that a property is safe to one depth, and violated at another, unless that is engine.Unlimited.
type verdict struct{ safeTo, violated int }

func verdictOf(p result.Property) verdict {
	switch {
	case p.Status == result.Proved:
		return verdict{engine.Unlimited, engine.Unlimited}
	case p.Status != result.Violated:
		return verdict{p.Depth, engine.Unlimited}
	case p.Trace == nil: // a _POSSIBLE that no state satisfies
		return verdict{-1, 0}
	case p.Trace.Shortest:
		return verdict{len(p.Trace.Actions) - 1, len(p.Trace.Actions)}
	}
	return verdict{-1, len(p.Trace.Actions)}
}

func (v verdict) refutes(w verdict) bool {
	return v.violated < engine.Unlimited && v.violated <= w.safeTo
}

func (v verdict) String() string {
	switch {
	case v.violated < engine.Unlimited:
		return "violated in " + steps(v.violated)
	case v.safeTo == engine.Unlimited:
		return "proved"
	case v.safeTo < 0:
		return "no answer in time"
	}
	return "holds for " + steps(v.safeTo)
}

// interpreted is the interpreter's result for a property.
func (c *comparer) interpreted(ctx context.Context, index int) (result.Property, error) {
	p, record := c.model.Properties[index], c.ledger.Entry(index)
	if record.Trace == nil {
		return result.SafeTo(p, record.SafeTo, max(record.SafeTo, 0), interpreterEngine), nil
	}
	trace, err := replay.Confirm(ctx, c.model, record.Trace.Claim)
	if err != nil {
		return result.Property{}, err
	}
	trace.Shortest = record.SafeTo >= trace.Length()-1
	return result.Violation(p, trace, interpreterEngine), nil
}

// compareEngines sets the verdicts of the circuit's sweep and of the solver against the interpreter's.
func (c *comparer) compareEngines(ctx context.Context) error {
	if len(c.model.Properties) == 0 {
		return nil
	}
	sides := []string{"circuit", "solver"}
	results := []*result.Result{c.ask(ctx, "sweep", len(c.within)), c.ask(ctx, "bmc", min(len(c.within), check.DefaultDepth))}
	for _, r := range results {
		if i := slices.IndexFunc(r.Diagnostics, func(d *source.Diagnostic) bool { return d.Class == source.Internal }); i >= 0 {
			return r.Diagnostics[i]
		}
	}
	for i, p := range c.model.Properties {
		found, err := c.interpreted(ctx, i)
		if err != nil {
			return err
		}
		verdicts, detail := []verdict{verdictOf(found)}, "interpreter: "+verdictOf(found).String()
		for side, r := range results {
			if other := r.Find(p.Name, p.Kind); other != nil && verdictOf(*other) != (verdict{-1, engine.Unlimited}) {
				verdicts = append(verdicts, verdictOf(*other))
				detail += fmt.Sprintf("; %s: %s", sides[side], verdictOf(*other))
			}
		}
		if err := c.compareVerdicts(p, verdicts, detail); err != nil {
			return err
		}
		if found.Status != result.Unknown {
			c.record(found)
		}
	}
	return ctx.Err()
}

// record keeps the result for a property that says most: the shortest violation, or else the deepest pass.
func (c *comparer) record(p result.Property) {
	if kept := c.result.Find(p.Name, p.Kind); kept == nil {
		c.result.Properties = append(c.result.Properties, p)
	} else if v, known := verdictOf(p), verdictOf(*kept); cmp.Or(known.violated-v.violated, v.safeTo-known.safeTo) > 0 {
		*kept = p
	}
}

func (c *comparer) compareVerdicts(p model.Property, verdicts []verdict, detail string) error {
	for _, v := range verdicts {
		if slices.ContainsFunc(verdicts, v.refutes) {
			return c.contradiction(p.Name, "%s", detail)
		}
	}
	if len(verdicts) == 1 {
		c.note("%s was not compared: only the interpreter had a verdict within %s.", p.Name, engineTime)
	} else {
		c.add(p.Name, false, "%s", detail)
	}
	return nil
}

func (c *comparer) ask(ctx context.Context, name string, depth int) *result.Result {
	ctx, cancel := context.WithTimeout(ctx, engineTime)
	defer cancel()
	options := c.Search.Resources()
	options.Engine, options.Depth, options.Shortest = name, min(depth, c.depth), true
	return check.Run(ctx, check.WithoutPostconditions(c.model), options)
}
