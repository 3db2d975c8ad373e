package check

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const timeSlice = 10 * time.Millisecond

// A scheduler shares the cores among jobs, in proportion to their weights.
type scheduler struct {
	cores int
	// weigh gives a job's share, which is positive. It is called with the mutex held.
	weigh func(j *job, all []*job) float64

	mutex sync.Mutex
	jobs  []*job
	// occupied counts the cores that are busy with other work than jobs.
	occupied int
}

// A job is one engine at work on one encoding.
type job struct {
	name string
	// width is the number of cores that it can keep busy.
	width int
	// depth measures how far it has got.
	depth func() int

	// used is the core time that it has had, and usedAt[d] what it had had on first reaching depth d.
	used   time.Duration
	usedAt []time.Duration
	// debt is core time divided by weight. The jobs that owe least have the turn.
	debt, weight float64
	// cores is how many it may use at the moment.
	cores atomic.Int32
	// gate is nil while the job has a core, and is closed when it gets one again.
	gate    atomic.Pointer[chan struct{}]
	waiting atomic.Int32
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
		shut := make(chan struct{})
		j.gate.Store(&shut)
	}
}

func (s *scheduler) admit(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.jobs) > 0 {
		j.debt = slices.MinFunc(s.jobs, func(a, b *job) int { return cmp.Compare(a.debt, b.debt) }).debt
	}
	j.weight = s.weigh(j, s.jobs)
	s.jobs = append(s.jobs, j)
	s.assign()
}

func (s *scheduler) dismiss(j *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
	s.assign()
}

// occupy keeps a core free for work that cannot pause.
func (s *scheduler) occupy(work func()) {
	s.mutex.Lock()
	s.occupied++
	s.assign()
	s.mutex.Unlock()
	defer func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.occupied--
		s.assign()
	}()
	work()
}

// keepTime passes the turns on until the context ends.
func (s *scheduler) keepTime(ctx context.Context) {
	ticker := time.NewTicker(timeSlice)
	defer ticker.Stop()
	for last := processTime(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		spent := processTime() - last
		last += spent
		s.mutex.Lock()
		s.charge(spent)
		s.assign()
		s.mutex.Unlock()
	}
}

// processTime is the core time that the process has had. Unlike the clock, it does not age the
// jobs while other processes have the machine.
func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// charge splits time among the jobs that ran, also those that have not yet noticed that their turn is over.
func (s *scheduler) charge(spent time.Duration) {
	cores, busy := make([]int, len(s.jobs)), s.occupied
	for i, j := range s.jobs {
		if cores[i] = j.granted(); cores[i] == 0 && j.waiting.Load() == 0 {
			cores[i] = 1
		}
		busy += cores[i]
	}
	for i, j := range s.jobs {
		share := spent * time.Duration(cores[i]) / time.Duration(max(busy, 1))
		j.used += share
		for depth := j.depth(); len(j.usedAt) <= min(depth, maxPacedDepth); {
			j.usedAt = append(j.usedAt, j.used)
		}
		weight := s.weigh(j, s.jobs)
		j.debt, j.weight = j.debt+share.Seconds()/weight, weight
	}
}

// maxPacedDepth bounds the record of a job's progress.
const maxPacedDepth = 1 << 16

// assign gives each core to the job that owes least, counting the cores that it has been given before.
func (s *scheduler) assign() {
	grants := make([]int, len(s.jobs))
	owed := func(i int) float64 { return s.jobs[i].debt + float64(grants[i])*timeSlice.Seconds()/s.jobs[i].weight }
	for range max(s.cores-s.occupied, 1) {
		best := -1
		for i, j := range s.jobs {
			if grants[i] < j.width && (best < 0 || owed(i) < owed(best)) {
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
