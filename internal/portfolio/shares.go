package portfolio

import (
	"math"
	"slices"
	"sort"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/diagram"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
)

// The listing that leads has the share 1. The other engines may need far less time than it does, or
// never finish, and nothing tells which. So each has a large share for its first seconds and a small one
// later, and all have small ones while a listing is about to finish. None ever loses its whole share.

// A standing is what a job's share of the cores depends on.
type standing struct {
	*job
	rivals []*job
	run    *portfolio
}

// pace is 1 unless one of the named engines reached the depth that this job is working on in less
// time than it has had. Then it is the ratio of those times.
func (s standing) pace(names ...string) float64 {
	ratio := 1.0
	for _, rival := range s.rivals {
		if next := len(s.usedAt); slices.Contains(names, rival.name) && next < len(rival.usedAt) {
			ratio = min(ratio, float64(rival.usedAt[next]+warmUp)/float64(s.used+warmUp))
		}
	}
	return ratio
}

// fading falls from first to last, and is half of first after that many seconds.
func (s standing) fading(first, seconds, last float64) float64 {
	age := s.used.Seconds() / seconds
	return max(first/(1+age*age), last)
}

// need scales the shares of the other engines: it is 1 unless a listing is expected to reach the depth soon.
func (s standing) need() float64 {
	depth, least := s.run.options.SafetyDepth, math.Inf(1)
	for _, rival := range s.rivals {
		if depth < engine.Unlimited && (rival.name == exploreName || rival.name == sweep.Name) {
			least = min(least, rival.forecast(depth))
		}
	}
	if s.run.livenessOpen() {
		return 1
	}
	return min(max(least/hopelessSeconds, leastNeed), 1)
}

// forecast is the core time, in seconds, in which the job will reach a depth if its time goes on
// growing as a power of the depth. That is about so for protocols, whose levels grow ever more slowly.
func (j *job) forecast(depth int) float64 {
	reached := len(j.usedAt) - 1
	if reached < 1 || j.used < warmUp {
		return j.used.Seconds()
	}
	// The level in progress counts as done, at the time that has been used so far.
	earlier := max(1, sort.Search(reached, func(d int) bool { return j.usedAt[d] > j.used/8 })-1)
	power := math.Log(float64(j.used)/float64(max(j.usedAt[earlier], j.used/8))) / math.Log(float64(reached+1)/float64(earlier))
	return j.used.Seconds() * math.Pow(max(float64(depth)/float64(reached+1), 1), power)
}

func exploreShare(s standing) float64 {
	if s.run.livenessOpen() {
		return max(s.pace(lasso.Name, sweep.CyclesName), 0.1)
	}
	return max(s.pace(sweep.Name), 0.01)
}

func sweepShare(s standing) float64 { return max(s.pace(exploreName), 0.02) }

// encoderShare is whole at first, since a model that is quick to encode is mostly far quicker to sweep.
func encoderShare(s standing) float64 {
	return max(s.fading(1, 0.1, 0.08), s.need()*s.fading(1, 4, 0.15))
}

func walkShare(s standing) float64 { return s.need() * s.fading(0.5, 8, 0.05) }

// chainShare is the largest where a search has a depth: that is how deep bugs are looked for.
func chainShare(s standing) float64 {
	switch {
	case slices.ContainsFunc(s.run.ledger.Entries(), func(r record) bool { return r.Open() && findsLongTraces(r.TraceBy) }):
		return 3 // it is the one to shorten them
	case s.run.options.proves():
		return s.fading(1, 1, 0.05)
	}
	return s.need() * s.fading(3, 20, 0.3)
}

func findsLongTraces(engine string) bool { return engine == ic3.Name || engine == diagram.Name }

// ic3Share ignores depth, since a proof can come at any.
func ic3Share(s standing) float64 {
	if s.run.options.proves() {
		return s.fading(1.5, 5, 0.1)
	}
	return s.need() * s.fading(1, 1, 0.05)
}

// bddShare is large because the engine gives up by itself where its diagrams grow.
func bddShare(s standing) float64 {
	if s.run.livenessOpen() {
		return 3
	}
	if s.run.options.proves() {
		return s.fading(2, 3, 0.1)
	}
	return max(s.fading(1, 0.1, 0.02), s.need()*s.fading(1, 2, 0.05))
}

func bmcShare(s standing) float64 {
	return s.need() * max(s.pace(exploreName, sweep.Name, ic3.Name), 0.02)
}

func cyclesShare(s standing) float64 { return max(s.pace(exploreName, lasso.Name), 0.5) }

func lassoShare(s standing) float64 { return max(s.pace(exploreName, sweep.CyclesName), 0.25) }

func l2sShare(s standing) float64 { return s.fading(0.5, 1, 0.25) }

func kinductShare(s standing) float64 { return s.fading(0.5, 1, 0.1) }

// inferShare is large at first: where the engine succeeds, it mostly does within seconds.
func inferShare(s standing) float64 { return s.fading(6, 4, 0.3) }
