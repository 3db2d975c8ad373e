package engine

import (
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Entry is what is wanted and what is known about one goal.
type Entry struct {
	// Horizon is the greatest number of steps that is still of interest; -1 if none is.
	Horizon int
	// SafeTo says that the goal is not reached within that many steps. It starts at -1, and is
	// Unlimited after a proof.
	SafeTo int
	SafeBy string
	// Invariant is the proof, if the engine that proved the goal has one in this form.
	Invariant []Clause

	// Trace is the shortest way to the goal that has been posted.
	Trace   *system.Trace
	TraceBy string
}

// Clause is a disjunction of Boolean state variables (Var.Now) and their negations.
type Clause []term.Term

// Open reports whether there is anything left to find out.
func (e Entry) Open() bool { return e.SafeTo < e.Horizon }

// Wants reports whether it is still to be found out if the goal is reached in that many steps.
func (e Entry) Wants(steps int) bool { return e.SafeTo < steps && steps <= e.Horizon }

// Board holds an Entry for each goal. It is safe for concurrent use. It records what it is told:
// the reader must treat a Trace no longer than SafeTo as two engines that disagree.
type Board struct {
	mutex    sync.Mutex
	entries  []Entry
	shortest bool
	changed  chan struct{}
	depths   map[string]int
}

// NewBoard takes each goal's depth. With shortest, a goal stays open until its trace is known to be shortest.
func NewBoard(depths []int, shortest bool) *Board {
	board := &Board{shortest: shortest, changed: make(chan struct{}, 1), depths: map[string]int{}}
	for _, depth := range depths {
		board.entries = append(board.entries, Entry{Horizon: depth, SafeTo: -1})
	}
	return board
}

// Changed delivers a signal after one or more changes. It serves one reader.
func (b *Board) Changed() <-chan struct{} { return b.changed }

// Entry returns the current entry of a goal.
func (b *Board) Entry(goal int) Entry {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.entries[goal]
}

// Entries returns all entries as they were at one moment.
func (b *Board) Entries() []Entry {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return slices.Clone(b.entries)
}

// SafeTo posts that the goal is not reached within depth steps.
func (b *Board) MarkSafe(goal, depth int, engine string) {
	b.update(goal, func(e *Entry) {
		b.depths[engine] = max(b.depths[engine], depth)
		if depth > e.SafeTo {
			e.SafeTo, e.SafeBy = depth, engine
		}
	})
}

// Depth is the greatest depth that an engine has posted with SafeTo, or 0. It measures the engine's progress.
func (b *Board) Depth(engine string) int {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.depths[engine]
}

// Prove posts that the goal is never reached. The invariant may be nil.
func (b *Board) Prove(goal int, invariant []Clause, engine string) {
	b.update(goal, func(e *Entry) {
		if e.SafeTo < Unlimited || e.Invariant == nil && invariant != nil {
			e.SafeTo, e.SafeBy, e.Invariant = Unlimited, engine, invariant
		}
	})
}

// Reach posts a way to the goal. One beyond the goal's horizon is dropped.
func (b *Board) Reach(goal int, trace system.Trace, engine string) {
	b.update(goal, func(e *Entry) {
		steps := len(trace.Steps)
		if steps > e.Horizon && (e.Trace == nil || steps >= len(e.Trace.Steps)) {
			return
		}
		e.Trace, e.TraceBy, e.Horizon = &trace, engine, min(e.Horizon, steps-1)
		if !b.shortest {
			e.Horizon = -1
		}
	})
}

// Limit lowers the goal's horizon, for what has been settled elsewhere.
func (b *Board) Limit(goal, horizon int) {
	b.update(goal, func(e *Entry) { e.Horizon = min(e.Horizon, horizon) })
}

func (b *Board) update(goal int, change func(*Entry)) {
	b.mutex.Lock()
	before := b.entries[goal]
	change(&b.entries[goal])
	after := b.entries[goal]
	b.mutex.Unlock()
	if before.Horizon == after.Horizon && before.SafeTo == after.SafeTo && before.Trace == after.Trace &&
		(before.Invariant == nil) == (after.Invariant == nil) {
		return
	}
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// OpenSafety lists the safety goals of the task that are open on the board.
func (b *Board) OpenSafety(task Task) []int { return b.open(task, false) }

// OpenLiveness lists the liveness goals of the task that are open on the board.
func (b *Board) OpenLiveness(task Task) []int { return b.open(task, true) }

func (b *Board) open(task Task, lasso bool) []int {
	var goals []int
	for goal, entry := range b.Entries() {
		if entry.Open() && (task.Goals[goal].Lasso != nil) == lasso {
			goals = append(goals, goal)
		}
	}
	return goals
}
