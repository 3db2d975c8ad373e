// Package explore searches the states of a model breadth first, with the interpreter.
//
// It goes through each level in rounds of three phases. The workers expand some states against a
// store that nobody changes; one goroutine adds what they found, in a fixed order; and the workers
// examine the new states. So there are no locks, and the result does not depend on the workers.
// States are kept whole, not as fingerprints.
package explore

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/engine"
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
	// SafeTo says that there is no violation within depth steps: engine.Unlimited after a proof.
	MarkSafe(property, depth int)
	// Reach hands over a violation. For a safety property it is a shortest one.
	Reach(property int, claim replay.Claim)
}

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
// engine.ErrGaveUp if memory runs out, or if the interpreter cannot list the states.
func Search(ctx context.Context, m *model.Model, options Options, ledger Ledger) error {
	if m.Init == nil {
		return nil
	}
	if options.Pause == nil {
		options.Pause = func() {}
	}
	if options.Cores == nil {
		options.Cores = func() int { return options.Workers }
	}
	s := &search{Options: options, model: m, ledger: ledger, store: store{width: len(m.Spec.Variables) + 1}}
	s.views.firsts = map[uint64][]viewed{}
	err := s.run(ctx)
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Class == source.Unsupported {
		return fmt.Errorf("%w: %w", engine.ErrGaveUp, err)
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // An engine just returns when its context ends.
	}
	return err
}

var errMemory = fmt.Errorf("%w: %w", engine.ErrGaveUp, engine.ErrMemory)

type search struct {
	Options
	model   *model.Model
	ledger  Ledger
	workers []*worker
	batches []batch
	store   store
	views   views
	// depth is that of the states that are being expanded; -1 for Init.
	depth int

	// open says which properties the present round may still find violated.
	open, reached []bool
	// plain lists the safety properties without a LastAction.
	plain   []int
	endings []*ending
	// graph is nil unless there is a liveness property.
	graph *graph
	// probing says that only deadlock is still of interest, so that successors are not kept.
	probing bool
}

func (s *search) run(ctx context.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	if err := s.start(); err != nil {
		return err
	}
	for first := 0; ; {
		last := s.store.size()
		s.depth++
		s.clear(s.depth, s.depth-1)
		if s.Visit != nil && !s.Visit(s.depth, s.inside(first, last)) {
			s.Visit = nil
		}
		if first == last {
			s.clear(engine.Unlimited, engine.Unlimited)
			return s.findLassos(ctx, first, true)
		}
		if err := s.findLassos(ctx, first, false); err != nil {
			return err
		}
		if finished, err := s.expandLevel(first, last); !finished {
			return err
		}
		if s.probing {
			s.clear(s.depth, s.depth)
			return nil
		}
		first = last
	}
}

func (s *search) prepare(ctx context.Context) (err error) {
	for range max(s.Workers, 1) {
		s.workers = append(s.workers, &worker{search: s, Judge: replay.NewJudge(ctx, s.model)})
	}
	s.batches = make([]batch, batchesPerWorker*len(s.workers))
	s.open, s.reached = make([]bool, len(s.model.Properties)), make([]bool, len(s.model.Properties))
	for i, p := range s.model.Properties {
		if p.Kind == model.Liveness {
			s.graph = newGraph(s.workers[0].Atoms, len(s.model.Properties))
		} else if p.LastAction == "" {
			s.plain = append(s.plain, i)
		}
	}
	s.depth = -1
	s.endings, err = groupEndings(s.model.Properties)
	return err
}

// refresh finds out which properties need the states at the present depth expanded.
func (s *search) refresh() (wanted, successorsWanted bool) {
	wanted, successorsWanted = s.Visit != nil, s.Visit != nil
	for i, p := range s.model.Properties {
		horizon := s.ledger.Horizon(i)
		// A deadlock and the edge that closes a loop are seen on expansion, but count as no step.
		free := p.Kind == model.Liveness || p.Kind == model.Deadlock && p.LastAction == ""
		s.open[i] = !s.reached[i] && (horizon > s.depth || free && horizon == s.depth && horizon >= 0)
		wanted = wanted || s.open[i]
		successorsWanted = successorsWanted || s.open[i] && (horizon > s.depth || p.Kind == model.Liveness)
	}
	return wanted, successorsWanted
}

// clear posts a pass for the properties that are still open. Deadlock is known one level later.
func (s *search) clear(depth, deadlockDepth int) {
	for i, p := range s.model.Properties {
		switch {
		case !s.open[i], s.reached[i], p.Kind == model.Liveness:
		case p.Kind == model.Deadlock && p.LastAction == "":
			s.ledger.MarkSafe(i, deadlockDepth)
		default:
			s.ledger.MarkSafe(i, depth)
		}
	}
}

func (s *search) inside(first, last int) iter.Seq[value.State] {
	return func(yield func(value.State) bool) {
		for id := first; id < last; id++ {
			if s.store.key(id).marks()&outside == 0 && !yield(s.store.load(nil, id)) {
				return
			}
		}
	}
}

// isOpen reports whether a plain property of this kind is open.
func (s *search) isOpen(kind model.Kind) bool {
	return slices.ContainsFunc(s.plain, func(i int) bool { return s.open[i] && s.model.Properties[i].Kind == kind })
}

func (s *search) checkMemory(extra int64) error {
	// The garbage collector needs as much again.
	used := 2 * (s.store.bytes() + s.graph.bytes() + extra)
	if s.MaxMemory > 0 && used > s.MaxMemory || s.store.size() >= 1<<30 {
		return errMemory
	}
	return nil
}
