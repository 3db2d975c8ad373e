package check

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// A portfolio is the searches that work on one ledger: the interpreter's, the engines' on a guessed
// layout and, for proofs, k-induction over unbounded integers.
type portfolio struct {
	*ledger
	options   Options
	scheduler scheduler
	stop      context.CancelCauseFunc
	startedAt time.Duration // a processTime
	// explored is closed when the interpreter's search has ended.
	explored chan struct{}
	// view, if set, merges states in the interpreter's search.
	view *model.Expr

	findings struct {
		sync.Mutex
		findings
	}
}

// findings are what a portfolio learns besides its ledger.
type findings struct {
	// obstacles are the reasons why searches gave up. They matter only if a property stays open.
	obstacles []error
	stats     *result.Stats
	// proof is set if IC3 proved every safety property.
	proof *proof
	// unboundedProof says that some proof treats integers as unbounded.
	unboundedProof bool
}

var errFinished = errors.New("finished")

func newPortfolio(m *model.Model, options Options) *portfolio {
	horizons := make([]int, len(m.Properties))
	for i, property := range m.Properties {
		horizons[i] = options.depthOf(property.Kind)
	}
	p := &portfolio{ledger: newLedger(m, horizons), options: options, startedAt: processTime(), explored: make(chan struct{})}
	p.scheduler.cores, p.scheduler.weigh = options.Workers, p.weigh
	return p
}

func (p *portfolio) note(change func(*findings)) {
	p.findings.Lock()
	defer p.findings.Unlock()
	change(&p.findings.findings)
}

// run searches until nothing is open or no search can go on. Its error is a limit, or a fault in fathom.
func (p *portfolio) run(parent context.Context) error {
	ctx, stop := context.WithCancelCause(parent)
	p.stop = stop
	var searches, helpers sync.WaitGroup
	for _, search := range p.searches() {
		searches.Go(func() { p.attempt(ctx, search) })
	}
	helpers.Go(func() { p.scheduler.keepTime(ctx) })
	helpers.Go(func() { p.supervise(ctx) })
	if p.options.MaxMemory > 0 {
		helpers.Go(func() { watchMemory(ctx, p.options.MaxMemory, stop) })
	}
	searches.Wait()
	stop(errFinished)
	helpers.Wait()
	if err := p.audit(); err != nil {
		return err
	}
	if err := context.Cause(ctx); !errors.Is(err, errFinished) {
		return err
	}
	return nil
}

func (p *portfolio) searches() []func(context.Context) error {
	var searches []func(context.Context) error
	if p.uses(exploreName) {
		searches = append(searches, p.searchStates)
	}
	if p.options.Engine != exploreName {
		searches = append(searches, p.searchEncodings)
	}
	return searches
}

// attempt runs a search or an engine. A fault in it ends the whole run, and an obstacle only that search.
func (p *portfolio) attempt(ctx context.Context, search func(context.Context) error) {
	var err error
	defer func() {
		switch {
		case err == nil || ctx.Err() != nil && errors.Is(err, ctx.Err()):
		case isObstacle(err):
			p.note(func(f *findings) { f.obstacles = append(f.obstacles, err) })
		default:
			p.stop(err)
		}
	}()
	defer engine.Recover(&err)
	err = search(ctx)
}

// supervise closes the questions that are no longer worth asking, and ends the run when none is left.
func (p *portfolio) supervise(ctx context.Context) {
	ticker := time.NewTicker(timeSlice)
	defer ticker.Stop()
	var reported Progress
	for {
		accounts, changed := p.read()
		p.closeNeedless(accounts)
		if !slices.ContainsFunc(accounts, account.open) {
			p.stop(errFinished)
			return
		}
		if progress := progressOf(accounts); progress != reported && p.options.Progress != nil {
			reported, progress.Elapsed = progress, time.Since(p.started)
			p.options.Progress(progress)
		}
		select {
		case <-changed:
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// These are core times that go, unasked, into a shorter trace and into evaluation errors after a violation.
const (
	shorteningPatience = 400 * time.Millisecond
	ic3Patience        = 9 * time.Second
	errorPatience      = 100 * time.Millisecond
)

func (p *portfolio) closeNeedless(accounts []account) {
	decisive, onlyErrors := p.decisive(accounts), p.onlyErrorsRemain(accounts)
	for i, a := range accounts {
		outwaited := outwaited(a, p.patience(a)) && !p.options.Shortest
		// With FailFast, what remains of interest is what could still change the exit code.
		outranked := p.options.FailFast && decisive >= 0 && i != decisive && p.rank(i) >= p.rank(decisive)
		if outranked || outwaited || a.trace == nil && onlyErrors {
			p.close(i)
		}
	}
}

// patience grows with the time that a trace took to find. IC3 alone does not shorten its own.
func (p *portfolio) patience(a account) time.Duration {
	least := shorteningPatience
	if a.by == ic3.Name && p.options.Engine == "" {
		least = ic3Patience
	}
	return least + (a.tracedAt-p.startedAt)/8
}

// outwaited reports that an account has a trace that has stood for that long.
func outwaited(a account, patience time.Duration) bool {
	return a.trace != nil && processTime() > a.tracedAt+patience
}

// onlyErrorsRemain reports that all that was asked about has been violated for a while. Evaluation
// errors are looked for unasked, to back a pass, and by then they could not change the verdict.
func (p *portfolio) onlyErrorsRemain(accounts []account) bool {
	violated := 0
	for i, a := range accounts {
		if p.model.Properties[i].Kind != model.Error && outwaited(a, errorPatience) {
			violated++
		} else if p.model.Properties[i].Kind != model.Error {
			return false
		}
	}
	return violated > 0
}

// decisive is the violated property that decides the exit code, or -1.
func (p *portfolio) decisive(accounts []account) int {
	best := -1
	for i, a := range accounts {
		if a.trace != nil && (best < 0 || p.rank(i) < p.rank(best) || p.rank(i) == p.rank(best) && a.steps() < accounts[best].steps()) {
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

func (p *portfolio) livenessOpen() bool {
	for i, property := range p.model.Properties {
		if property.Kind == model.Liveness && p.horizon(i) >= 0 {
			return true
		}
	}
	return false
}

func progressOf(accounts []account) Progress {
	progress := Progress{Depth: engine.Unlimited}
	for _, a := range accounts {
		if a.open() {
			progress.Depth, progress.Open = min(progress.Depth, a.clear), progress.Open+1
		}
	}
	return progress
}
