package portfolio

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fathom/fathom/internal/engine"
)

// A scheduler shares the cores among jobs in proportion to their weights. The turn goes to those
// that are furthest behind their share.
type scheduler struct {
	cores int
	// clock is the core time that all jobs together have had.
	clock func() time.Duration

	mutex   sync.Mutex
	charged time.Duration // the clock at the last tick
	// jobs are at work, and all holds the finished ones too.
	jobs, all []*job
}

// A job is one engine at work on one encoding.
type job struct {
	name string
	// width is the number of cores that it can keep busy.
	width int
	// depth measures how far it has got.
	depth func() int
	// weigh gives its share, which is positive. It is called with the scheduler's mutex held.
	weigh func(j *job, all []*job) float64

	// used is the core time that it has had, and usedAt[d] what it had had on first reaching depth d.
	used   time.Duration
	usedAt []time.Duration
	// statesAt[d] is how many states it had listed then.
	statesAt []int64
	// usedBefore is what its engine had had on earlier encodings.
	usedBefore time.Duration
	// credit is the core time that it was due and has not had.
	credit time.Duration
	weight float64
	// cores is how many it may use at the moment.
	cores atomic.Int32
	// gate is nil while the job has a core, and is closed when it gets one again.
	gate    atomic.Pointer[chan struct{}]
	waiting atomic.Int32
	listing atomic.Pointer[engine.Listing]
}

// pause blocks until the job has the turn.
func (j *job) pause(ctx context.Context) {
	gate := j.gate.Load()
	if gate == nil {
		return
	}
	j.waiting.Add(1)
	defer j.waiting.Add(-1)
	select {
	case <-*gate:
	case <-ctx.Done():
	}
}

func (j *job) granted() int { return int(j.cores.Load()) }

func (j *job) grant(cores int) {
	j.cores.Store(int32(cores))
	switch gate := j.gate.Load(); {
	case cores > 0 && gate != nil:
		j.gate.Store(nil)
		close(*gate)
	case cores == 0 && gate == nil:
		j.gate.Store(new(make(chan struct{})))
	}
}

func (j *job) report(listing engine.Listing) { j.listing.Store(&listing) }

func (j *job) listed() engine.Listing {
	if listing := j.listing.Load(); listing != nil {
		return *listing
	}
	return engine.Listing{}
}

// admit starts a job, or lets one go on that was dismissed.
func (s *scheduler) admit(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Contains(s.all, j) {
		for _, earlier := range s.all {
			if earlier.name == j.name && !slices.Contains(s.jobs, earlier) {
				j.usedBefore += earlier.used
			}
		}
		s.all = append(s.all, j)
	}
	j.weight = j.weigh(j, s.jobs)
	s.jobs = append(s.jobs, j)
	s.assign()
}

func (s *scheduler) dismiss(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.charge()
	s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
	j.grant(j.width)
	s.assign()
}

// tick ends a time slice.
func (s *scheduler) tick() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.charge()
	s.assign()
}

// inspect shows the jobs that are at work, and all that there have been.
func (s *scheduler) inspect(look func(running, all []*job)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	look(s.jobs, s.all)
}

// processTime is the core time that the process has had. Unlike the clock, it does not age the
// jobs while other processes have the machine.
func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// charge splits time among the jobs that ran, also those that have not yet noticed that their turn is over.
func (s *scheduler) charge() {
	spent := s.clock() - s.charged
	s.charged += spent
	cores, busy, due := make([]int, len(s.jobs)), 0, s.due()
	for i, j := range s.jobs {
		if cores[i] = j.granted(); cores[i] == 0 && j.waiting.Load() == 0 {
			cores[i] = 1
		}
		busy += cores[i]
	}
	for i, j := range s.jobs {
		share := spent * time.Duration(cores[i]) / time.Duration(max(busy, 1))
		j.used += share
		for depth := j.depth(); len(j.usedAt) <= min(depth, maxTimedDepth); {
			j.usedAt, j.statesAt = append(j.usedAt, j.used), append(j.statesAt, j.listed().States)
		}
		j.weight = j.weigh(j, s.jobs)
		j.credit = min(j.credit+time.Duration(float64(spent)*due[i])-share, mostCredit)
	}
}

// due is each job's part of the core time. What a job cannot use for want of width goes to the others.
func (s *scheduler) due() []float64 {
	order, weights, widths := make([]int, len(s.jobs)), 0.0, 0
	for i, j := range s.jobs {
		order[i], weights, widths = i, weights+j.weight, widths+j.width
	}
	density := func(i int) float64 { return s.jobs[i].weight / float64(s.jobs[i].width) }
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(density(b), density(a)) })
	parts, left := make([]float64, len(s.jobs)), 1.0
	for _, i := range order {
		j := s.jobs[i]
		parts[i] = min(left*j.weight/max(weights, j.weight), float64(j.width)/float64(min(s.cores, widths)))
		left, weights = left-parts[i], weights-j.weight
	}
	return parts
}

// assign gives each core to the job with the most credit, counting the cores that it has been given before.
func (s *scheduler) assign() {
	grants := make([]int, len(s.jobs))
	credit := func(i int) time.Duration { return s.jobs[i].credit - time.Duration(grants[i])*timeSlice }
	for range s.cores {
		best := -1
		for i, j := range s.jobs {
			if grants[i] < j.width && (best < 0 || credit(i) > credit(best)) {
				best = i
			}
		}
		if best >= 0 {
			grants[best]++
		}
	}
	for i, j := range s.jobs {
		j.grant(grants[i])
	}
}
