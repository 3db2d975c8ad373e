package portfolio

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
)

// conclude gives the result of a finished run, which ended in err.
func (p *portfolio) conclude(err error) *result.Result {
	found := p.found()
	r := &result.Result{Spec: p.model.Spec, Properties: p.results(), Notes: found.notes, Stats: p.stats(), Listed: found.listed}
	r.Warn(p.plan.Obstacles...)
	switch {
	case err != nil:
		r.Fail(err)
	case slices.ContainsFunc(r.Properties, func(property result.Property) bool { return property.Status == result.Unknown }) &&
		slices.ContainsFunc(p.ledger.Entries(), func(r record) bool { return r.Open() && r.Trace == nil }):
		p.explainObstacles(r, found.obstacles)
	}
	return r
}

func (p *portfolio) explainObstacles(r *result.Result, obstacles []error) {
	for _, obstacle := range obstacles {
		var diagnostic *source.Diagnostic
		switch {
		case errors.Is(obstacle, engine.ErrMemory):
			r.Fail(obstacle)
			if failed, onDisk := errors.AsType[*fs.PathError](obstacle); onDisk {
				r.Notes = append(r.Notes, "The states cannot be spilled to "+p.options.Spill+": "+failed.Err.Error()+".")
			}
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
	records := p.ledger.Entries()
	decisive, evaluable := p.decisive(records), p.evaluableTo(records)
	var results []result.Property
	for i, r := range records {
		required := p.options.required(p.model.Properties[i].Kind)
		if r.Trace == nil {
			r.SafeTo = min(r.SafeTo, evaluable)
		}
		if p.options.FailFast && decisive >= 0 && i != decisive {
			// Whether another one was settled first is chance, and must not show.
			r, required = record{SafeTo: min(r.SafeTo, records[decisive].Trace.Length()-1)}, engine.Unlimited
		}
		results = append(results, p.resultOf(i, r, required))
	}
	return results
}

// evaluableTo is the depth within which no evaluation error cuts a behaviour short. No pass goes beyond it.
func (p *portfolio) evaluableTo(records []record) int {
	index := p.model.ErrorProperty()
	switch {
	case index < 0:
		return engine.Unlimited
	case records[index].Trace != nil:
		return min(records[index].SafeTo, records[index].Trace.Length()-1)
	}
	return records[index].SafeTo
}

func (p *portfolio) resultOf(index int, r record, required int) result.Property {
	property := p.model.Properties[index]
	found := result.SafeTo(property, r.SafeTo, required, r.SafeBy)
	found.LastAction, found.Assumes = property.LastAction, p.found().assumes
	if !r.At.IsZero() {
		found.Elapsed = r.At.Sub(p.started)
	}
	if r.Trace != nil {
		found.Status, found.Depth, found.Engine = result.Violated, r.SafeTo, r.TraceBy
		found.Trace, found.Assumes = new(*r.Trace), nil
		found.Trace.Shortest = r.SafeTo == r.Trace.Length()-1
		if closesUnderView(r.Trace) {
			found.Assumes = []string{result.AssumesView}
		}
	}
	if found.Status != result.Proved && found.Depth <= overflowSteps && (!p.found().integers || found.Depth < 0) {
		found.Assumes = slices.DeleteFunc(slices.Clone(found.Assumes), func(a string) bool { return a == result.AssumesUnboundedIntegers })
	}
	return found
}

func (p *portfolio) stats() *result.Stats {
	stats := p.found().circuit
	p.scheduler.inspect(func(_, all []*job) {
		for _, j := range all {
			at := slices.IndexFunc(stats.Engines, func(e result.EngineStats) bool { return e.Name == j.name })
			if at < 0 {
				at, stats.Engines = len(stats.Engines), append(stats.Engines, result.EngineStats{Name: j.name})
			}
			e := &stats.Engines[at]
			e.CoreTime, e.Depth, e.States = e.CoreTime+j.used, max(e.Depth, j.depth()), max(e.States, j.listed().States)
		}
	})
	return &stats
}
