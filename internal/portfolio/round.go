package portfolio

import (
	"context"
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/replay"
)

// A round is the engines at work on one encoding. Its goals are the properties, then the escape.
type round struct {
	*portfolio
	guess *guess
	rows  []row
	task  engine.Task
	board *engine.Board
	// samples are the reachable states on which the encoding was compared with the interpreter.
	samples []system.State
	// pastEffort is closed, by listedEnough, when a listing of the round has more states than Options.Effort.
	pastEffort   <-chan struct{}
	listedEnough func()
	// seen holds each goal's entry as it was last relayed.
	seen []engine.Entry
	// relay enters in the ledger what the entries show of the model itself.
	relay func(context.Context, []engine.Entry)
}

func (p *portfolio) newRound(g *guess, rows []row) *round {
	r := &round{portfolio: p, guess: g, rows: rows, task: engine.Task{
		System: g.encoding.System, Solver: p.options.Solver, Workers: p.options.Workers,
		MaxMemory: p.options.tableMemory(), Effort: p.options.Effort, Without: p.options.Without,
	}}
	for i, goal := range g.encoding.Goals {
		r.task.Goals = append(r.task.Goals, engine.Goal{Safety: goal, Lasso: g.encoding.Lassos[i]})
	}
	r.task.Goals = append(r.task.Goals, engine.Goal{Safety: g.encoding.Escape})
	r.board = engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(r.task.Goals)), true)
	pastEffort := make(chan struct{})
	r.pastEffort, r.listedEnough = pastEffort, sync.OnceFunc(func() { close(pastEffort) })
	r.seen, r.relay = r.board.Entries(), r.relayAll
	for goal, g := range r.task.Goals {
		if g.Lasso == nil && g.Safety.IsFalse() {
			r.board.Prove(goal, nil, encoderName)
		}
	}
	return r
}

func (r *round) escape() int { return len(r.task.Goals) - 1 }

// runEngines relays between the board and the ledger until the engines are done, or the guess has been widened.
func (r *round) runEngines(parent context.Context) (widened bool) {
	if !r.verify(parent) {
		return false
	}
	ctx, cancel := context.WithCancel(parent)
	r.limitBoard()
	safe, stopSafety := context.WithCancel(ctx)
	defer stopSafety()
	live, stopLiveness := context.WithCancel(ctx)
	defer stopLiveness()
	var all, lassos sync.WaitGroup
	for _, row := range r.rows {
		switch {
		case !row.is(liveness):
			r.start(safe, row, &all)
		case !row.is(safety):
			r.start(live, row, &all, &lassos)
		default:
			r.start(ctx, row, &all) // it leaves liveness alone where an Effort applies
		}
	}
	done, lassosDone := closedAfter(all.Wait), closedAfter(lassos.Wait)
	defer func() {
		cancel()
		<-done
	}()
	var pastEffort <-chan struct{}
	for finished, lassosEnded := false, false; ; {
		entries, posted := r.board.Watch()
		escape := entries[r.escape()].Trace
		escaped := escape != r.seen[r.escape()].Trace
		if err := r.verifyInvariants(entries); err != nil {
			r.stop(err)
			return false
		}
		r.relay(ctx, entries)
		r.seen = entries
		wanted := r.limitBoard()
		if escaped {
			if r.guess.work(func() { widened = r.guess.widen(ctx, *escape) }); widened {
				return true
			}
		}
		// This must follow the relay, or the lower horizon would drop a lasso that an engine posted as it ended.
		if lassosEnded {
			lassosEnded, pastEffort = false, r.giveUpLiveness()
		}
		// An engine deep in a query does not notice that its goals have been settled.
		if len(r.board.OpenSafety(r.task)) == 0 {
			stopSafety()
		}
		if len(r.board.OpenLiveness(r.task)) == 0 {
			stopLiveness()
		}
		if finished {
			return false
		}
		select {
		case <-posted:
		case <-wanted:
		case <-lassosDone:
			lassosDone, lassosEnded = nil, true
		case <-pastEffort:
			pastEffort = nil
			r.spendAllEffort(circuitSide)
		case <-done:
			finished = true
		}
	}
}

// refusal is the error of a round that ended without a widening. It is nil unless a behaviour escaped.
func (r *round) refusal() error {
	if r.seen[r.escape()].Trace == nil {
		return nil
	}
	return r.guess.refusal()
}

