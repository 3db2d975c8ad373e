// Package portfolio runs the engines together on one model, and keeps the record of what is known.
//
// The interpreter's searches start at once. The others run on a guessed layout, and start again
// whenever that is widened. All post to one ledger, which holds only what is certain of the model
// itself: traces that were replayed, and passes to depths at which no behaviour leaves the layout.
// Clocks decide which engine has the turn, and counts decide everything that can change a verdict.
package portfolio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Run searches until every property has a result, no engine can go on, or the context ends.
// The proof is nil unless the options need one and it was found.
func Run(ctx context.Context, m *model.Model, options Options) (*result.Result, *Proof) {
	p := newPortfolio(m, options.withDefaults(), processTime)
	if len(m.Properties) == 0 {
		return p.conclude(nil), nil
	}
	p.reduce(ctx)
	err := p.searchUnderView(ctx)
	if err == nil {
		err = p.run(ctx, p.searches())
	}
	return p.conclude(err), p.found().proof
}

// Unsearched is the result for each property before anything is known.
func Unsearched(m *model.Model, options Options) []result.Property {
	return newPortfolio(m, options, processTime).results()
}

type record = engine.Record[behaviour.Trace]

type portfolio struct {
	model   *model.Model
	options Options
	plan    reduce.Plan
	// sliced is the model that is encoded: it lacks the variables that the plan finds unread.
	sliced *model.Model
	// ledger has a record for each of the model's properties.
	ledger    *engine.Ledger[behaviour.Trace]
	scheduler scheduler
	effort    effort
	started   time.Time
	stop      context.CancelCauseFunc
	// searching counts the searches that have not ended.
	searching atomic.Int32
	// unboundedSettled is closed when no proof over unbounded integers can come any more.
	unboundedSettled <-chan struct{}
	settleUnbounded  func()

	mutex    sync.Mutex
	findings findings
}

// findings are what a portfolio learns besides its ledger.
type findings struct {
	// obstacles are the reasons why searches gave up. They matter only if a property stays open.
	obstacles []error
	notes     []string
	// assumes is what the passes rest on.
	assumes []string
	// integers says that the main encoding has unbounded integers, and so misses an overflow at any depth.
	integers bool
	circuit  result.Stats
	// encoding counts from 1 the encoding that is being built, and is 0 between them.
	encoding int
	listed   *result.Listed
	proof    *Proof
}

var errFinished = errors.New("finished")

func newPortfolio(m *model.Model, options Options, clock func() time.Duration) *portfolio {
	horizons := make([]int, len(m.Properties))
	for i, property := range m.Properties {
		horizons[i] = options.horizon(property.Kind)
	}
	settled := make(chan struct{})
	return &portfolio{
		model: m, sliced: m, options: options, ledger: engine.NewLedger[behaviour.Trace](horizons, true),
		scheduler: scheduler{cores: options.Workers, clock: clock, charged: clock()},
		started:   time.Now(), unboundedSettled: settled, settleUnbounded: sync.OnceFunc(func() { close(settled) }),
	}
}

func (p *portfolio) update(change func(*findings)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change(&p.findings)
}

func (p *portfolio) found() findings {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.findings
}

func (p *portfolio) assume(assumptions ...string) {
	p.update(func(f *findings) {
		f.assumes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.assumes, assumptions))))
	})
}

type search func(context.Context) error

func (p *portfolio) searches() []search {
	var searches []search
	for _, r := range p.options.chosen(searchesModel) {
		if r.is(liveness) {
			p.effort.expect(modelSide)
		}
		searches = append(searches, func(ctx context.Context) error { return r.onModel(p, ctx, r) })
	}
	if len(p.unboundedEngines()) == 0 {
		p.settleUnbounded()
	}
	if len(p.options.chosen(searchesCircuit)) == 0 {
		return searches
	}
	p.effort.expect(circuitSide)
	return append(searches, p.searchEncodings)
}

