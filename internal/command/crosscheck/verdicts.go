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

// A ledger takes the interpreter's results.
type ledger struct {
	horizon int
	clear   []int
	claims  []*replay.Claim
}

func newLedger(properties, horizon int) *ledger {
	return &ledger{horizon, slices.Repeat([]int{-1}, properties), make([]*replay.Claim, properties)}
}

func (l *ledger) Horizon(property int) int {
	if l.claims[property] != nil {
		return -1
	}
	return l.horizon
}

func (l *ledger) MarkSafe(property, depth int) { l.clear[property] = max(l.clear[property], depth) }

func (l *ledger) Reach(property int, claim replay.Claim) { l.claims[property] = &claim }

// A verdict says that a property holds for clear steps, and is violated in violated, unless that is engine.Unlimited.
type verdict struct{ clear, violated int }

func verdictOf(p result.Property) verdict {
	switch {
	case p.Status == result.Proved:
		return verdict{engine.Unlimited, engine.Unlimited}
	case p.Status != result.Violated:
		return verdict{p.Depth, engine.Unlimited}
	case p.Trace.Shortest:
		return verdict{len(p.Trace.Actions) - 1, len(p.Trace.Actions)}
	}
	return verdict{-1, len(p.Trace.Actions)}
}

func (v verdict) refutes(w verdict) bool {
	return v.violated < engine.Unlimited && v.violated <= w.clear
}

func (v verdict) String() string {
	switch {
	case v.violated < engine.Unlimited:
		return "violated in " + steps(v.violated)
	case v.clear == engine.Unlimited:
		return "proved"
	case v.clear < 0:
		return "no answer in time"
	}
	return "holds for " + steps(v.clear)
}

// interpreted is the interpreter's result for a property.
func (c *comparer) interpreted(ctx context.Context, index int) (result.Property, error) {
	p, cleared := c.model.Properties[index], c.verdicts.clear[index]
	found := result.Property{Name: p.Name, Kind: p.Kind, Span: p.Span, Status: result.Bounded, Depth: cleared, Engine: "explore"}
	if cleared == engine.Unlimited {
		found.Status, found.Depth = result.Proved, 0
	}
	if claim := c.verdicts.claims[index]; claim != nil {
		trace, err := replay.Confirm(ctx, c.model, *claim)
		if err != nil {
			return found, err
		}
		trace.Shortest = cleared >= len(trace.Actions)-1
		found.Status, found.Trace = result.Violated, trace
	}
	return found, nil
}

// compareEngines sets the verdicts of the circuit's sweep and of the solver against the interpreter's.
func (c *comparer) compareEngines(ctx context.Context) error {
	if len(c.model.Properties) == 0 {
		return nil
	}
	sides := []string{"interpreter", "circuit", "solver"}
	results := []*result.Result{nil, c.ask(ctx, "sweep", len(c.within)), c.ask(ctx, "bmc", min(len(c.within), check.DefaultDepth))}
	for _, r := range results[1:] {
		if i := slices.IndexFunc(r.Diagnostics, func(d *source.Diagnostic) bool { return d.Class == source.Internal }); i >= 0 {
			return r.Diagnostics[i]
		}
	}
	for i, p := range c.model.Properties {
		found, err := c.interpreted(ctx, i)
		if err != nil {
			return err
		}
		verdicts, detail := []verdict{verdictOf(found)}, fmt.Sprintf("%s: %s", sides[0], verdictOf(found))
		for side, r := range results[1:] {
			at := slices.IndexFunc(r.Properties, func(q result.Property) bool { return q.Name == p.Name && q.Kind == p.Kind })
			if at >= 0 && verdictOf(r.Properties[at]) != (verdict{-1, engine.Unlimited}) {
				verdicts = append(verdicts, verdictOf(r.Properties[at]))
				detail += fmt.Sprintf("; %s: %s", sides[side+1], verdictOf(r.Properties[at]))
			}
		}
		if err := c.compareVerdicts(p, verdicts, detail); err != nil {
			return err
		}
		if found.Status != result.Bounded || found.Depth >= 0 {
			c.record(found)
		}
	}
	return ctx.Err()
}

// record keeps the result for a property that says most: the shortest violation, or else the deepest pass.
func (c *comparer) record(p result.Property) {
	i := slices.IndexFunc(c.result.Properties, func(q result.Property) bool { return q.Name == p.Name && q.Kind == p.Kind })
	if i < 0 {
		c.result.Properties = append(c.result.Properties, p)
	} else if v, known := verdictOf(p), verdictOf(c.result.Properties[i]); cmp.Or(known.violated-v.violated, v.clear-known.clear) > 0 {
		c.result.Properties[i] = p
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
	options := c.checkOptions()
	options.Engine, options.Depth, options.Shortest = name, min(depth, c.depth), true
	return check.Run(ctx, c.model, options)
}
