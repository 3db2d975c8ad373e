package portfolio

import (
	"cmp"
	"context"
	"iter"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Level is the states of the encoding that are first reached after Depth steps, and meet the constraints.
type Level struct {
	Depth int
	Count int64
	// States may be used only while the level is being visited.
	States iter.Seq[value.State]
}

// Levels sweeps the encoding of a model, widening it as needed, and visits each level that has states
// once, in order, until visit returns false. Of the options it reads Workers and MaxMemory.
// Its error is the context's, diagnostics of class Unsupported, or wraps engine.ErrGaveUp.
func Levels(ctx context.Context, m *model.Model, options Options, visit func(Level) bool) error {
	bare := *m
	bare.Properties = nil
	options = options.withDefaults()
	g := newGuess(&bare, options.Without)
	g.sample(ctx, engine.Unlimited)
	for visited := 0; ; {
		if err := g.encode(ctx); err != nil {
			return err
		}
		task := engine.Task{System: g.encoding.System, Workers: options.Workers, MaxMemory: options.MaxMemory, Without: options.Without}
		escape, err := sweep.Levels(ctx, task, g.encoding.Escape, func(level sweep.Level) bool {
			if level.Depth < visited {
				return true
			}
			visited++
			return visit(Level{level.Depth, level.Count, func(yield func(value.State) bool) {
				for state := range level.States {
					if !yield(g.encoding.Decode(state)) {
						return
					}
				}
			}})
		})
		if err != nil || escape == nil {
			return err
		}
		if !g.widen(ctx, *escape) {
			return cmp.Or(ctx.Err(), error(g.refusal()))
		}
	}
}
