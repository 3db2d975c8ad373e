package sweep

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
)

// A search holds the states that have been found, level by level.
type search struct {
	*circuit
	// symmetry is nil if no states are merged.
	symmetry *symmetry
	table    *table
	workers  []*worker
	levels   []level
	cores    func() int
	proceed  func() bool
	// stored counts the states in the table, as of the last piece of work.
	stored atomic.Int64
	// stopped says that some work has been left undone.
	stopped atomic.Bool
}

// A worker expands batches of states. Its machines are made when it first has work.
type worker struct {
	*machine
	canonicaliser *canonicaliser
	writer        *writer
	// number is that of the batch in hand, and pending has its successors that are not in the table yet.
	number  int
	pending []uint64
	busy    atomic.Bool
	fault   error
}

// newSearch goes on for as long as wanted says so. It must be closed.
func newSearch(ctx context.Context, task engine.Task, c *circuit, renamings int, wanted func() bool) *search {
	s := &search{circuit: c, table: newTable(c.kernel, c.words, task.MaxMemory)}
	if renamings > 0 {
		s.symmetry = compileSymmetry(task.System, task.System.Symmetry.Renamings[:renamings], c.kernel)
	}
	s.cores = func() int {
		if task.Cores == nil {
			return len(s.workers)
		}
		return min(max(1, task.Cores()), len(s.workers))
	}
	s.proceed = func() bool {
		if task.Poll(ctx) != nil || !wanted() {
			s.stopped.Store(true)
		}
		return !s.halted()
	}
	s.table.proceed, s.table.cores = s.proceed, s.cores
	for range max(1, task.Workers) {
		s.workers = append(s.workers, &worker{writer: s.table.newWriter()})
	}
	return s
}

func (s *search) equip(w *worker, proceed func() bool) {
	if w.machine == nil {
		w.machine, w.pending = newMachine(s.circuit, proceed), make([]uint64, 0, 2*laneCount*s.words)
		if s.symmetry != nil {
			w.canonicaliser = s.symmetry.canonicaliser(proceed)
		}
	}
}

// begin makes the initial states the first level.
func (s *search) begin() {
	for _, r := range s.starts {
		fixed := min(max(0, len(r.free)-2*laneBits), maxStartParts)
		if len(s.workers) == 1 {
			fixed = 0
		}
		s.share(1<<fixed, func(w *worker) {
			w.startPart(r, part{fixed, w.number}, func(r *rule, where lanes) bool {
				w.offer(r, &where)
				return true
			})
		})
	}
	s.advance()
}

// advance makes the states that are new the last level.
func (s *search) advance() {
	var next level
	for _, w := range s.workers {
		next.append(w.writer.added)
		w.writer.added = w.writer.added[:0]
	}
	s.levels = append(s.levels, next)
}

func (s *search) last() *level { return &s.levels[len(s.levels)-1] }

// scan loads each state of the last level once. It gives visit the lanes that are in use and those that meet the constraint.
func (s *search) scan(visit func(w *worker, used, inside lanes)) {
	s.share(s.last().batches(), func(w *worker) {
		n := s.last().fill(w.batch, w.number, w.writer)
		visit(w, firstLanes(n), w.load(n))
	})
}

// share has the workers do the pieces of some work. The first one starts and stops the others, as the number of cores changes.
func (s *search) share(pieces int, do func(w *worker)) {
	var taken, cores atomic.Int64
	var helpers sync.WaitGroup
	var work func(rank int)
	work = func(rank int) {
		w := s.workers[rank]
		defer func() {
			if w.fault != nil {
				s.stopped.Store(true)
			}
			w.busy.Store(false)
		}()
		defer engine.Recover(&w.fault)
		s.equip(w, s.proceed)
		for !s.halted() && (rank == 0 || int64(rank) < cores.Load()) {
			if w.number = int(taken.Add(1)) - 1; w.number >= pieces {
				return
			}
			if rank == 0 {
				cores.Store(int64(s.cores()))
				for other := 1; other < min(int(cores.Load()), pieces-w.number); other++ {
					if !s.workers[other].busy.Load() {
						s.workers[other].busy.Store(true)
						helpers.Go(func() { work(other) })
					}
				}
			}
			do(w)
			w.flush()
			s.stored.Add(w.writer.fresh)
			w.writer.fresh = 0
		}
	}
	work(0)
	helpers.Wait()
}

func (s *search) halted() bool { return s.stopped.Load() || s.table.overflowed.Load() }

// failure says why the search halted, unless it was told to.
func (s *search) failure() error {
	for _, w := range s.workers {
		if w.fault != nil {
			return w.fault
		}
	}
	if s.table.overflowed.Load() && !s.stopped.Load() {
		return engine.ErrGaveUpAtMemory
	}
	return nil
}

// expand offers the table every successor of the lanes.
func (w *worker) expand(from lanes) {
	take := func(r *rule, where lanes) bool {
		where = w.changed(r, &where)
		w.offer(r, &where)
		return true
	}
	for _, r := range w.actions {
		if !w.fire(r, from, take) {
			return
		}
	}
}

func (w *worker) offer(r *rule, where *lanes) {
	w.pending = w.successors(w.pending, r, where)
	if full := laneCount * w.words; len(w.pending) >= full {
		w.store(w.pending[:full])
		w.pending = w.pending[:copy(w.pending, w.pending[full:])]
	}
}

func (w *worker) flush() {
	w.store(w.pending)
	w.pending = w.pending[:0]
}

func (w *worker) store(states []uint64) {
	if w.canonicaliser != nil && len(states) > 0 {
		w.canonicaliser.canonicalise(states, nil)
	}
	w.writer.add(states, uint32(w.number), nil)
}