func (r *round) start(ctx context.Context, row row, groups ...*sync.WaitGroup) {
	copies := 1
	if row.is(seeded) {
		copies = r.options.copies()
	}
	for seed := range uint64(copies) {
		done := r.startCopy(ctx, row, seed)
		for _, group := range groups {
			group.Go(func() { <-done })
		}
	}
}

func (r *round) startCopy(ctx context.Context, row row, seed uint64) (done <-chan struct{}) {
	j := r.newJob(row, r.board.Depth)
	listed := func(listing engine.Listing) {
		if j.report(listing); row.is(parallel) && r.options.Effort != nil && listing.States > r.options.Effort.States {
			r.listedEnough()
		}
	}
	task := r.task
	task.Pause, task.Cores, task.Listed, task.Seed = func() { j.pause(ctx) }, j.granted, listed, seed
	r.scheduler.admit(j)
	return closedAfter(func() {
		r.attempt(ctx, func(ctx context.Context) error {
			defer r.scheduler.dismiss(j)
			task.Pause()
			return row.onCircuit(ctx, task, r.board)
		})
	})
}

// giveUpLiveness is for the goals that the liveness engines have left open. A wider layout would be no easier.
// The others wait for the escape. Where no depth is required, they do so only until the channel is closed.
func (r *round) giveUpLiveness() <-chan struct{} {
	if r.guess.options.Unbounded && len(r.model.Spec.Open) == 0 {
		return nil
	}
	for _, goal := range r.board.OpenLiveness(r.task) {
		r.spendEffort(goal, circuitSide)
	}
	if !r.options.needsNoDepth() {
		return nil
	}
	return r.pastEffort
}

// lookahead is how many steps beyond a goal's depth the encoding must be exact: a loop closes with one more.
func (r *round) lookahead(goal int) int {
	if r.task.Goals[goal].Lasso != nil {
		return 1
	}
	return 0
}

// limitBoard gives the board the ledger's horizons. The channel is closed when that may have changed.
func (r *round) limitBoard() <-chan struct{} {
	records, changed := r.ledger.Watch()
	exactTo := -1
	for goal, record := range records {
		if !record.Open() {
			r.board.Limit(goal, -1)
			continue
		}
		r.board.Limit(goal, record.Horizon)
		exactTo = max(exactTo, record.Horizon+r.lookahead(goal))
	}
	r.board.Limit(r.escape(), exactTo)
	return changed
}

func (r *round) relayAll(ctx context.Context, entries []engine.Entry) {
	escape := entries[r.escape()]
	r.keepProof(entries)
	r.keepListing(escape)
	for goal, entry := range entries[:r.escape()] {
		if entry.Trace != r.seen[goal].Trace {
			if r.guess.stats.Widenings == 0 && entry.Trace.Length() > overflowSteps {
				r.settleUnbounded() // only a widening starts that attempt, and this goroutine is the one to widen
			}
			r.reachSliced(ctx, goal, r.claim(goal, *entry.Trace), entry.TraceBy)
		}
		depth, by := entry.SafeTo, entry.SafeBy
		if escape.SafeTo < engine.Unlimited {
			depth = min(depth, escape.SafeTo-r.lookahead(goal))
		}
		if by == encoderName {
			by = escape.SafeBy
		}
		r.ledger.MarkSafe(goal, depth, by)
	}
}

// keepListing records the size of a listing that no behaviour escapes from.
func (r *round) keepListing(escape engine.Entry) {
	if escape.SafeTo < engine.Unlimited {
		return
	}
	var complete *job
	r.scheduler.inspect(func(_, all []*job) {
		for _, j := range all {
			if j.name == escape.SafeBy {
				complete = j
			}
		}
	})
	if complete != nil {
		r.noteListing(complete)
	}
}

func (r *round) claim(goal int, trace system.Trace) replay.Claim {
	encoding := r.guess.encoding
	claim := replay.Claim{Property: r.model.Properties[goal], States: decode(encoding, trace), Witnesses: encoding.Witnesses(trace)}
	moves := trace.Steps
	if trace.Loop != nil {
		claim.Loop, moves = trace.Loop.To, append(slices.Clip(moves), trace.Loop.Move)
	}
	claim.Actions = make([]string, len(moves))
	for i, move := range moves {
		if move.Action != system.Stutter {
			claim.Actions[i] = encoding.System.Actions[move.Action].Name
		}
	}
	return claim
}
