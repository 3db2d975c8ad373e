package reduce

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The random walks of probe.
const (
	probePolls  = 200
	probeWalks  = 20
	probeLength = 30
)

// probe tries the guards of CHOOSE and FoldSet on a few random walks, so that most of those that a
// search would find to fail are known before it starts.
func (p Plan) probe(ctx context.Context) Plan {
	picks := func(span source.Span) bool {
		op := p.analysis.guards[span].op
		return op == model.Choose || op == model.Fold
	}
	for p.Guards != nil && slices.ContainsFunc(slices.Collect(maps.Keys(p.Guards.At)), picks) {
		judge := replay.NewJudge(&budget{ctx, probePolls}, p.analysis.model)
		judge.Guards = p.Guards
		random := rand.New(rand.NewPCG(1, 2))
		var err error
		for walk := 0; walk < probeWalks && err == nil; walk++ {
			err = walkOnce(judge, p.analysis.model, random)
		}
		fault, ok := errors.AsType[*source.Diagnostic](err)
		if !ok || replay.Fault(fault) == nil {
			break
		}
		p = p.After(fault.Span)
	}
	return p
}

func walkOnce(judge *replay.Judge, m *model.Model, random *rand.Rand) error {
	var now value.State
	for range probeLength {
		var next value.State
		var fault error
		seen := 0
		pick := func(step eval.Step) bool {
			if seen++; step.Error != nil {
				fault = step.Error
			} else if random.IntN(seen) == 0 {
				next = slices.Clone(step.State)
			}
			return fault == nil
		}
		err := judge.Branches(now, pick)
		if err = errors.Join(fault, err); err != nil || next == nil {
			return err
		}
		for _, property := range m.Properties {
			if property.Always != nil && err == nil {
				_, err = judge.Holds(property.Always, next, nil)
			}
		}
		admitted, failed := judge.Admits(now, next)
		if err = errors.Join(err, failed); err != nil || !admitted {
			return err
		}
		now = next
	}
	return nil
}
