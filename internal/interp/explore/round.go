package explore

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	statesPerBatch   = 16
	batchesPerWorker = 32
)

// A batch is what one worker found for a few consecutive states.
type batch struct {
	steps []step
	// keys holds the targets of the steps that the store lacks, and values the values that it lacks.
	keys   []uint32
	values []value.Value
	// labels holds a label for each step that is an edge, or for each examined state.
	labels   []byte
	findings []finding
}

// A step leads to a state in the store, or to the next of its batch's keys if to is unknown.
type step struct {
	from, to uint32
	edge     bool
}

// A finding is a violation at a stored state, or on a step from there to one more.
type finding struct {
	property int
	at       uint32
	then     value.State
}

func (b *batch) reset() {
	*b = batch{b.steps[:0], b.keys[:0], b.values[:0], b.labels[:0], b.findings[:0]}
}

func (b *batch) bytes() int64 { return int64(12*len(b.steps) + 4*len(b.keys) + 128*len(b.values)) }

func (s *search) start() error {
	if wanted, _ := s.refresh(); !wanted {
		return nil
	}
	var found batch
	var err error
	w := &worker{search: s, Judge: s.workers[0].Judge, out: &found, from: unknown}
	flush := func() error {
		defer found.reset()
		return s.absorb([]batch{found})
	}
	listErr := w.Initial(s.model.Init, func(branch eval.Step) bool {
		if w.follow(branch) && len(found.steps) >= len(s.batches)*statesPerBatch {
			err = flush()
		}
		return err == nil && w.err == nil
	})
	if err = cmp.Or(err, w.err, listErr); err != nil {
		return err
	}
	return flush()
}

// expandLevel reports false if it stopped early, because of an error or because no property is open.
func (s *search) expandLevel(first, last int) (finished bool, err error) {
	for first < last {
		wanted, successorsWanted := s.refresh()
		if !wanted {
			return false, nil
		}
		s.probing = !successorsWanted
		end := min(last, first+len(s.batches)*statesPerBatch)
		batches, err := s.inParallel(first, end, (*worker).expand)
		if err == nil {
			err = s.absorb(batches)
		}
		if err != nil {
			return false, err
		}
		first = end
	}
	return true, nil
}

// absorb adds the targets of the batches' steps, and examines those that are new.
func (s *search) absorb(batches []batch) error {
	first := s.store.size()
	for i := range batches {
		s.report(batches[i].findings)
		s.merge(&batches[i])
	}
	for first < s.store.size() {
		end := min(s.store.size(), first+len(s.batches)*statesPerBatch)
		examined, err := s.inParallel(first, end, (*worker).examine)
		if err != nil {
			return err
		}
		for i := range examined {
			s.report(examined[i].findings)
			s.graph.addStates(examined[i].labels)
		}
		first = end
	}
	return s.checkMemory(0)
}

func (s *search) merge(b *batch) {
	keys, values, labels := b.keys, b.values, b.labels
	for _, step := range b.steps {
		if step.to == unknown {
			k := key(keys[:s.store.width])
			for i, id := range k[:len(k)-1] {
				if id == unknown {
					k[i], values = s.store.addValue(values[0]), values[1:]
				}
			}
			step.to, keys = s.store.add(k, step.from), keys[len(k):]
		}
		if step.edge {
			labels = s.graph.addEdge(step.from, step.to, labels)
		}
	}
}

func (s *search) report(findings []finding) {
	for _, f := range findings {
		if s.reached[f.property] {
			continue
		}
		s.reached[f.property] = true
		states := s.store.path(f.at)
		if f.then != nil {
			states = append(states, f.then)
		}
		s.ledger.Reach(f.property, replay.Claim{Property: s.model.Properties[f.property], States: states})
	}
}

// inParallel has the workers do the work for each of some states, and returns their batches in order.
func (s *search) inParallel(first, last int, work func(*worker, int)) ([]batch, error) {
	batches := s.batches[:(last-first+statesPerBatch-1)/statesPerBatch]
	var taken atomic.Int64
	run := func(w *worker) {
		defer engine.Recover(&w.err)
		for i := int(taken.Add(1)) - 1; i < len(batches) && w.err == nil; i = int(taken.Add(1)) - 1 {
			w.out = &batches[i]
			w.out.reset()
			s.Pause()
			for id := first + i*statesPerBatch; id < min(last, first+(i+1)*statesPerBatch) && w.err == nil; id++ {
				work(w, id)
			}
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:max(1, min(s.Cores(), len(batches)))] {
		helpers.Go(func() { run(w) })
	}
	run(s.workers[0])
	helpers.Wait()
	if i := slices.IndexFunc(s.workers, func(w *worker) bool { return w.err != nil }); i >= 0 {
		return nil, s.workers[i].err
	}
	return batches, nil
}
