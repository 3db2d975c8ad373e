package ordered

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
)

// batchSize does not depend on the workers, so neither does the result.
const batchSize = 256

// A check is a part of a property at a node, which is to or the one before it.
type check struct {
	property int
	formula  *model.Expr
	at, to   *node

	holds bool
	err   error
}

// A batch holds the checks that have no effects, and so can wait to be evaluated on all cores.
type batch struct {
	checks  []check
	workers []*eval.Interpreter
}

func (s *search) startWorkers(ctx context.Context) {
	s.pending.workers = []*eval.Interpreter{s.Interpreter}
	for len(s.pending.workers) < s.Workers {
		worker := eval.New(ctx, s.model.Spec)
		worker.Hoist = s.Hoist
		s.pending.workers = append(s.pending.workers, worker)
	}
}

// checkedTo is the depth within which no check is pending.
func (b *batch) checkedTo() int {
	if len(b.checks) == 0 {
		return engine.Unlimited
	}
	return b.checks[0].to.depth - 1
}

// flush evaluates the pending checks, and records their results in order. It must precede any other result.
func (s *search) flush() {
	checks := s.pending.checks
	s.pending.checks = nil
	var taken atomic.Int64
	var workers sync.WaitGroup
	for _, in := range s.pending.workers[:min(len(checks), len(s.pending.workers))] {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(checks); i = int(taken.Add(1)) - 1 {
				checks[i].evaluate(in)
			}
		})
	}
	workers.Wait()
	for _, c := range checks {
		if !s.stopped() {
			s.conclude(c)
		}
	}
}

func (c *check) evaluate(in *eval.Interpreter) {
	defer engine.Recover(&c.err)
	c.holds, c.err = in.Holds(c.formula, c.at.state, c.to.state)
}

func (s *search) check(c check) {
	switch {
	case c.formula == nil, s.stopped(), s.Findings[c.property].Trace != nil:
	case c.formula.Effects != 0:
		s.at(c.at)
		if c.evaluate(s.Interpreter); !c.holds {
			s.conclude(c)
		}
	case c.to.depth <= s.Depth:
		if s.pending.checks = append(s.pending.checks, c); len(s.pending.checks) == batchSize {
			s.flush()
		}
	}
}

func (s *search) conclude(c check) {
	if s.handleError(c.to, c.err); c.holds || c.err != nil || c.to.depth > s.Depth || s.Findings[c.property].Trace != nil {
		return
	}
	trace := c.to.trace()
	trace.Reasons = s.Reasons(c.formula, c.at.state, c.to.state)
	s.violate(c.property, trace)
}

// fail ends the search, unless an earlier check does.
func (s *search) fail(err error) {
	if err != nil {
		s.flush()
	}
	if !s.ended {
		s.err = cmp.Or(s.err, err)
	}
}
