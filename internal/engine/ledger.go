package engine

import (
	"slices"
	"sync"
	"time"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Counterexample is a way to a goal: a run of a circuit, or a behaviour of a model.
type Counterexample interface{ Length() int }

// Record is what is wanted and what is known about one goal.
type Record[T Counterexample] struct {
	// Horizon is the greatest number of steps that is still of interest; -1 if none is.
	Horizon int
	// SafeTo says that the goal is not reached within that many steps. It starts at -1, and is
	// Unlimited after a proof.
	SafeTo int
	SafeBy string
	// Invariant is the proof, if the engine that proved the goal has one in this form.
	Invariant []Clause

	// Trace is the shortest way to the goal that has been posted.
	Trace   *T
	TraceBy string
	// At is when the Trace was posted or, if there is none, when SafeTo last grew.
	At time.Time
}

// Clause is a disjunction of Boolean state variables (Var.Now) and their negations.
type Clause []term.Term

// Open reports whether there is anything left to find out.
func (r Record[T]) Open() bool { return r.SafeTo < r.Horizon }

// Wants reports whether it is still to be found out if the goal is reached in that many steps.
func (r Record[T]) Wants(steps int) bool { return r.SafeTo < steps && steps <= r.Horizon }

// Ledger holds a Record for each goal. It is safe for concurrent use. It records what it is told:
// the reader must treat a Trace no longer than SafeTo as two engines that disagree.
type Ledger[T Counterexample] struct {
	mutex    sync.Mutex
	records  []Record[T]
	shortest bool
	changed  chan struct{} // nil until somebody watches
	depths   map[string]int
}

type (
	// Board is the ledger of one circuit.
	Board = Ledger[system.Trace]
	// Entry is a record on a Board.
	Entry = Record[system.Trace]
)

// NewLedger takes each goal's horizon. With shortest, a goal stays open until its trace is known to be shortest.
func NewLedger[T Counterexample](horizons []int, shortest bool) *Ledger[T] {
	l := &Ledger[T]{shortest: shortest, depths: map[string]int{}}
	for _, horizon := range horizons {
		l.records = append(l.records, Record[T]{Horizon: horizon, SafeTo: -1})
	}
	return l
}

// NewBoard is NewLedger for the goals of a circuit.
func NewBoard(horizons []int, shortest bool) *Board {
	return NewLedger[system.Trace](horizons, shortest)
}

// Entry returns the current record of a goal.
func (l *Ledger[T]) Entry(goal int) Record[T] {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.records[goal]
}

// Entries returns all records as they were at one moment.
func (l *Ledger[T]) Entries() []Record[T] {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.records)
}

// Watch is Entries, with a channel that is closed when one of them next changes.
func (l *Ledger[T]) Watch() ([]Record[T], <-chan struct{}) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.changed == nil {
		l.changed = make(chan struct{})
	}
	return slices.Clone(l.records), l.changed
}

// MarkSafe posts that the goal is not reached within depth steps.
func (l *Ledger[T]) MarkSafe(goal, depth int, engine string) {
	l.update(goal, func(r *Record[T]) bool {
		if depth < Unlimited {
			l.depths[engine] = max(l.depths[engine], depth)
		}
		if depth <= r.SafeTo {
			return false
		}
		r.markSafe(depth, engine)
		return true
	})
}

func (r *Record[T]) markSafe(depth int, engine string) {
	if r.SafeTo, r.SafeBy = depth, engine; r.Trace == nil {
		r.At = time.Now()
	}
}

// Depth is the greatest bound that an engine has posted with MarkSafe, or 0. It measures the engine's progress.
func (l *Ledger[T]) Depth(engine string) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.depths[engine]
}

// Prove posts that the goal is never reached. The invariant may be nil.
func (l *Ledger[T]) Prove(goal int, invariant []Clause, engine string) {
	l.update(goal, func(r *Record[T]) bool {
		if r.SafeTo == Unlimited && (r.Invariant != nil || invariant == nil) {
			return false
		}
		r.markSafe(Unlimited, engine)
		r.Invariant = invariant
		return true
	})
}

// Reach posts a way to the goal. One beyond the goal's horizon is dropped, unless it is shorter than the one there.
func (l *Ledger[T]) Reach(goal int, trace T, engine string) {
	l.update(goal, func(r *Record[T]) bool {
		steps := trace.Length()
		if steps > r.Horizon && (r.Trace == nil || steps >= (*r.Trace).Length()) {
			return false
		}
		r.Trace, r.TraceBy, r.Horizon, r.At = &trace, engine, min(r.Horizon, steps-1), time.Now()
		if !l.shortest {
			r.Horizon = -1
		}
		return true
	})
}

// Limit lowers the goal's horizon, for what has been settled elsewhere.
func (l *Ledger[T]) Limit(goal, horizon int) {
	l.update(goal, func(r *Record[T]) bool {
		lower := horizon < r.Horizon
		r.Horizon = min(r.Horizon, horizon)
		return lower
	})
}

func (l *Ledger[T]) update(goal int, change func(*Record[T]) (changed bool)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if change(&l.records[goal]) && l.changed != nil {
		close(l.changed)
		l.changed = nil
	}
}

// OpenSafety lists the safety goals of the task that are open.
func (l *Ledger[T]) OpenSafety(task Task) []int { return l.open(task, false) }

// OpenLiveness lists the liveness goals of the task that are open.
func (l *Ledger[T]) OpenLiveness(task Task) []int { return l.open(task, true) }

func (l *Ledger[T]) open(task Task, lasso bool) []int {
	var goals []int
	for goal, record := range l.Entries() {
		if record.Open() && (task.Goals[goal].Lasso != nil) == lasso {
			goals = append(goals, goal)
		}
	}
	return goals
}
