// Package explore searches the states of a model breadth first, with package compact.
//
// It goes through each level in rounds. The workers expand some states into candidates, enter those
// into the index, where the first in the order of a serial search wins, and then store and examine the
// winners. So the result, traces included, does not depend on the workers. States are kept exactly,
// not as fingerprints. Where states are merged, the first of each class is the one that is expanded, so
// every trace is a behaviour of the model.
package explore

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Ledger takes the results for a model's properties, by their index. It is called from one goroutine.
type Ledger interface {
	// Horizon is the greatest number of steps that is still of interest; -1 if none is. It never grows.
	Horizon(property int) int
	// MarkSafe says that there is no violation within depth steps: engine.Unlimited after a proof.
	MarkSafe(property, depth int)
	// Reach hands over a violation. For a safety property it is a shortest one.
	Reach(property int, claim replay.Claim)
}

// The optimisations that Options.Without can name, besides those of package compact.
const (
	// LastLevel is checking the last level of a bounded search without storing it.
	LastLevel = "last-level"
	// StateCompression is storing the values of several variables as one ID.
	StateCompression = "state-compression"
)

// Options steer one search.
type Options struct {
	Workers int
	// MaxMemory is in bytes; 0 is no limit.
	MaxMemory int64
	// Pause, if set, is called by every worker between small pieces of work.
	Pause func()
	// Cores, if set, says how many of the workers should take part in the next round.
	Cores func() int
	// Listed, if set, is told after each round how many states there are.
	Listed func(engine.Listing)
	// Plan says which states may be merged while no liveness property is searched.
	Plan reduce.Plan
	// Replanned, if set, is told the plan with which the search starts again after one of Plan.Guards has failed.
	Replanned func(reduce.Plan)
	// Print, if set, takes the lines that the spec prints. It is called from all workers.
	Print func(line string)
	// Spill, if set, is a folder for the states that do not fit in MaxMemory.
	Spill string
	// Without names optimisations to switch off.
	Without []string
	// View, if set, merges the states in which it has the same value. Such a search is for liveness only.
	View *model.Expr
	// Visit, if set, sees each level of distinct states inside the constraints, and last of all an empty
	// one, until it returns false. Until then the search goes on even if no property is open.
	Visit func(depth int, states iter.Seq[value.State]) bool
}

// Search posts what it learns until no property is open, or ctx ends. Its error wraps
// engine.ErrGaveUp if memory or disk runs out, or if the interpreter cannot list the states.
func Search(ctx context.Context, m *model.Model, options Options, ledger Ledger) error {
	if m.Init == nil {
		return nil
	}
	options.Workers = max(1, options.Workers)
	if options.Pause == nil {
		options.Pause = func() {}
	}
	if options.Cores == nil {
		options.Cores = func() int { return options.Workers }
	}
	err := run(ctx, m, options, ledger)
	for {
		failed, ok := errors.AsType[*guardError](err)
		if !ok {
			break
		}
		if options.Plan = options.Plan.After(failed.place); options.Replanned != nil {
			options.Replanned(options.Plan)
		}
		err = run(ctx, m, options, ledger)
	}
	switch d, placed := errors.AsType[*source.Diagnostic](err); {
	case placed && d.Class == source.Unsupported:
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, err)
	case ctx.Err() != nil:
		return nil //nolint:nilerr // An engine just returns when its context ends.
	case errors.Is(err, arena.ErrFull):
		return fmt.Errorf("%w: %w", engine.ErrGaveUpAtMemory, err)
	}
	return err
}

// A guardError is an evaluation error under the guards of a plan, which may only mean that a symmetry fails.
type guardError struct{ place source.Span }

func (*guardError) Error() string { return "a guard of the symmetry has failed" }
