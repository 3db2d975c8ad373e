package check

import (
	"context"
	"time"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A guess is an encoding that is widened whenever a behaviour leaves it.
type guess struct {
	model   *model.Model
	options encoded.Options
	// encoding is the latest one.
	encoding *encoded.Model
	stats    result.Stats
}

// A deep search meets values that short walks do not, and to widen late throws much work away. So
// there is one more leg of walks, from where the last led, for each so many steps of depth.
const (
	stepsPerLeg = 25
	maxLegs     = 3
)

// newGuess prepares the first encoding for a search to that depth.
func newGuess(ctx context.Context, m *model.Model, depth int) *guess {
	start, g := time.Now(), &guess{model: m}
	var reached []value.State
	for leg := range min(1+depth/stepsPerLeg, maxLegs) {
		reached = explore.Sample(ctx, m, reached, uint64(leg))
		g.options.Samples = append(g.options.Samples, reached...)
	}
	g.stats.Encode = time.Since(start)
	return g
}

func (g *guess) encode(ctx context.Context) error {
	start := time.Now()
	encoding, err := encode.Model(ctx, g.model, g.options)
	g.stats.Encode += time.Since(start)
	if err != nil {
		return err
	}
	g.encoding = encoding
	return nil
}

// widen prepares an encoding that the trace does not escape from, and reports whether there is one.
func (g *guess) widen(ctx context.Context, escape system.Trace) bool {
	var entered []value.State
	if state := g.encoding.Escaped(escape); state != nil {
		entered = append(entered, state)
	}
	states := decode(g.encoding, escape)
	layout, grew := g.encoding.Layout.Widen(entered)
	nearby := explore.Sample(ctx, g.model, states[max(0, len(states)-1):], uint64(g.stats.Widenings+1))
	if !grew && (entered != nil || len(g.encoding.Refusals) == 0) {
		// The encoder cannot tell what was missing, but the interpreter may have met it.
		layout, grew = layout.Widen(nearby)
	}
	if grew {
		g.options.Layout, g.options.Samples = layout, nearby
		g.stats.Widenings++
	}
	return grew
}

// refusal says why an encoding that cannot be widened is not exact.
func (g *guess) refusal() source.Diagnostics {
	if len(g.encoding.Refusals) > 0 {
		return g.encoding.Refusals
	}
	return source.Diagnostics{{
		Class: source.Unsupported, Span: g.model.Next.Span,
		Message: "a reachable state or recursion is larger than the encoding can hold",
		Hint:    "Bound the variables that grow with a CONSTRAINT, or use smaller constants.",
	}}
}

// measure returns the size of the latest encoding, or nil.
func (g *guess) measure() *result.Stats {
	if g == nil || g.encoding == nil {
		return nil
	}
	stats, sys := g.stats, g.encoding.System
	stats.Bits, stats.Actions, stats.Gates = len(sys.Vars), len(sys.Actions), len(sys.Graph.Cone(roots(sys)...))-len(sys.Vars)
	return &stats
}

// roots lists the terms that make up the transition relation.
func roots(sys *system.System) []term.Term {
	terms := []term.Term{sys.Constraint}
	for _, v := range sys.Vars {
		terms = append(terms, v.Now)
	}
	for _, action := range sys.Actions {
		terms = append(terms, action.Guard)
		for _, write := range action.Writes {
			terms = append(terms, write.Value)
		}
	}
	return terms
}

func decode(encoding *encoded.Model, trace system.Trace) []value.State {
	var states []value.State
	for _, state := range encoding.System.States(trace) {
		states = append(states, encoding.Decode(state))
	}
	return states
}
