package induct

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/rigid"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/solver"
)

// Run gives one result for each obligation. When the context ends it returns what is known.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	return result.Collect(m.Spec, func(r *result.Result) error { return run(ctx, m, options, r) })
}

func run(ctx context.Context, m *model.Model, options Options, r *result.Result) error {
	p := newProver(m, options)
	if err := p.validate(); err != nil {
		return err
	}
	if holds, err := check.Assumptions(ctx, m.Spec, r); !holds {
		return err
	}
	check.WarnOfNoInitialState(ctx, m, r)
	var err error
	p.report(result.Progress{Encoding: 1, Open: len(p.conjuncts)})
	if p.induction, err = encode.Induction(ctx, m, p.conjuncts, p.implied, encoded.InductionOptions{MaxSize: options.MaxSize}); err != nil {
		return err
	}
	p.solver = solver.New(ctx, p.induction.Graph, solver.Options{Backend: options.Search.Solver})
	defer p.solver.Close()
	r.Notes = append(r.Notes, p.notes()...)
	err = p.compareWithInterpreter(ctx)
	for done, obligation := range p.induction.Obligations {
		property := p.describe(obligation)
		if err == nil {
			p.report(result.Progress{Obligations: len(p.induction.Obligations), Open: len(p.induction.Obligations) - done})
			err = p.discharge(ctx, obligation, &property)
		}
		r.Properties = append(r.Properties, property)
	}
	r.Diagnostics = append(r.Diagnostics, p.unsupported...)
	if err == nil && !slices.Contains(options.Search.Without, Advice) {
		p.advise(ctx, r)
	}
	return err
}

func newProver(m *model.Model, options Options) *prover {
	p := &prover{Options: options, model: m, implied: options.Implies}
	if len(m.Spec.Open) > 0 {
		p.conjuncts = []model.Named{rigid.Condition(m.Spec)}
	}
	p.conjuncts = append(p.conjuncts, split(options.Candidate)...)
	return p
}

func (p *prover) report(progress result.Progress) {
	if progress.Depth = -1; p.Search.Progress != nil {
		p.Search.Progress(progress)
	}
}

func (p *prover) validate() error {
	if p.model.Init == nil {
		return &source.Diagnostic{
			Class: source.BadConfig, Message: "the config names no behaviour", Hint: "Add a SPECIFICATION, or INIT and NEXT.",
		}
	}
	if len(p.Candidate) == 0 {
		return &source.Diagnostic{Class: source.BadConfig, Message: "there is no candidate", Hint: "Name one with --inv."}
	}
	for _, predicate := range slices.Concat(p.Candidate, p.Implies) {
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
		notes = append(notes, fmt.Sprintf("This is no proof: at %s, %s. Bound their size in the candidate, or try more with --max-size.", bound.Span, bound.Message))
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
