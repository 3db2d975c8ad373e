package portfolio

import (
	"math"
	"testing"
	"time"
)

// A clock is core time that a test moves on by hand.
type clock struct{ now time.Duration }

func (c *clock) read() time.Duration { return c.now }

// runSlices lets every job use the cores that it is granted, and no others.
func runSlices(s *scheduler, c *clock, slices int) {
	for range slices {
		for _, j := range s.jobs {
			j.waiting.Store(int32(1 - min(j.granted(), 1)))
			c.now += time.Duration(j.granted()) * timeSlice
		}
		s.tick()
	}
}

func fixedJob(weight float64, width int) *job {
	return &job{width: width, depth: func() int { return 0 }, weigh: func(*job, []*job) float64 { return weight }}
}

func TestCoreTimeFollowsTheWeights(t *testing.T) {
	var c clock
	s, jobs := &scheduler{cores: 2, clock: c.read}, []*job{fixedJob(8, 2), fixedJob(1, 1), fixedJob(1, 1)}
	for _, j := range jobs {
		s.admit(j)
	}
	runSlices(s, &c, 1000)
	for i, want := range []float64{0.8, 0.1, 0.1} {
		if got := float64(jobs[i].used) / float64(c.now); math.Abs(got-want) > 0.01 {
			t.Errorf("job %d had %.3f of the time, want %.1f", i, got, want)
		}
	}
}

func TestNoCoreIdlesBehindANarrowJob(t *testing.T) {
	var c clock
	s, heavy, light := &scheduler{cores: 4, clock: c.read}, fixedJob(100, 1), fixedJob(1, 4)
	s.admit(heavy)
	s.admit(light)
	if runSlices(s, &c, 10); heavy.granted() != 1 || light.granted() != 3 {
		t.Errorf("got %d and %d cores", heavy.granted(), light.granted())
	}
}

func TestALateJobGetsNoCreditForThePast(t *testing.T) {
	var c clock
	s, early, late := &scheduler{cores: 1, clock: c.read}, fixedJob(1, 1), fixedJob(1, 1)
	s.admit(early)
	runSlices(s, &c, 500)
	s.admit(late)
	if runSlices(s, &c, 100); late.used != 50*timeSlice {
		t.Errorf("it had %v of 100 slices", late.used)
	}
}

func TestPaceIsTheRatioOfTheTimesForOneDepth(t *testing.T) {
	slow := &job{name: "slow", used: time.Second - warmUp, usedAt: []time.Duration{0}}
	fast := &job{name: "fast", usedAt: []time.Duration{0, 100*time.Millisecond - warmUp}}
	all := []*job{slow, fast}
	if behind, ahead := (shareInputs{job: slow, running: all}).relativeSpeed("fast"), (shareInputs{job: fast, running: all}).relativeSpeed("slow"); behind != 0.1 || ahead != 1 {
		t.Errorf("got %v and %v", behind, ahead)
	}
}
