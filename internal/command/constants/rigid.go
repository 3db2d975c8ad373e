package constants

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/rigid"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// smallerProofTime is the least time that goes into proving that no smaller value fails at a greater depth.
const smallerProofTime = 10 * time.Second

// atOnce answers for all values of the open constants in one search. Its traces lack their variables.
func (s *coverage) atOnce(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding) *result.Result {
	at := spec.Open[0].Membership.Span
	m, err := rigid.Decompose(ctx, spec)
	switch {
	case ctx.Err() != nil:
		return result.Failed(spec, ctx.Err())
	case err != nil:
		return result.Failed(spec, unsupported(at, "the temporal formulas cannot be taken apart for all values at once: "+err.Error()))
	case m.Init == nil:
		return result.Failed(spec, unsupported(at, "a model without a behaviour cannot be checked for all values at once"))
	case check.WithoutPostconditions(m).Effects()&model.ReadsOrder != 0: // one search would share the counts among all values
		return result.Failed(spec, unsupported(at, "a model that reads TLC's counts or registers cannot be checked for all values at once"))
	}
	r := s.Answer(ctx, m)
	withdrawPostconditions(m.Spec, r)
	m = check.WithoutPostconditions(m)
	if r.Verdict() == result.VerdictOK {
		s.requireStart(ctx, m, r)
	}
	own := len(spec.Variables) - len(spec.Open)
	for i, p := range r.Properties {
		if p.Trace == nil || len(p.Trace.States) == 0 {
			continue
		}
		if p.Kind != model.Induction {
			p = s.smallest(ctx, m, p, r)
		}
		p.Constants = slices.Clone(fixed)
		for _, open := range spec.Open {
			p.Constants = append(p.Constants, behaviour.Binding{Name: open.Variable.Name, Value: p.Trace.States[0][open.Variable.Index]})
		}
		p.Trace = cut(p.Trace, own)
		r.Properties[i] = p
	}
	for i, warning := range r.Warnings {
		r.Warnings[i].Trace = cut(warning.Trace, own)
	}
	shown := *spec
	shown.Variables, r.Spec = spec.Variables[:own], &shown
	return r
}

// withdrawPostconditions makes unknown the results that one search cannot give for each value: a _POSSIBLE,
// which a single value would satisfy for all, and a POSTCONDITION that reads an open constant or the search.
func withdrawPostconditions(spec *model.Spec, r *result.Result) {
	perValue := slices.Concat(spec.Possible, slices.DeleteFunc(slices.Clone(spec.Postconditions), func(formula model.Named) bool {
		return formula.Expr.Level == model.ConstantLevel && formula.Expr.Effects&model.Ordered == 0
	}))
	for i, p := range r.Properties {
		if p.Kind != model.Postcondition || p.Status == result.Unknown {
			continue
		}
		if slices.ContainsFunc(perValue, func(formula model.Named) bool { return formula.Name == p.Name }) {
			r.Properties[i] = result.Property{Name: p.Name, Kind: p.Kind, Span: p.Span, Status: result.Unknown, Depth: -1}
			r.Fail(unsupported(p.Span, p.Name+" must hold for each value, so it cannot be checked for all values at once"))
		}
	}
}

// dropListingDiagnostic leaves out that the interpreter cannot list a constant's values, unless the result says nothing else.
func (i instance) dropListingDiagnostic(spec *model.Spec) {
	others := slices.DeleteFunc(slices.Clone(i.Diagnostics), func(d *source.Diagnostic) bool {
		return isUnsupported(d) && slices.ContainsFunc(spec.Open, func(open model.OpenConstant) bool { return d.Span == open.Membership.Span })
	})
	if len(others) > 0 || i.Verdict() == result.VerdictError {
		i.Diagnostics = others
	}
}

// cut keeps the first variables of each state.
func cut(whole *behaviour.Trace, variables int) *behaviour.Trace {
	if whole == nil {
		return nil
	}
	trace := *whole
	trace.States = slices.Clone(trace.States)
	for i, state := range trace.States {
		trace.States[i] = state[:variables]
	}
	return &trace
}

