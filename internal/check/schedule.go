package check

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const timeSlice = 4 * time.Millisecond

// A scheduler shares the cores among jobs, in proportion to their weights.
type scheduler struct {
	cores int
	// weigh gives a job's share, which is positive. It is called with the mutex held.
	weigh func(j *job, all []*job) float64

	mutex sync.Mutex
	jobs  []*job
}

// A job is one engine at work on one encoding.
type job struct {
	name string
	// width is the number of cores that it keeps busy.
	width int
	// depth measures how far it has got.
	depth func() int

	// used is the core time that it has had, and usedAt[d] what it had had on first reaching depth d.
	used   time.Duration
	usedAt []time.Duration
	// debt is core time divided by weight. The jobs that owe least have the turn.
	debt float64
	// gate is nil while the job has the turn, and is closed when it gets it back.
	gate    atomic.Pointer[chan struct{}]
	waiting atomic.Int32
}

// pause blocks until the job has the turn.
func (j *job) pause(ctx context.Context) {
	gate := j.gate.Load()
	if gate == nil {
		// With every core busy, the goroutines that keep the books would otherwise wait for preemption.
		runtime.Gosched()
		return
	}
	j.waiting.Add(1)
	defer j.waiting.Add(-1)
	select {
	case <-*gate:
	case <-ctx.Done():
	}
}

func (s *scheduler) admit(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.jobs) > 0 {
		j.debt = s.jobs[0].debt
	}
	s.jobs = append(s.jobs, j)
	s.assign()
}

func (s *scheduler) dismiss(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
	s.assign()
}

// keepTime passes the turns on until the context ends.
func (s *scheduler) keepTime(ctx context.Context) {
	ticker := time.NewTicker(timeSlice)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		s.mutex.Lock()
		s.charge(elapsed)
		s.assign()
		s.mutex.Unlock()
	}
}

// charge bills the jobs that ran, among them those that have not yet noticed that their turn is over.
func (s *scheduler) charge(elapsed time.Duration) {
	var running []*job
	busy := 0
	for _, j := range s.jobs {
		if j.waiting.Load() == 0 {
			running, busy = append(running, j), busy+j.width
		}
	}
	for _, j := range running {
		share := elapsed * time.Duration(j.width*min(busy, s.cores)) / time.Duration(busy)
		j.used += share
		for depth := j.depth(); len(j.usedAt) <= min(depth, maxPacedDepth); {
			j.usedAt = append(j.usedAt, j.used)
		}
		j.debt += share.Seconds() / s.weigh(j, s.jobs)
	}
}

// maxPacedDepth bounds the record of a job's progress.
const maxPacedDepth = 1 << 16

func (s *scheduler) assign() {
	slices.SortStableFunc(s.jobs, func(a, b *job) int { return cmp.Compare(a.debt, b.debt) })
	busy := 0
	for _, j := range s.jobs {
		switch gate := j.gate.Load(); {
		case busy < s.cores:
			busy += j.width
			if gate != nil {
				j.gate.Store(nil)
				close(*gate)
			}
		case gate == nil:
			closed := make(chan struct{})
			j.gate.Store(&closed)
		}
	}
}
