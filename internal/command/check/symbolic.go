package check

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// searchEncodings runs the engines on ever wider encodings.
func (p *portfolio) searchEncodings(ctx context.Context) error {
	var g *guess
	p.scheduler.occupy(func() { g = newGuess(ctx, p.model, p.options.depthOf(model.Invariant)) })
	defer p.note(func(f *findings) { f.stats = g.measure() })
	side, cancel := context.WithCancel(ctx)
	var unbounded sync.WaitGroup
	defer unbounded.Wait()
	defer cancel()
	for widened := true; widened; {
		p.giveWay(ctx, g)
		var err error
		if p.scheduler.occupy(func() { err = g.encode(ctx) }); err != nil {
			return err
		}
		if g.stats.Widenings == 1 && p.options.Prove && p.uses(kinduct.Name) {
			options := g.options
			unbounded.Go(func() {
				p.attempt(side, func(ctx context.Context) error { return p.proveUnbounded(ctx, options) })
			})
		}
		r := p.newRound(g, p.members(g.encoding.System))
		if widened = r.play(ctx); !widened && r.seen[r.escape()].Trace != nil {
			return g.refusal()
		}
	}
	return nil
}

// cheapEncoding is the time that all encodings of a guess may take before it has to give way.
const cheapEncoding = 500 * time.Millisecond

// giveWay leaves the cores to the interpreter's search for a while, if that is ahead and encoding has
// become costly. The encoder cannot pause, so the scheduler cannot do this.
func (p *portfolio) giveWay(ctx context.Context, g *guess) {
	accounts, _ := p.read()
	behind := slices.ContainsFunc(accounts, func(a account) bool { return a.open() && a.by == exploreName })
	if behind && g.stats.Encode > cheapEncoding {
		sleep(ctx, g.stats.Encode, p.explored)
	}
}

func sleep(ctx context.Context, duration time.Duration, wake <-chan struct{}) {
	select {
	case <-time.After(duration):
	case <-wake:
	case <-ctx.Done():
	}
}

// unboundedDelay leaves the exact searches time to find that a growing counter stops, or overflows.
const unboundedDelay = 500 * time.Millisecond

// proveUnbounded tries k-induction with integers in place of the counters that keep growing.
func (p *portfolio) proveUnbounded(ctx context.Context, options encoded.Options) error {
	sleep(ctx, unboundedDelay, nil)
	options.Unbounded = true
	g := &guess{model: p.model, options: options}
	for widened := true; widened && g.encode(ctx) == nil && g.encoding.System.HasIntegers(); {
		r := p.newRound(g, []member{{kinduct.Name, kinduct.Run, false}})
		r.proofsOnly = true
		if widened = r.play(ctx); widened {
			p.giveWay(ctx, g)
		}
	}
	return nil
}

// A round is the engines at work on one encoding. Its goals are the properties, then the escape.
type round struct {
	*portfolio
	guess   *guess
	members []member
	task    engine.Task
	board   *engine.Board
	// seen holds each goal's entry as it was last relayed.
	seen []engine.Entry
	// proofsOnly is for an encoding that does not see overflow, whose depths and traces may be wrong.
	proofsOnly bool
}

func (p *portfolio) newRound(g *guess, members []member) *round {
	r := &round{portfolio: p, guess: g, members: members, task: engine.Task{
		System: g.encoding.System, Solver: p.options.Solver, Workers: p.options.Workers,
		MaxMemory: p.tableMemory(), Without: p.options.Without,
	}}
	for i, goal := range g.encoding.Goals {
		r.task.Goals = append(r.task.Goals, engine.Goal{Safety: goal, Lasso: g.encoding.Lassos[i]})
	}
	r.task.Goals = append(r.task.Goals, engine.Goal{Safety: g.encoding.Escape})
	r.board = engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(r.task.Goals)), true)
	r.seen = r.board.Entries()
	return r
}

func (r *round) escape() int { return len(r.task.Goals) - 1 }

// play relays between the board and the ledger until the engines are done, or the guess has been widened.
func (r *round) play(parent context.Context) (widened bool) {
	ctx, cancel := context.WithCancel(parent)
	changed := r.instruct()
	safety, stopSafety := context.WithCancel(ctx)
	defer stopSafety()
	liveness, stopLiveness := context.WithCancel(ctx)
	defer stopLiveness()
	done := r.start(safety, liveness)
	defer func() {
		cancel()
		<-done
	}()
	for finished := false; !finished; {
		select {
		case <-r.board.Changed():
		case <-changed:
		case <-done:
			finished = true
		}
		escaped := r.seen[r.escape()].Trace
		r.relay(ctx)
		changed = r.instruct()
		// An engine deep in a query does not notice that its goals have been settled.
		if len(r.board.OpenSafety(r.task)) == 0 {
			stopSafety()
		}
		if len(r.board.OpenLiveness(r.task)) == 0 {
			stopLiveness()
		}
		if trace := r.seen[r.escape()].Trace; trace != escaped && r.guess.widen(ctx, *trace) {
			return true
		}
	}
	return false
}

// start runs the engines. The channel is closed when all have returned.
func (r *round) start(safety, liveness context.Context) <-chan struct{} {
	var engines sync.WaitGroup
	for _, m := range r.members {
		j := &job{name: m.name, width: 1, depth: func() int { return r.board.Depth(m.name) }}
		if m.name == sweep.Name {
			j.width = r.task.Workers
		}
		ctx := safety
		if m.liveness {
			ctx = liveness
		}
		r.scheduler.admit(j)
		engines.Go(func() {
			r.attempt(ctx, func(ctx context.Context) error {
				defer r.scheduler.dismiss(j)
				task := r.task
				task.Pause, task.Cores = func() { j.pause(ctx) }, j.granted
				task.Pause()
				return m.run(ctx, task, r.board)
			})
		})
	}
	done := make(chan struct{})
	go func() {
		engines.Wait()
		close(done)
	}()
	return done
}
