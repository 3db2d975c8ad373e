package check

import (
	"slices"
	"time"

	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
)

// weigh gives an engine its share of the cores. An engine that another one outruns loses most of
// it, but never all: the next level may be much cheaper for it than for the other.
func (p *portfolio) weigh(j *job, all []*job) float64 {
	switch j.name {
	case chain.Name:
		if accounts, _ := p.read(); slices.ContainsFunc(accounts, func(a account) bool { return a.open() && a.by == ic3.Name && a.trace != nil }) {
			// It is the one to find a shorter trace than IC3's.
			return 3
		}
		// The violations that it finds at all, it finds early.
		if p.options.Prove {
			return max(1/(1+j.used.Seconds()), 0.1)
		}
		age := j.used.Seconds() / 3
		return max(3/(1+age*age), 0.1)
	case ic3.Name:
		// A proof can come at any depth, so depth says little about it.
		if p.options.Prove {
			return 1.5
		}
		return 1
	case kinduct.Name:
		return max(0.5/(1+j.used.Seconds()), 0.1)
	case lasso.Name:
		return max(lead(j, all, exploreName, sweep.CyclesName), 0.25)
	case sweep.CyclesName:
		return max(lead(j, all, exploreName, lasso.Name), 0.5)
	case exploreName:
		if p.livenessOpen() {
			return max(lead(j, all, lasso.Name, sweep.CyclesName), 0.1)
		}
		return max(lead(j, all, sweep.Name), 0.01)
	case sweep.Name:
		return max(lead(j, all, exploreName), 0.02)
	}
	return max(lead(j, all, exploreName, sweep.Name, ic3.Name), 0.05)
}

// warmUp is the time that an engine may take to get going before it is judged.
const warmUp = 20 * time.Millisecond

// lead is 1 unless a rival reached the depth that j is working on in less time than j has had.
// Then it is the ratio of those times.
func lead(j *job, all []*job, rivals ...string) float64 {
	ratio := 1.0
	for _, rival := range all {
		if next := len(j.usedAt); slices.Contains(rivals, rival.name) && next < len(rival.usedAt) {
			ratio = min(ratio, float64(rival.usedAt[next]+warmUp)/float64(j.used+warmUp))
		}
	}
	return ratio
}
