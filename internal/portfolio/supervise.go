package portfolio

import (
	"context"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// A supervisor passes the turns on, closes the questions that are no longer worth asking, and ends
// the run when none is left. Its times are those of the scheduler's clock.
type supervisor struct {
	*portfolio
	progress  progress
	startedAt time.Duration
	// traces are those last seen in the ledger, and tracedAt is when each came.
	traces    []*behaviour.Trace
	tracedAt  []time.Duration
	announced bool
}

func newSupervisor(p *portfolio) *supervisor {
	n := len(p.model.Properties)
	return &supervisor{portfolio: p, startedAt: p.scheduler.clock(), traces: make([]*behaviour.Trace, n), tracedAt: make([]time.Duration, n)}
}

func (s *supervisor) watch(ctx context.Context) {
	ticker := time.NewTicker(timeSlice)
	defer ticker.Stop()
	for {
		records, changed := s.ledger.Watch()
		if !slices.ContainsFunc(records, record.Open) {
			s.stop(errFinished)
			return
		}
		s.review(records)
		s.progress.report(s.portfolio, records)
		select {
		case <-changed:
		case <-ticker.C:
			s.scheduler.tick()
		case <-ctx.Done():
			return
		}
	}
}

func (s *supervisor) review(records []record) {
	for i, r := range records {
		if r.Trace != s.traces[i] {
			s.traces[i], s.tracedAt[i] = r.Trace, s.scheduler.clock()
		}
	}
	decisive, onlyErrors := s.decisive(records), s.onlyErrorsRemain()
	for i, r := range records {
		shortEnough := !s.options.Shortest && s.unchangedFor(i, s.shorteningTime(i, r))
		// With FailFast, what remains of interest is what could still change the exit code.
		outranked := s.options.FailFast && decisive >= 0 && i != decisive && s.rank(i) >= s.rank(decisive)
		if outranked || shortEnough || r.Trace == nil && onlyErrors {
			s.ledger.Limit(i, -1)
		}
	}
	if s.options.FailFast && decisive >= 0 && s.unchangedFor(decisive, traceShortening) {
		s.announce(records, decisive)
	}
}

// announce hands over a violation that has to wait for the properties that outrank it.
func (s *supervisor) announce(records []record, decisive int) {
	for i, r := range records {
		if r.Open() && s.rank(i) < s.rank(decisive) && !s.announced && s.options.Found != nil {
			s.announced = true
			s.options.Found(&result.Result{Spec: s.model.Spec, Properties: []result.Property{s.resultOf(decisive, records[decisive], 0)}})
		}
	}
}

// shorteningTime grows with the time that a trace took to find. An engine that finds long ones does not shorten them alone.
func (s *supervisor) shorteningTime(property int, r record) time.Duration {
	least := traceShortening
	if findsLongTraces(r.TraceBy) && s.options.Engine == "" {
		least = longTraceShortening
	}
	return least + (s.tracedAt[property]-s.startedAt)/8
}

// unchangedFor reports that a property has a trace that nothing has shortened for that long.
func (s *supervisor) unchangedFor(property int, span time.Duration) bool {
	return s.traces[property] != nil && s.scheduler.clock() > s.tracedAt[property]+span
}

// onlyErrorsRemain reports that all that was asked about has been violated for a while.
func (s *supervisor) onlyErrorsRemain() bool {
	violated := 0
	for i, property := range s.model.Properties {
		if property.Kind == model.Error {
			continue
		}
		if !s.unchangedFor(i, errorSearchTime) {
			return false
		}
		violated++
	}
	return violated > 0
}

// decisive is the violated property that decides the exit code, or -1.
func (p *portfolio) decisive(records []record) int {
	best := -1
	for i, r := range records {
		if r.Trace != nil && (best < 0 || p.rank(i) < p.rank(best) || p.rank(i) == p.rank(best) && r.Trace.Length() < records[best].Trace.Length()) {
			best = i
		}
	}
	return best
}

// rank orders the properties as their violations take precedence in the exit code.
func (p *portfolio) rank(property int) int {
	kind := p.model.Properties[property].Kind
	if kind == model.Liveness {
		kind = model.ActionProperty
	}
	return slices.Index([]model.Kind{model.Invariant, model.ActionProperty, model.Deadlock, model.Error}, kind)
}
