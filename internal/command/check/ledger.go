package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// A ledger holds what is certain about each property of a model. An engine.Board speaks of one
// encoding; the ledger outlives them all, and holds only traces that the interpreter has replayed.
type ledger struct {
	model   *model.Model
	started time.Time

	mutex    sync.Mutex
	accounts []account
	changed  chan struct{} // closed and replaced on each change
}

type account struct {
	// horizon is the greatest number of steps that is still of interest, or -1.
	horizon int
	// clear says that there is no violation within that many steps. It is engine.Unlimited after a proof.
	clear int
	trace *behaviour.Trace
	// by and at say which engine last added to the account, and when.
	by string
	at time.Duration
	// tracedAt is the processTime at which the trace came.
	tracedAt time.Duration
}

func (a account) open() bool { return a.clear < a.horizon }

func (a account) steps() int { return len(a.trace.Actions) }

func newLedger(m *model.Model, horizons []int) *ledger {
	l := &ledger{model: m, started: time.Now(), changed: make(chan struct{})}
	for _, horizon := range horizons {
		l.accounts = append(l.accounts, account{horizon: horizon, clear: -1})
	}
	return l
}

// read returns the accounts, and a channel that is closed when one of them changes.
func (l *ledger) read() ([]account, <-chan struct{}) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.accounts), l.changed
}

func (l *ledger) account(property int) account {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.accounts[property]
}

// horizon is -1 for a property that is settled.
func (l *ledger) horizon(property int) int {
	if a := l.account(property); a.open() {
		return a.horizon
	}
	return -1
}

func (l *ledger) update(property int, change func(*account)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	before := l.accounts[property]
	change(&l.accounts[property])
	if l.accounts[property] != before {
		close(l.changed)
		l.changed = make(chan struct{})
	}
}

func (l *ledger) clear(property, depth int, engine string) {
	l.update(property, func(a *account) {
		if depth <= a.clear {
			return
		}
		a.clear = depth
		if a.trace == nil {
			a.by, a.at = engine, time.Since(l.started)
		}
	})
}

// close gives up the search for a property, or for a shorter trace.
func (l *ledger) close(property int) {
	l.update(property, func(a *account) { a.horizon = -1 })
}

// reach replays a counterexample, and keeps it if it is within the horizon.
func (l *ledger) reach(ctx context.Context, property int, claim replay.Claim, engine string) error {
	trace, err := replay.Confirm(ctx, l.model, claim)
	if mismatch, ok := errors.AsType[*replay.Mismatch](err); ok {
		return l.contradiction(property, "%s found a violation, but %v", engine, mismatch)
	}
	if err != nil {
		return err
	}
	l.update(property, func(a *account) {
		if steps := len(trace.Actions); steps <= a.horizon {
			a.trace, a.horizon, a.by, a.at = trace, steps-1, engine, time.Since(l.started)
			a.tracedAt = processTime()
		}
	})
	if a := l.account(property); len(trace.Actions) <= a.clear {
		return l.disagreement(property, engine, len(trace.Actions))
	}
	return nil
}

// audit reports two engines that disagree.
func (l *ledger) audit() error {
	accounts, _ := l.read()
	for i, a := range accounts {
		if a.trace != nil && a.steps() <= a.clear {
			return l.disagreement(i, a.by, a.steps())
		}
	}
	return nil
}

func (l *ledger) disagreement(property int, engine string, steps int) error {
	return l.contradiction(property, "%s found a violation in %d steps, which another engine had ruled out", engine, steps)
}

func (l *ledger) contradiction(property int, format string, args ...any) error {
	p := l.model.Properties[property]
	return &source.Diagnostic{
		Class: source.Internal, Span: p.Span, Message: p.Name + ": " + fmt.Sprintf(format, args...),
		Hint: "This is a fault in fathom. Please report it with the spec and the config.",
	}
}
