package induct

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/solver"
)

// A prover asks one solver about all the obligations of a candidate.
type prover struct {
	Options
	model              *model.Model
	conjuncts, implied []model.Named
	induction          *encoded.Induction
	solver             *solver.Solver
	// unsupported says why obligations stay unknown.
	unsupported source.Diagnostics
}

// subject is the predicate that an obligation demands.
func (p *prover) subject(o encoded.Obligation) model.Named {
	if o.Implied >= 0 {
		return p.implied[o.Implied]
	}
	return p.conjuncts[o.Conjunct]
}

func (p *prover) describe(o encoded.Obligation) result.Property {
	subject := p.subject(o)
	property := result.Property{Kind: model.Induction, Span: subject.Expr.Span, Status: result.Unknown}
	if subject.Expr.IsName() {
		property.Span = subject.Expr.Def.Span
	}
	switch property.Obligation = (&result.Obligation{Conjunct: subject.Name, Action: o.Action}); {
	case o.Implied >= 0:
		property.Name, property.Obligation = "implies "+subject.Name, &result.Obligation{Implied: subject.Name}
	case o.Action == "":
		property.Name = subject.Name + " initially"
	default:
		property.Name = subject.Name + " under " + o.Action
	}
	return property
}

// discharge settles one obligation. It returns an error only if no other should be tried.
func (p *prover) discharge(ctx context.Context, o encoded.Obligation, property *result.Property) error {
	start := time.Now()
	status, trace, err := p.decide(ctx, o)
	property.Status, property.Trace, property.Engine, property.Elapsed = status, trace, p.solver.Backend(), time.Since(start)
	if status == result.Bounded && p.Search.RequireProof {
		property.Status = result.Unknown
	}
	if (status == result.Proved || status == result.Bounded) && p.induction.Graph.HasIntegers() {
		property.Assumes = []string{result.AssumesUnboundedIntegers}
	}
	if errors.Is(err, solver.ErrUnknown) {
		err = &source.Diagnostic{
			Class: source.Unsupported, Span: property.Span, Message: property.Name + ": " + err.Error(),
			Hint: "Z3 cannot decide all of non-linear arithmetic. Give the integers finite ranges.",
		}
	}
	fault, ok := errors.AsType[*source.Diagnostic](err)
	if !ok || fault.Class != source.Unsupported {
		return err
	}
	if !slices.ContainsFunc(p.unsupported, func(d *source.Diagnostic) bool { return *d == *fault }) {
		p.unsupported = append(p.unsupported, fault)
	}
	return nil
}

func (p *prover) decide(ctx context.Context, o encoded.Obligation) (result.Status, *behaviour.Trace, error) {
	broken := func(f encoded.Failure) term.Term { return f.Broken }
	failing := func(f encoded.Failure) term.Term { return f.Error }
	for i, condition := range []func(encoded.Failure) term.Term{broken, failing} {
		found, err := p.find(o, condition)
		if err != nil {
			return result.Unknown, nil, err
		}
		if found {
			trace, err := p.counterexample(ctx, o, condition, i > 0)
			if err != nil {
				return result.Unknown, nil, err
			}
			return result.Violated, trace, nil
		}
	}
	switch inexact, err := p.find(o, func(f encoded.Failure) term.Term { return f.Escape }); {
	case err != nil:
		return result.Unknown, nil, err
	case inexact:
		return result.Unknown, nil, p.escapeReason()
	case len(p.induction.Bounded) > 0 && (o.Action != "" || o.Implied >= 0):
		return result.Bounded, nil, nil
	}
	return result.Proved, nil, nil
}

// find reports whether the condition of some case can hold.
func (p *prover) find(o encoded.Obligation, condition func(encoded.Failure) term.Term) (bool, error) {
	for _, failure := range o.Cases {
		if condition(failure) == term.False {
			continue
		}
		if found, err := p.solver.Satisfiable(condition(failure)); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (p *prover) escapeReason() *source.Diagnostic {
	if len(p.induction.Refusals) > 0 {
		return p.induction.Refusals[0]
	}
	return &source.Diagnostic{
		Class: source.Unsupported, Span: p.conjuncts[0].Expr.Span,
		Message: "in some state that the candidate allows, a range cannot be evaluated or a recursion goes too deep",
		Hint:    "Give the variables smaller ranges.",
	}
}
