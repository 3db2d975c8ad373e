package portfolio

import (
	"slices"

	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
)

// A standing is what a job's share of the cores depends on. An engine that another one outruns
// loses most of its share, but never all: the next level may be much cheaper for it.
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

func exploreShare(s standing) float64 {
	if s.run.livenessOpen() {
		return max(s.pace(lasso.Name, sweep.CyclesName), 0.1)
	}
	return max(s.pace(sweep.Name), 0.01)
}

func walkShare(s standing) float64 { return min(0.05+s.used.Seconds()/4, 0.5) }

func encoderShare(s standing) float64 { return max(1/(1+2*s.used.Seconds()), 0.3) }

func sweepShare(s standing) float64 { return max(s.pace(exploreName), 0.02) }

func cyclesShare(s standing) float64 { return max(s.pace(exploreName, lasso.Name), 0.5) }

// bddShare is large because the engine gives up by itself where its diagrams grow.
func bddShare(s standing) float64 {
	if s.run.options.proves() {
		return 3
	}
	return 1
}

func l2sShare(s standing) float64 { return max(0.5/(1+s.used.Seconds()), 0.25) }

func lassoShare(s standing) float64 { return max(s.pace(exploreName, sweep.CyclesName), 0.25) }

func bmcShare(s standing) float64 { return max(s.pace(exploreName, sweep.Name, ic3.Name), 0.05) }

func kinductShare(s standing) float64 { return max(0.5/(1+s.used.Seconds()), 0.1) }

// inferShare is large at first: where the engine succeeds, it mostly does within seconds.
func inferShare(s standing) float64 { return max(6/(1+s.used.Seconds()/4), 0.3) }

// ic3Share ignores depth, since a proof can come at any.
func ic3Share(s standing) float64 {
	if s.run.options.proves() {
		return 1.5
	}
	return 1
}

// chainShare falls with age: the violations that it finds at all, it finds early.
func chainShare(s standing) float64 {
	if slices.ContainsFunc(s.run.ledger.Entries(), func(r record) bool { return r.Open() && r.TraceBy == ic3.Name }) {
		return 3 // it is the one to shorten IC3's trace
	}
	if s.run.options.proves() {
		return max(1/(1+s.used.Seconds()), 0.1)
	}
	age := s.used.Seconds() / 3
	return max(3/(1+age*age), 0.1)
}
