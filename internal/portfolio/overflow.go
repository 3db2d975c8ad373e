package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/value"
)

// searchForOverflow spends a counted effort on the errors that a proof over unbounded integers does not see.
func (p *portfolio) searchForOverflow(ctx context.Context) {
	index := p.model.ErrorProperty()
	if index < 0 {
		return
	}
	j := p.newJob(row{name: walk.Name, share: overflowShare}, zeroDepth)
	p.scheduler.admit(j)
	defer p.scheduler.dismiss(j)
	if p.walkToOverflow(ctx, j, index); p.ledger.Entry(index).Trace == nil {
		p.attempt(ctx, func(ctx context.Context) error { return p.listToOverflow(ctx, j, index) })
	}
}

// listToOverflow lists the first overflowStates states, with one worker so that they are always the same.
func (p *portfolio) listToOverflow(parent context.Context, j *job, index int) error {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	options := explore.Options{Workers: 1, MaxMemory: p.options.tableMemory(), Without: p.options.Without, Pause: func() { j.pause(ctx) }}
	options.Listed = func(listing engine.Listing) {
		if listing.States > overflowStates {
			stop()
		}
	}
	return explore.Search(ctx, p.model, options, errorSearch{index, func(claim replay.Claim) { p.reach(parent, index, claim, exploreName) }})
}

// An errorSearch asks a listing for the first evaluation error within overflowSteps, and for nothing else.
type errorSearch struct {
	property int
	reach    func(replay.Claim)
}

func (s errorSearch) Horizon(property int) int {
	if property != s.property {
		return -1
	}
	return overflowSteps - 1
}

func (errorSearch) MarkSafe(int, int) {}

func (s errorSearch) Reach(_ int, claim replay.Claim) { s.reach(claim) }

// walkToOverflow always steps to the state with the largest integers, and posts the error that it meets.
func (p *portfolio) walkToOverflow(ctx context.Context, j *job, index int) {
	judge, claim := replay.NewJudge(ctx, p.model), replay.Claim{Property: p.model.Properties[index]}
	var from value.State
	for budget := overflowSuccessors; len(claim.States) < overflowSteps && budget > 0 && ctx.Err() == nil; {
		j.pause(ctx)
		next, failed := largestSuccessor(judge, from, &budget)
		if next != nil && !failed {
			claim.States = append(claim.States, next)
			failed, _ = judge.Breaks(claim.Property, from, next)
		}
		if failed {
			p.reach(ctx, index, claim, exploreName)
		}
		if from = next; failed || next == nil {
			return
		}
	}
}

// largestSuccessor returns nil if there is none inside the constraints. From nil it takes an initial state.
func largestSuccessor(judge *replay.Judge, from value.State, budget *int) (largest value.State, failed bool) {
	var states []value.State
	collect := func(step eval.Step) bool {
		if failed = step.Error != nil; !failed && !step.State.Equal(from) {
			states = append(states, slices.Clone(step.State))
		}
		*budget--
		return !failed && *budget > 0
	}
	// What the interpreter cannot list only shortens the walk.
	_ = judge.Branches(from, collect)
	size := int64(-1)
	for _, state := range states {
		if admitted, _ := judge.Admits(from, state); admitted && magnitude(state...) > size {
			largest, size = state, magnitude(state...)
		}
	}
	return largest, failed
}

// magnitude is the sum of the absolute values of all integers inside.
func magnitude(values ...value.Value) (sum int64) {
	for _, v := range values {
		switch v := v.(type) {
		case value.Int:
			sum += int64(max(v, -v))
		case *value.Set:
			sum += magnitude(v.Elements()...)
		case *value.Func:
			sum += magnitude(v.Values()...)
		}
	}
	return sum
}
