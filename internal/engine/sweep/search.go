package sweep

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
)

var errMemory = fmt.Errorf("%w: %w", engine.ErrGaveUp, engine.ErrMemory)

// A search holds the states that have been found, and the newest level of them.
type search struct {
	*circuit
	table   *table
	workers []*worker
	marks   [shardCount]int
	level   []run
	cores   func() int
}

// A worker expands batches of states. It gathers successors by shard, to take each lock rarely.
type worker struct {
	*machine
	table   *table
	places  [laneCount]ref
	pending [shardCount]arrivals
	fault   error
}

func newSearch(ctx context.Context, task engine.Task, wanted func() bool) (*search, error) {
	c, err := compile(task.System, task.Goals)
	if err != nil {
		return nil, err
	}
	s := &search{circuit: c, table: &table{words: c.words, maxBytes: task.MaxMemory}, cores: task.Cores}
	if s.cores == nil {
		s.cores = func() int { return task.Workers }
	}
	proceed := func() bool {
		if task.Pause != nil {
			task.Pause()
		}
		return ctx.Err() == nil && !s.table.overflowed.Load() && wanted()
	}
	for range max(1, task.Workers) {
		s.workers = append(s.workers, &worker{machine: newMachine(c, proceed), table: s.table})
	}
	return s, nil
}

// begin makes the initial states the level.
func (s *search) begin() {
	w := s.workers[0]
	for lane := range w.places {
		w.places[lane] = noParent
	}
	for _, r := range s.starts {
		w.start(r, func(r *rule, where lanes) bool {
			w.apply(r, where)
			w.offer(where)
			return true
		})
	}
	w.flush()
	s.advance()
}

// advance makes the states that are new the level.
func (s *search) advance() { s.level = s.table.newSince(&s.marks) }

// batchesPerRound is each worker's share of a round, after which the number of workers can change.
const batchesPerRound = 24

// scan loads each state of the level once. It gives visit the lanes that are in use and those that meet the constraint.
func (s *search) scan(visit func(w *worker, used, inside lanes)) {
	for batches := s.batches(); len(batches) > 0 && !s.halted(); {
		cores := max(1, s.cores())
		round := batches[:min(len(batches), cores*batchesPerRound)]
		s.share(cores, len(round), func(w *worker, i int) {
			n := w.fill(round[i])
			visit(w, firstLanes(n), w.load(n))
		})
		batches = batches[len(round):]
	}
	for _, w := range s.workers {
		w.flush()
	}
}

// share has that many workers do the pieces of some work.
func (s *search) share(workers, pieces int, do func(w *worker, piece int)) {
	var taken atomic.Int64
	work := func(w *worker) {
		defer engine.Recover(&w.fault)
		for i := int(taken.Add(1)); i <= pieces && !w.halted; i = int(taken.Add(1)) {
			do(w, i-1)
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:min(workers, pieces)] {
		helpers.Go(func() { work(w) })
	}
	work(s.workers[0])
	helpers.Wait()
}

// batches groups the runs of the level so that each group fits the lanes.
func (s *search) batches() [][]run {
	var batches [][]run
	for rest := s.level; len(rest) > 0; {
		n := 0
		for room := laneCount * s.words; n < len(rest) && len(rest[n].states) <= room; n++ {
			room -= len(rest[n].states)
		}
		batches, rest = append(batches, rest[:n]), rest[n:]
	}
	return batches
}

// halted reports whether some work has been left undone.
func (s *search) halted() bool {
	halted := s.table.overflowed.Load()
	for _, w := range s.workers {
		halted = halted || w.halted || w.fault != nil
	}
	return halted
}

// failure says why the search halted, unless it was told to.
func (s *search) failure() error {
	for _, w := range s.workers {
		if w.fault != nil {
			return w.fault
		}
	}
	if s.table.overflowed.Load() {
		return errMemory
	}
	return nil
}

func (w *worker) fill(runs []run) int {
	n := 0
	for _, r := range runs {
		for i := range copy(w.batch[n*w.words:], r.states) / w.words {
			w.places[n] = r.first + ref(i)
			n++
		}
	}
	return n
}

// expand offers the table every successor of the lanes.
func (w *worker) expand(from lanes) {
	take := func(r *rule, where lanes) bool {
		w.offer(w.apply(r, where))
		return true
	}
	for _, r := range w.actions {
		w.fire(r, from, take)
	}
}

func (w *worker) offer(where lanes) {
	for lane := range where.all {
		state := w.stateIn(w.next, lane)
		hash := hashOf(state)
		number := shardOf(hash)
		pending := w.pending[number]
		pending = append(pending, hash, uint64(w.places[lane]))
		for _, word := range state {
			pending = append(pending, word)
		}
		if len(pending) == arrivalsAtOnce*(arrivalHeader+w.words) {
			w.table.add(number, pending)
			pending = pending[:0]
		}
		w.pending[number] = pending
	}
}

func (w *worker) flush() {
	for number, pending := range w.pending {
		if len(pending) > 0 {
			w.table.add(number, pending)
			w.pending[number] = pending[:0]
		}
	}
}