// requireStart rejects a vacuous pass, where no value meets the ASSUMEs and has an initial state.
func (s *coverage) requireStart(ctx context.Context, m *model.Model, r *result.Result) {
	condition, started := rigid.Condition(m.Spec), *m
	span := condition.Expr.Span
	started.Properties = []model.Property{{Name: "start", Kind: model.Invariant, Span: span, Always: model.Constant(value.Bool(false), span)}}
	switch found := check.Run(ctx, &started, s.probe(0, "start")); found.Verdict() {
	case result.VerdictViolated:
	case result.VerdictOK:
		r.Properties = []result.Property{{
			Name: "that some " + condition.Name + " meets the ASSUMEs and has an initial state", Kind: model.Assumption, Span: span, Status: result.Violated,
		}}
	default:
		r.Stopped, r.Diagnostics = found.Stopped, found.Diagnostics
	}
}

// probe is the options of a bounded search for these properties, or for all if none is named.
func (s *coverage) probe(depth int, properties ...string) check.Options {
	options := s.Search.Resources()
	options.Depth, options.Properties = depth, properties
	return options
}

// smallest finds the violation whose integer constants are nearest to zero, the first of them foremost.
// It notes where that is not certain.
func (s *coverage) smallest(ctx context.Context, whole *model.Model, p result.Property, r *result.Result) result.Property {
	options := s.probe(s.Search.Depth, p.Name)
	if p.Kind == model.Error {
		options.Properties = s.Search.Properties // the error can be in any of them
	}
	options.LastAction, options.Shortest = p.LastAction, s.Search.Shortest
	if s.Search.Prove && p.Kind != model.Liveness {
		options.Depth = len(p.Trace.Actions) // longer traces are left to proveSmaller
	} else if s.Search.Prove {
		options.Depth = max(options.Depth, len(p.Trace.Actions))
	}
	m := *whole
	for _, open := range m.Spec.Open {
		if _, isInteger := p.Trace.States[0][open.Variable.Index].(value.Int); !isInteger {
			continue
		}
		b := bisection{model: m, open: open, options: options, best: p, certain: true}
		b.run(ctx)
		if s.Search.Prove && p.Kind != model.Liveness {
			b.proveSmaller(ctx, smallerProofTime+r.Elapsed)
		}
		if p, m.Init = b.best, b.within(b.size()); !b.certain {
			r.Notes = append(r.Notes, fmt.Sprintf("%s may also fail for a smaller %s, with a longer trace than was searched for.", p.Name, open.Variable.Name))
		}
	}
	return p
}

// A bisection narrows the magnitude of one constant in a violation.
type bisection struct {
	model   model.Model
	open    model.OpenConstant
	options check.Options
	best    result.Property
	certain bool
}

func (b *bisection) size() int64 {
	n, _ := b.best.Trace.States[0][b.open.Variable.Index].(value.Int)
	return int64(max(n, -n))
}

// within is Init with the constant's magnitude bounded.
func (b *bisection) within(size int64) *model.Expr {
	return model.Build(model.And, b.model.Init.Span, b.model.Init, between(b.open, -size, size))
}

// fails looks for a violation of at most that magnitude.
func (b *bisection) fails(ctx context.Context, size int64, options check.Options) bool {
	m := b.model
	m.Init = b.within(size)
	switch found := check.Run(ctx, &m, options).Find(b.best.Name, b.best.Kind); {
	case found == nil || found.Status == result.Unknown:
		b.certain = false
	case found.Trace != nil && len(found.Trace.States) > 0:
		b.best = *found
		return true
	}
	return false
}

// run tries the next smaller value first, since a solver often lands on the boundary.
func (b *bisection) run(ctx context.Context) {
	for least, size := int64(0), b.size()-1; least < b.size() && ctx.Err() == nil; size = (least + b.size() - 1) / 2 {
		if !b.fails(ctx, size, b.options) {
			least = size + 1
		}
	}
}

// proveSmaller lifts the depth for the values that are still smaller.
func (b *bisection) proveSmaller(parent context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()
	options := b.options
	options.Prove = true
	for b.size() > 0 && b.fails(ctx, b.size()-1, options) {
		b.options.Depth = len(b.best.Trace.Actions)
		b.run(ctx)
	}
}