// run ends when nothing is open or no search can go on. Its error is a limit, or a fault in fathom.
func (p *portfolio) run(parent context.Context, searches []search) error {
	ctx, stop := context.WithCancelCause(parent)
	p.stop = stop
	var running sync.WaitGroup
	p.searching.Store(int32(len(searches)))
	for _, search := range searches {
		running.Go(func() {
			defer p.searching.Add(-1)
			p.attempt(ctx, search)
		})
	}
	done := closedAfter(running.Wait)
	go func() {
		<-done
		stop(errFinished)
	}()
	newSupervisor(p).watch(ctx)
	select {
	case <-done:
	case <-time.After(windDown):
	}
	for property := range p.model.Properties {
		if r := p.ledger.Entry(property); r.Trace != nil && p.contradicts(property, r.Trace) {
			return p.disagreement(property, r.TraceBy, r.Trace)
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, errFinished) {
		return err
	}
	return nil
}

func closedAfter(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

// attempt runs a search or an engine. A fault in it ends the whole run, and an obstacle only that search.
func (p *portfolio) attempt(ctx context.Context, search search) {
	var err error
	defer func() {
		diagnostic, placed := errors.AsType[*source.Diagnostic](err)
		switch {
		case err == nil || ctx.Err() != nil && errors.Is(err, ctx.Err()):
		case errors.Is(err, engine.ErrGaveUp), placed && diagnostic.Class != source.Internal:
			p.update(func(f *findings) { f.obstacles = append(f.obstacles, err) })
		default:
			p.stop(err)
		}
	}()
	defer engine.Recover(&err)
	err = search(ctx)
}

func (p *portfolio) newJob(r row, depth func(engine string) int) *job {
	j := &job{name: r.name, width: 1, depth: func() int { return depth(r.name) }}
	j.weigh = func(j *job, all []*job) float64 { return r.share(shareInputs{j, all, p}) }
	if r.is(parallel) {
		j.width = p.options.Workers
	}
	return j
}

// zeroDepth is the depth of a job that does not search level by level.
func zeroDepth(string) int { return 0 }

// horizon is -1 for a property that is settled.
func (p *portfolio) horizon(property int) int {
	if r := p.ledger.Entry(property); r.Open() {
		return r.Horizon
	}
	return -1
}

func (p *portfolio) livenessOpen() bool {
	for i, property := range p.model.Properties {
		if property.Kind == model.Liveness && p.horizon(i) >= 0 {
			return true
		}
	}
	return false
}

// reach replays a counterexample, and enters it in the ledger.
func (p *portfolio) reach(ctx context.Context, property int, claim replay.Claim, by string) {
	p.attempt(ctx, func(ctx context.Context) error {
		if p.yieldsToUnboundedProof(ctx, claim) {
			return nil
		}
		trace, err := replay.Confirm(ctx, p.model, claim)
		if mismatch, ok := errors.AsType[*replay.Mismatch](err); ok {
			if p.postOverflow(ctx, claim, mismatch, by) {
				return nil
			}
			return p.fault(property, "%s found a violation, but %v", by, mismatch)
		}
		if err != nil {
			return err
		}
		if p.ledger.Reach(property, *trace, by); p.contradicts(property, trace) {
			return p.disagreement(property, by, trace)
		}
		return nil
	})
}

// contradicts reports that a trace was ruled out. Where either rests on an assumption, the trace wins.
func (p *portfolio) contradicts(property int, trace *behaviour.Trace) bool {
	return trace.Length() <= p.ledger.Entry(property).SafeTo && len(p.found().assumes) == 0 && !closesUnderView(trace)
}

func (p *portfolio) disagreement(property int, by string, trace *behaviour.Trace) error {
	return p.fault(property, "%s found a violation in %d steps, which %s had ruled out", by, trace.Length(), p.ledger.Entry(property).SafeBy)
}

func (p *portfolio) fault(property int, format string, args ...any) error {
	subject := p.model.Properties[property]
	return &source.Diagnostic{
		Class: source.Internal, Span: subject.Span, Message: subject.Name + ": " + fmt.Sprintf(format, args...),
		Hint: "This is a fault in fathom. Please report it with the spec and the config.",
	}
}
