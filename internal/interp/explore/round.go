package explore

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/intern"
)

const (
	maxBatchSize     = 64
	batchesPerWorker = 32
	// stepsPerWorker is the size of a round. With many workers it is larger, as they take longer to start.
	stepsPerWorker = 1 << 13
	// initialPerBatch is the number of initial states in a batch, and initialBatches that of the batches in a round.
	initialPerBatch, initialBatches = 64, 256
)

// A batch is what one worker found for a few consecutive states.
type batch struct {
	candidates []candidate
	// keys holds the key of each candidate and, if states are merged, states its state.
	keys, states []intern.ID
	// steps counts the branches that were followed.
	steps int
	// The candidates that are new states get the numbers from first on.
	first, added            int
	stepLabels, stateLabels []byte
	findings                []finding
	_                       [64]byte // keeps neighbours off one cache line
}

// A candidate is a step to a state that may be new.
type candidate struct {
	// changed has the variables that the step changes.
	changed compact.Variables
	from    uint32
	tag     uint32
	// slot is the state's place in the index, and to its number.
	slot, to uint32
	isNew    bool
}

func (b *batch) reset() {
	b.candidates, b.keys, b.states, b.findings = b.candidates[:0], b.keys[:0], b.states[:0], b.findings[:0]
	b.stepLabels, b.stateLabels, b.steps, b.added = b.stepLabels[:0], b.stateLabels[:0], 0, 0
}

func (b *batch) bytes() int64 {
	return int64(32*cap(b.candidates) + 4*(cap(b.keys)+cap(b.states)) + cap(b.stepLabels))
}

func (s *explorer) takeBatches(n int) []batch {
	s.batches = append(s.batches, make([]batch, max(0, n-len(s.batches)))...)
	return s.batches[:n]
}

// start lists the initial states on one goroutine, and has the workers check them.
func (s *explorer) start() error {
	var pending []intern.ID
	var failures []compact.Step
	count, width := 0, len(s.model.Spec.Variables)
	flush := func() error {
		batches := s.takeBatches(count/initialPerBatch + 1)
		err := s.inBatches(batches, func(w *worker, i int) {
			w.out.reset()
			w.from, w.expanded, w.now, w.marks = noState, noState, nil, 0
			if i == 0 && len(failures) > 0 {
				w.follow(failures[0])
			}
			for k := i * initialPerBatch; k < min(count, (i+1)*initialPerBatch) && w.err == nil; k++ {
				w.follow(compact.Step{State: pending[k*width : (k+1)*width]})
			}
		})
		pending, failures, count = pending[:0], failures[:0], 0
		if err != nil {
			return err
		}
		return s.storeRound(batches, 0)
	}
	var err error
	listErr := s.workers[0].Initial(func(step compact.Step) bool {
		if step.Error != nil {
			failures = append(failures[:min(1, len(failures))], step)
			return true
		}
		if pending, count = append(pending, step.State...), count+1; count == initialPerBatch*initialBatches {
			err = flush()
		} else if count%initialPerBatch == 0 {
			s.Pause()
			err = s.checkMemory(0)
		}
		return err == nil
	})
	if err = cmp.Or(err, listErr); err != nil {
		return err
	}
	return flush()
}

// expandLevel reports false if it stopped early, because of an error or because no property is open.
func (s *explorer) expandLevel(first, last int) (finished bool, err error) {
	for first < last {
		wanted, successorsWanted := s.updateOpen()
		if !wanted {
			return false, nil
		}
		s.deadlockOnly = !successorsWanted
		cores, end := s.cores(), min(last, first+s.roundSize)
		size := max(1, min(maxBatchSize, (end-first)/(cores*batchesPerWorker)))
		batches := s.takeBatches((end - first + size - 1) / size)
		err := s.inBatches(batches, func(w *worker, i int) {
			w.out.reset()
			for id := first + i*size; id < min(end, first+(i+1)*size) && w.err == nil; id++ {
				w.expand(uint32(id))
			}
		})
		if err != nil {
			return false, err
		}
		steps := end - first
		for i := range batches {
			steps += batches[i].steps
		}
		s.roundSize = max(cores, min(4*s.roundSize, stepsPerWorker*cores*(1+cores/16)*(end-first)/steps))
		if err := s.storeRound(batches, end); err != nil {
			return false, err
		}
		first = end
	}
	return true, nil
}

// storeRound stores and examines the candidates that are new. The states before expanded are not expanded again.
func (s *explorer) storeRound(batches []batch, expanded int) error {
	if err := s.deduplicate(batches); err != nil {
		return err
	}
	if err := s.inBatches(batches, func(w *worker, _ int) { w.commit() }); err != nil {
		return err
	}
	var findings []finding
	for i := range batches {
		findings = append(findings, batches[i].findings...)
	}
	if s.graph != nil {
		if err := s.inBatches(batches, func(w *worker, _ int) { w.resolve() }); err != nil {
			return err
		}
		for i := range batches {
			s.graph.add(&batches[i])
		}
	}
	s.reportProgress(expanded, false)
	if err := s.reportRound(findings); err != nil {
		return err
	}
	return s.releaseMemory(expanded)
}

// deduplicate finds the candidates that are new, and numbers them.
func (s *explorer) deduplicate(batches []batch) error {
	total, longest := 0, 0
	for i := range batches {
		total, longest = total+len(batches[i].candidates), max(longest, len(batches[i].candidates))
	}
	if total == 0 {
		return nil
	}
	if err := s.reserve(total, len(batches)*longest); err != nil {
		return err
	}
	r := insertion{&s.store, batches, uint32(s.store.size), uint32(longest)}
	err := s.inParallel(len(batches), func(_ *worker, i int) { r.enter(i) })
	if err = cmp.Or(err, s.inParallel(len(batches), func(_ *worker, i int) { r.count(i) })); err != nil {
		return err
	}
	for i := range batches {
		batches[i].first = s.store.size
		s.store.size += batches[i].added
	}
	return s.store.grow()
}

func (s *explorer) cores() int { return max(1, min(s.Cores(), len(s.workers))) }

func (s *explorer) inBatches(batches []batch, work func(w *worker, i int)) error {
	return s.inParallel(len(batches), func(w *worker, i int) {
		w.out = &batches[i]
		work(w, i)
	})
}

// inParallel has the workers do n pieces of work. Its error is that of the first piece that has one.
func (s *explorer) inParallel(n int, work func(w *worker, i int)) error {
	var taken atomic.Int64
	run := func(w *worker) {
		defer engine.Recover(&w.err)
		defer compact.Recover(&w.err)
		for w.err == nil {
			if w.piece = int(taken.Add(1)) - 1; w.piece >= n {
				return
			}
			s.Pause()
			s.unmapSpilled()
			work(w, w.piece)
		}
		taken.Store(int64(n))
	}
	var helpers sync.WaitGroup
	workers := s.workers[:max(1, min(s.cores(), n))]
	for _, w := range workers[1:] {
		helpers.Go(func() { run(w) })
	}
	run(workers[0])
	helpers.Wait()
	failed := slices.DeleteFunc(slices.Clone(workers), func(w *worker) bool { return w.err == nil })
	if len(failed) > 0 {
		return slices.MinFunc(failed, func(a, b *worker) int { return a.piece - b.piece }).err
	}
	return s.ctx.Err()
}
