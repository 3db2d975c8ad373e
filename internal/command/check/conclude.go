package check

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// conclude fills in the result of a finished run, which ended in err.
func (p *portfolio) conclude(r *result.Result, err error) {
	r.Properties, r.Stats = append(r.Properties, p.results()...), p.findings.stats
	accounts, _ := p.read()
	switch {
	case errors.Is(err, engine.ErrMemory):
		r.Stopped = engine.ErrMemory.Error()
	case err != nil:
		r.Fail(err)
	case slices.ContainsFunc(accounts, func(a account) bool { return a.open() && a.trace == nil }):
		p.explainObstacles(r)
	}
	if p.findings.unboundedProof {
		r.Notes = append(r.Notes, "The proof treats integers as unbounded, so it does not rule out an overflow of TLC's 32 bits.")
	}
}

func (p *portfolio) explainObstacles(r *result.Result) {
	for _, obstacle := range p.findings.obstacles {
		var diagnostic *source.Diagnostic
		switch {
		case errors.Is(obstacle, engine.ErrMemory):
			r.Stopped = engine.ErrMemory.Error()
		case !errors.As(obstacle, &diagnostic):
			r.Notes = append(r.Notes, "An engine "+obstacle.Error()+".")
		case !slices.ContainsFunc(r.Diagnostics, func(d *source.Diagnostic) bool { return onOneLine(d.Span, diagnostic.Span) }):
			r.Fail(obstacle)
		}
	}
	if p.options.Engine != "" && len(r.Diagnostics) == 0 {
		r.Notes = append(r.Notes, "The engine "+p.options.Engine+" has no more to add; without --engine, the others can.")
	}
}

// onOneLine recognises the interpreter and the encoder giving up on the same thing.
func onOneLine(a, b source.Span) bool { return a.File == b.File && a.Line() == b.Line() }

func (p *portfolio) results() []result.Property {
	accounts, _ := p.read()
	decisive := p.decisive(accounts)
	var results []result.Property
	for i, a := range accounts {
		property := p.model.Properties[i]
		wanted := p.options.depthOf(property.Kind)
		if p.options.FailFast && decisive >= 0 && i != decisive {
			// Whether another one was settled first is chance, and must not show.
			a, wanted = account{clear: min(a.clear, accounts[decisive].steps()-1)}, engine.Unlimited
		}
		results = append(results, resultOf(property, a, wanted))
	}
	if p.options.EachEnding && p.options.LastAction == "" {
		return condenseEndings(results)
	}
	return results
}

func resultOf(property model.Property, a account, wanted int) result.Property {
	r := result.Property{
		Name: property.Name, Kind: property.Kind, Span: property.Span, LastAction: property.LastAction,
		Status: result.Unknown, Depth: a.clear, Engine: a.by, Elapsed: a.at,
	}
	switch {
	case a.trace != nil:
		r.Status, r.Trace = result.Violated, a.trace
		r.Trace.Shortest = a.clear == a.steps()-1
	case a.clear == engine.Unlimited:
		r.Status, r.Depth = result.Proved, 0
	case a.clear >= wanted:
		r.Status, r.Depth = result.Bounded, wanted
	}
	return r
}

// condenseEndings takes each property followed by its endings. Of a violated one it keeps the endings
// that are violated or open; of any other, only itself.
func condenseEndings(results []result.Property) []result.Property {
	var kept []result.Property
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].LastAction != "" {
			n++
		}
		kept, results = append(kept, endingsOf(results[0], results[1:n])...), results[n:]
	}
	return kept
}

func endingsOf(whole result.Property, endings []result.Property) []result.Property {
	var violated, open []result.Property
	for _, ending := range endings {
		switch ending.Status {
		case result.Violated:
			violated = append(violated, ending)
		case result.Unknown:
			open = append(open, ending)
		default:
		}
	}
	if whole.Status != result.Violated && len(violated) == 0 {
		return []result.Property{whole}
	}
	if whole.Status == result.Violated && (len(violated) == 0 || len(whole.Trace.Actions) == 0) {
		violated = append(violated, whole)
	}
	slices.SortStableFunc(violated, func(a, b result.Property) int { return len(a.Trace.Actions) - len(b.Trace.Actions) })
	return append(violated, open...)
}
