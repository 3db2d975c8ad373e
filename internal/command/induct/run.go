package induct

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/solver"
)

// Run gives one result for each obligation. When the context ends it returns what is known.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	start := time.Now()
	r := &result.Result{Command: "induct", Spec: m.Spec}
	for _, warning := range m.Spec.Warnings {
		r.Warnings = append(r.Warnings, result.Warning{Warning: warning})
	}
	if err := run(ctx, m, options, r); err != nil {
		r.Fail(err)
	}
	r.Elapsed = time.Since(start)
	return r
}

func run(ctx context.Context, m *model.Model, options Options, r *result.Result) error {
	if err := validate(m, options); err != nil {
		return err
	}
	if holds, err := check.Assumptions(ctx, m.Spec, r); !holds {
		return err
	}
	p := &prover{model: m, conjuncts: split(options.Candidate), implied: options.Implies}
	var err error
	if p.induction, err = encode.Induction(ctx, m, p.conjuncts, p.implied); err != nil {
		return err
	}
	p.solver = solver.New(ctx, p.induction.Graph, solver.Options{Backend: options.Solver})
	defer p.solver.Close()
	r.Notes = append(r.Notes, p.notes()...)
	for _, obligation := range p.induction.Obligations {
		property := p.describe(obligation)
		if err == nil {
			err = p.discharge(ctx, obligation, &property)
		}
		r.Properties = append(r.Properties, property)
	}
	r.Diagnostics = append(r.Diagnostics, p.obstacles...)
	return err
}

func validate(m *model.Model, options Options) error {
	if m.Init == nil {
		return &source.Diagnostic{
			Class: source.BadConfig, Message: "the config names no behaviour", Hint: "Add a SPECIFICATION, or INIT and NEXT.",
		}
	}
	if len(options.Candidate) == 0 {
		return &source.Diagnostic{Class: source.BadConfig, Message: "there is no candidate", Hint: "Name one with --inv."}
	}
	for _, predicate := range slices.Concat(options.Candidate, options.Implies) {
		if predicate.Expr.Level > model.StateLevel {
			return &source.Diagnostic{
				Class: source.BadConfig, Span: predicate.Expr.Span, Message: predicate.Name + " is not a state predicate",
				Hint: "An invariant has no primes and no temporal operators.",
			}
		}
	}
	return nil
}

// notes say what the result assumes and leaves out.
func (p *prover) notes() []string {
	var notes []string
	if len(p.model.Constraints) > 0 {
		notes = append(notes, "The state before each step is assumed to meet the constraint "+names(p.model.Constraints)+".")
	}
	if len(p.model.ActionConstraints) > 0 {
		notes = append(notes, "The action constraint "+names(p.model.ActionConstraints)+" is not assumed: every step of Next counts.")
	}
	for _, bound := range p.induction.Bounded {
		notes = append(notes, fmt.Sprintf("This is no proof: at %s, %s.", bound.Span, bound.Message))
	}
	if p.induction.Graph.HasIntegers() {
		notes = append(notes, "Nat and Int are unbounded here, so an overflow of TLC's 32 bits is not ruled out.")
	}
	return notes
}

func names(list []model.Named) string {
	texts := make([]string, len(list))
	for i, named := range list {
		texts[i] = named.Name
	}
	return strings.Join(texts, ` /\ `)
}
