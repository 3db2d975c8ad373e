package check

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/ordered"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

const interpreterEngine = "explore"

// searchInOrder takes the place of the portfolio for a model that can observe the search. It reports
// whether the search came to the end at which TLC evaluates a postcondition.
func searchInOrder(ctx context.Context, m *model.Model, host eval.Host, options Options, r *result.Result) (finished bool, err error) {
	if options.Engine != "" && options.Engine != interpreterEngine || options.LastAction != "" || options.EachEnding || options.EmitInvariant != "" {
		return false, &source.Diagnostic{Class: source.Unsupported, Message: "this model reads the search with TLCGet or TLCSet, so only the interpreter can check it",
			Hint: "Leave out --engine, --last-action, --each-ending and --emit-invariant."}
	}
	host.Hoist = !slices.Contains(options.Without, eval.GuardHoisting)
	// The counts that a spec reads are those of the merged states.
	search := ordered.Options{
		Host: host, Depth: options.search().SafetyDepth, FailFast: options.FailFast,
		Workers: cmp.Or(options.Workers, runtime.GOMAXPROCS(0)),
		Merge:   options.TrustConfig || m.Effects()&model.ReadsOrder != 0,
	}
	if options.Progress != nil {
		search.Deepen = func(depth int) {
			options.Progress(result.Progress{
				Depth: depth, Open: len(m.Properties), Engine: interpreterEngine,
				States: int64(host.Progress.Distinct), Frontier: int64(host.Progress.Queue),
			})
		}
	}
	outcome, err := ordered.Search(ctx, m, search)
	for i, p := range m.Properties {
		r.Properties = append(r.Properties, orderedResult(m.Spec, p, outcome.Findings[i], search.Depth, outcome.Merged))
	}
	r.Notes = append(r.Notes, "The model reads the search with TLCGet or TLCSet, so the interpreter alone ran, in the order of TLC with one worker.")
	if host.Progress.Exit {
		r.Stopped = `the spec's TLCSet("exit", TRUE)`
	}
	return outcome.Complete || host.Progress.Exit, err
}

func orderedResult(spec *model.Spec, p model.Property, finding ordered.Finding, required int, merged bool) result.Property {
	found := result.Property{Name: p.Name, Kind: p.Kind, Span: p.Span, Status: result.Unknown, Depth: finding.SafeTo, Engine: interpreterEngine}
	switch {
	case finding.Trace != nil:
		found.Status, found.Trace = result.Violated, finding.Trace
		found.Trace.Shortest = found.Trace.Shortest && !merged
		return found
	case finding.SafeTo == engine.Unlimited:
		found.Status, found.Depth = result.Proved, 0
	case finding.SafeTo >= required:
		found.Status, found.Depth = result.Bounded, required
	}
	if merged && spec.Symmetry != nil {
		found.Assumes = append(found.Assumes, result.AssumesSymmetry)
	}
	if merged && spec.View != nil {
		found.Assumes = append(found.Assumes, result.AssumesView)
	}
	return found
}

// Postconditions adds the results of the config's POSTCONDITIONs. One that reads the search has none
// unless the search has finished.
func Postconditions(ctx context.Context, spec *model.Spec, host eval.Host, finished bool, r *result.Result) error {
	for _, formula := range spec.Postconditions {
		if formula.Expr.Effects&model.Ordered != 0 && !finished || ctx.Err() != nil {
			if r.Verdict() == result.VerdictOK {
				r.Notes = append(r.Notes, "The postcondition "+formula.Name+" is about the whole search, which goes beyond --depth. Use prove.")
			}
			r.Properties = append(r.Properties, unknownPostcondition(formula))
		} else if _, err := evaluate(ctx, spec, host, []model.Named{formula}, model.Postcondition, r); err != nil {
			return err
		}
	}
	return nil
}

func unknownPostcondition(formula model.Named) result.Property {
	return result.Property{Name: formula.Name, Kind: model.Postcondition, Span: formula.Expr.Span, Status: result.Unknown, Depth: -1}
}

// searchPossible adds a result for each _POSSIBLE. It asks for a violation of "no state or step of the
// model satisfies this".
func searchPossible(ctx context.Context, m *model.Model, options Options, r *result.Result) {
	failed := r.Verdict() != result.VerdictOK
	for _, formula := range m.Spec.Possible {
		if r.Properties = append(r.Properties, unknownPostcondition(formula)); failed {
			continue
		}
		entry := &r.Properties[len(r.Properties)-1]
		found := Run(ctx, neverSatisfies(m, formula), Options{
			Depth: options.Depth, Prove: options.Prove, FailFast: true, TrustConfig: options.TrustConfig, Engine: options.Engine,
			Solver: options.Solver, Workers: options.Workers, MaxMemory: options.MaxMemory, Spill: options.Spill, Without: options.Without,
		})
		for _, p := range found.Properties[min(len(m.Spec.Assumptions), len(found.Properties)):] {
			switch {
			case p.Kind == model.Error && p.Status == result.Violated:
				entry.Status, entry.Trace = result.Violated, p.Trace
			case p.Kind == model.Error:
			case p.Status == result.Violated:
				entry.Status, entry.Engine = result.Proved, p.Engine
			case p.Status == result.Proved:
				entry.Status, entry.Engine, entry.Assumes = result.Violated, p.Engine, p.Assumes
				r.Notes = append(r.Notes, "No reachable state or step satisfies "+formula.Name+", which the config lists under _POSSIBLE.")
			case p.Status == result.Bounded:
				r.Notes = append(r.Notes, "Nothing within --depth satisfies "+formula.Name+", which the config lists under _POSSIBLE. Use prove.")
			}
		}
		if r.Diagnostics = append(r.Diagnostics, found.Diagnostics...); found.Stopped != "" {
			r.Stopped = found.Stopped
		}
	}
}

func neverSatisfies(whole *model.Model, formula model.Named) *model.Model {
	m, spec, span := *whole, *whole.Spec, formula.Expr.Span
	// The formula stays among the invariants for its effects.
	spec.Possible, spec.Postconditions, spec.Invariants, spec.Warnings = nil, nil, []model.Named{formula}, nil
	step := formula.Expr.Level == model.ActionLevel
	var conjuncts []*model.Expr
	for _, constraint := range m.Constraints {
		if conjuncts = append(conjuncts, constraint.Expr); step {
			conjuncts[len(conjuncts)-1] = model.Build(model.Prime, span, constraint.Expr)
		}
	}
	for i := 0; step && i < len(m.ActionConstraints); i++ {
		conjuncts = append(conjuncts, m.ActionConstraints[i].Expr)
	}
	never := model.Build(model.Not, span, model.Build(model.And, span, append(conjuncts, formula.Expr)...))
	p := model.Property{Name: formula.Name, Kind: model.Invariant, Span: span, Always: never}
	if step {
		p.Kind, p.Always, p.Step = model.ActionProperty, nil, never
	}
	errors := slices.DeleteFunc(slices.Clone(m.Properties), func(p model.Property) bool { return p.Kind != model.Error })
	m.Spec, m.Properties = &spec, append([]model.Property{p}, errors...)
	return &m
}
