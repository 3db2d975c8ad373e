package portfolio

import (
	"context"
	"time"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/walk"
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
	// work runs sampling, encoding and widening as a job of the scheduler.
	work func(func())
}

func newGuess(m *model.Model, without []string) *guess {
	return &guess{model: m, options: encoded.Options{Without: without}, work: func(work func()) { work() }}
}

// sample prepares the first encoding for a search to that depth.
func (g *guess) sample(ctx context.Context, depth int) {
	start := time.Now()
	g.options.Samples = walk.Sample(ctx, g.model, walk.Sampling{Length: min(depth, longestWalk), Budget: firstBudget, Pause: g.options.Pause})
	g.stats.Encode += time.Since(start)
}

func (g *guess) encode(ctx context.Context) error {
	start := time.Now()
	encoding, err := encode.Model(ctx, g.model, g.options)
	g.stats.Encode += time.Since(start)
	if err != nil {
		return err
	}
	g.encoding = encoding
	sys := encoding.System
	g.stats.Bits, g.stats.Actions, g.stats.Gates = len(sys.Vars), len(sys.Actions), gates(sys)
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
	nearby := walk.Sample(ctx, g.model, walk.Sampling{
		From: states[max(0, len(states)-1):], Length: nearbyWalk, Budget: nearbyBudget, Seed: uint64(g.stats.Widenings + 1), Pause: g.options.Pause,
	})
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

// gates counts the terms that make up the transition relation.
func gates(sys *system.System) int {
	used := make([]bool, sys.Graph.Len())
	used[sys.Constraint.Index()] = true
	for _, action := range sys.Actions {
		used[action.Guard.Index()] = true
		for _, write := range action.Writes {
			used[write.Value.Index()] = true
		}
	}
	count := 0
	for i := len(used) - 1; i > 0; i-- {
		if n := sys.Graph.Node(term.At(i)); used[i] && !n.IsLeaf() {
			count++
			used[n.A.Index()], used[n.B.Index()], used[n.C.Index()] = true, true, true
		}
	}
	return count
}

func decode(encoding *encoded.Model, trace system.Trace) []value.State {
	var states []value.State
	for _, state := range encoding.System.States(trace) {
		states = append(states, encoding.Decode(state))
	}
	return states
}
