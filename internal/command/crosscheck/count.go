package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const countSubject = "states, interpreter against circuit"

// A listing is the levels that the interpreter found.
type listing struct {
	levels   [][]value.State
	complete bool
}

// countAll counts as TLC does if the config is trusted. The two sides would pick different representatives,
// so they are then compared on the first states only, with none merged.
func (c *comparer) countAll(ctx context.Context) error {
	if !c.Search.TrustConfig || !c.model.Spec.Reduced || c.model.Init == nil {
		return c.count(ctx)
	}
	maxStates := c.maxStates
	c.maxStates = statesBesideTrace
	if err := c.count(ctx); err != nil {
		return err
	}
	var within []int64
	complete := false
	options := c.exploreOptions(func(depth int, states iter.Seq[value.State]) bool {
		total := last(within)
		for range states {
			total++
		}
		if complete = total == last(within); !complete {
			within = append(within, total)
		}
		return !complete && depth < c.depth && (maxStates == 0 || total < maxStates)
	})
	bare := *c.model
	bare.Properties = nil
	options.Plan = reduce.Analyse(ctx, &bare, reduce.Options{TrustConfig: true, OnlyConfig: true})
	err := explore.Search(ctx, &bare, options, poster{c.ledger})
	c.result.States = nil
	c.keepCount(within, complete)
	c.note("The states are counted as TLC counts them, merged by the config's SYMMETRY and VIEW.")
	if errors.Is(err, engine.ErrGaveUp) {
		c.note("The interpreter %v.", err)
		return nil
	}
	return cmp.Or(err, ctx.Err())
}

// count fills in the result's States from the side that got further.
func (c *comparer) count(ctx context.Context) error {
	c.ledger = engine.NewLedger[unreplayed](slices.Repeat([]int{c.depth}, len(c.model.Properties)), false)
	if c.model.Init == nil {
		c.result.States = &result.States{Complete: true}
		return nil
	}
	interpreted, err := c.interpret(ctx)
	if errors.Is(err, engine.ErrGaveUp) {
		c.gaveUp = err
		c.note("The interpreter %v.", err)
	} else if err != nil {
		return err
	}
	c.keepCount(interpreted.within(), interpreted.complete)
	if err := ctx.Err(); err != nil {
		return err
	}
	err = c.sweep(ctx, interpreted)
	if errors.Is(err, engine.ErrMemory) {
		c.result.Stopped = engine.ErrMemory.Error()
		return nil
	}
	if _, placed := errors.AsType[*source.Diagnostic](err); !placed && errors.Is(err, engine.ErrGaveUp) {
		return &source.Diagnostic{Class: source.Unsupported, Message: "the states cannot be counted: the sweep " + err.Error()}
	}
	return err
}

func (c *comparer) interpret(ctx context.Context) (*listing, error) {
	found, total := &listing{}, int64(0)
	visit := func(depth int, states iter.Seq[value.State]) bool {
		level := slices.Collect(states)
		if found.complete = len(level) == 0; !found.complete {
			found.levels = append(found.levels, level)
		}
		if total += int64(len(level)); total >= c.Budget || c.maxStates > 0 && total >= c.maxStates {
			for property := range c.model.Properties {
				c.ledger.Limit(property, depth-1)
			}
			return false
		}
		return depth < c.depth && !found.complete
	}
	return found, explore.Search(ctx, c.model, c.exploreOptions(visit), poster{c.ledger})
}

func (c *comparer) exploreOptions(visit func(int, iter.Seq[value.State]) bool) explore.Options {
	return explore.Options{Workers: c.Search.Workers, MaxMemory: c.Search.MaxMemory, Spill: c.Search.Spill, Without: c.Search.Without, Visit: visit}
}

func (found *listing) within() []int64 {
	var totals []int64
	for _, level := range found.levels {
		totals = append(totals, last(totals)+int64(len(level)))
	}
	return totals
}

func last(totals []int64) int64 {
	if len(totals) == 0 {
		return 0
	}
	return totals[len(totals)-1]
}

// keepCount keeps the count that goes deepest.
func (c *comparer) keepCount(within []int64, complete bool) {
	if c.result.States == nil || len(within) >= len(c.within) {
		complete = complete || c.result.States != nil && c.result.States.Complete
		c.within, c.result.States = within, &result.States{Distinct: last(within), Diameter: len(within), Complete: complete}
	}
}

// sweep compares each level of the circuit with the interpreter's, and goes on alone after those.
func (c *comparer) sweep(ctx context.Context, interpreted *listing) error {
	var within []int64
	var difference error
	wanted := true
	err := portfolio.Levels(ctx, c.model, portfolio.Options{Workers: c.Search.Workers, MaxMemory: c.Search.MaxMemory, Without: c.Search.Without}, func(level portfolio.Level) bool {
		within = append(within, last(within)+level.Count)
		difference = c.compareLevel(interpreted, level.Depth, level.States)
		wanted = level.Depth < c.depth && (c.maxStates == 0 || last(within) < c.maxStates)
		return wanted && difference == nil
	})
	complete := err == nil && wanted
	if complete && difference == nil {
		difference = c.compareLevel(interpreted, len(within), slices.Values([]value.State(nil)))
	}
	if difference != nil {
		return difference
	}
	c.keepCount(within, complete)
	switch both := min(len(within), len(interpreted.levels)); {
	case complete && interpreted.complete:
		c.add(countSubject, false, "the same %d states, level by level", last(within))
	case both == len(within) && both > 0:
		c.add(countSubject, false, "the same %d states within %s", within[both-1], steps(both-1))
	case both > 0:
		c.add(countSubject, false, "the same %d states within %s, where the interpreter stopped (its budget is %d states)",
			within[both-1], steps(both-1), c.Budget)
	}
	return err
}

func (c *comparer) compareLevel(interpreted *listing, depth int, circuit iter.Seq[value.State]) error {
	var level []value.State
	if depth < len(interpreted.levels) {
		level = interpreted.levels[depth]
	} else if !interpreted.complete {
		return nil
	}
	unmatched := map[uint64][]value.State{}
	for _, state := range level {
		unmatched[state.Hash()] = append(unmatched[state.Hash()], state)
	}
	for state := range circuit {
		hash := state.Hash()
		i := slices.IndexFunc(unmatched[hash], state.Equal)
		if i < 0 {
			return c.contradiction(countSubject, "after %s only the circuit has the state %s", steps(depth), c.show(state))
		}
		unmatched[hash] = slices.Delete(unmatched[hash], i, i+1)
	}
	for _, state := range level {
		if slices.ContainsFunc(unmatched[state.Hash()], state.Equal) {
			return c.contradiction(countSubject, "after %s only the interpreter has the state %s", steps(depth), c.show(state))
		}
	}
	return nil
}

func (c *comparer) show(state value.State) string {
	conjuncts := make([]string, len(state))
	for i, v := range state {
		conjuncts[i] = c.model.Spec.Variables[i].Name + " = " + v.String()
	}
	return strings.Join(conjuncts, ` /\ `)
}
