package check

import (
	"cmp"
	"context"
	"runtime"
	"slices"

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
	if finding.Trace != nil {
		finding.Trace.Shortest = finding.Trace.Shortest && !merged
		return result.Violation(p, finding.Trace, interpreterEngine)
	}
	found := result.SafeTo(p, finding.SafeTo, required, interpreterEngine)
	if merged && spec.Symmetry != nil {
		found.Assumes = append(found.Assumes, result.AssumesSymmetry)
	}
	if merged && spec.View != nil {
		found.Assumes = append(found.Assumes, result.AssumesView)
	}
	return found
}
