package induct

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/solver"
)

// Making a counterexample smaller is worth this many queries, of this many conflicts each.
const (
	shrinkQueries   = 300
	shrinkConflicts = 2000
)

// counterexample turns the solver's last model, in which the condition of a case holds, into a small replayed trace.
func (p *prover) counterexample(ctx context.Context, o encoded.Obligation, condition func(encoded.Failure) term.Term, isError bool) (*behaviour.Trace, error) {
	s := shrinker{solver: p.solver, graph: p.induction.Graph, best: p.solver.Valuation()}
	holding := func() encoded.Failure {
		return o.Cases[slices.IndexFunc(o.Cases, func(f encoded.Failure) bool { return s.best.Holds(condition(f)) })]
	}
	if len(p.model.Spec.Open) > 0 {
		s.kept = []term.Term{term.False}
		for _, failure := range o.Cases {
			s.kept[0] = s.graph.Or(s.kept[0], condition(failure))
		}
		for open := range p.model.Spec.Open {
			s.minimise(func(magnitude int) term.Term {
				return p.induction.Smaller(open, magnitude, o.Action == "" && o.Implied < 0)
			})
		}
	}
	failure := holding()
	s.kept = append(s.kept, condition(failure))
	integers := s.shrink(ctx)
	subject := p.subject(o)
	claim := replay.Claim{
		Property: model.Property{Name: subject.Name, Kind: model.Invariant, Always: subject.Expr},
		States:   failure.States(s.best), Actions: []string{o.Action}, Induction: o.Action != "" || o.Implied >= 0,
	}
	for _, integer := range integers {
		n := s.best.Of(integer)
		if n < math.MinInt32 || n > math.MaxInt32 {
			return nil, &source.Diagnostic{
				Class: source.Unsupported, Span: subject.Expr.Span, Message: subject.Name + " fails only for integers beyond 32 bits, which cannot be replayed",
			}
		}
		claim.Witnesses = append(claim.Witnesses, value.Int(n))
	}
	m := *p.model
	m.Properties, m.ActionConstraints, m.Constraints = []model.Property{claim.Property}, nil, nil
	if isError {
		claim.Property = model.Property{Name: subject.Name, Kind: model.Error, LastAction: o.Action}
	}
	trace, err := replay.Confirm(ctx, &m, claim)
	if err == nil && claim.Induction {
		err = p.confirmPremise(ctx, o, claim)
	}
	if mismatch, ok := errors.AsType[*replay.Mismatch](err); ok {
		if p.induction.Graph.HasIntegers() {
			if failing := replay.ErrorBehind(ctx, &m, claim, mismatch); failing != nil {
				return failing, nil
			}
		}
		return nil, fmt.Errorf("the counterexample for %s: %w", p.describe(o).Name, mismatch)
	}
	return trace, err
}

// confirmPremise checks that the first state is one that the obligation speaks of.
func (p *prover) confirmPremise(ctx context.Context, o encoded.Obligation, claim replay.Claim) error {
	judge, premises := replay.NewJudge(ctx, p.model), p.conjuncts
	judge.Witnesses = claim.Witnesses
	if o.Action != "" {
		premises = slices.Concat(premises, p.model.Constraints)
	}
	for _, premise := range premises {
		if holds, err := judge.Holds(premise.Expr, claim.States[0], nil); err != nil {
			return err
		} else if !holds {
			return &replay.Mismatch{Reason: "the first state does not satisfy " + premise.Name}
		}
	}
	return nil
}

// A shrinker moves a model towards false bits and small integers, which stand for empty sets, short
// sequences and first values.
type shrinker struct {
	solver  *solver.Solver
	graph   *term.Graph
	kept    []term.Term // all true in best
	best    term.Valuation
	queries int
}

// minimise keeps the least magnitude that is possible, by bisection.
func (s *shrinker) minimise(within func(magnitude int) term.Term) {
	for least, most := 0, math.MaxInt32; least < most; {
		if middle := least + (most-least)/2; s.prefer(within(middle)) {
			most = middle
		} else {
			least = middle + 1
		}
	}
}

// shrink returns the integer variables that the model must have values for.
func (s *shrinker) shrink(ctx context.Context) []term.Term {
	var integers, bits []term.Term
	for i := range s.graph.Len() {
		switch v := term.At(i); s.graph.Node(v).Op {
		case term.OpIntVar:
			integers = append(integers, v)
		case term.OpVar:
			bits = append(bits, v)
		default:
		}
	}
	for _, v := range integers {
		for _, size := range []int64{0, 1, 3, 10, 100, 10_000, math.MaxInt32 / 2} {
			if s.prefer(s.graph.Arithmetic(term.OpLessEqual, s.graph.Number(-size), v), s.graph.Arithmetic(term.OpLessEqual, v, s.graph.Number(size))) {
				break
			}
		}
	}
	for i := 0; i < len(bits) && ctx.Err() == nil; i++ {
		s.prefer(bits[i].Not())
	}
	return integers
}

// prefer keeps the preferred true from now on, if that is easily done.
func (s *shrinker) prefer(preferred ...term.Term) bool {
	wanted := slices.Concat(s.kept, preferred)
	if slices.ContainsFunc(preferred, func(t term.Term) bool { return !s.best.Holds(t) }) {
		if s.queries++; s.queries > shrinkQueries {
			return false
		}
		// Without an answer, the counterexample just stays larger.
		if possible, _ := s.solver.Solve(solver.Query{Assumptions: wanted, Conflicts: shrinkConflicts}); !possible {
			return false
		}
		s.best = s.solver.Valuation()
	}
	s.kept = wanted
	return true
}
