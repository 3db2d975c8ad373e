package portfolio

import (
	"math"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/diagram"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/tla/model"
)

// The listing that leads has the share 1. The other engines may need far less time than it does, or
// never finish, and nothing tells which. So each has a large share until it has had a small part of the
// time that the listing is forecast to take, and little after that. None ever loses its whole share.

// shareInputs are what a job's share of the cores depends on.
type shareInputs struct {
	*job
	running []*job
	run     *portfolio
}

// relativeSpeed is 1 unless one of the named engines is quicker than this job, at the greatest depth at which
// they can be compared. Then it is the ratio of their times.
func (s shareInputs) relativeSpeed(names ...string) float64 {
	ratio := 1.0
	for _, other := range s.running {
		next, othersLast := len(s.usedAt), len(other.usedAt)-1
		switch {
		case !slices.Contains(names, other.name) || othersLast < 0:
		case next <= othersLast:
			ratio = min(ratio, float64(other.usedAt[next]+warmUp)/float64(s.used+warmUp))
		default:
			ratio = min(ratio, float64(other.used+warmUp)/float64(s.usedAt[othersLast]+warmUp))
		}
	}
	return ratio
}

// decay falls from first to last, and is half of first after that many seconds on all encodings together.
func (s shareInputs) decay(first, seconds, last float64) float64 {
	age := (s.usedBefore + s.used).Seconds() / seconds
	return max(first/(1+age*age), last)
}

// budget scales a share: it is 1 until the engine has had about that part of the expected time.
func (s shareInputs) budget(part float64) float64 {
	expected := s.expectedTime()
	allowed := part * expected / (1 + shortWait/expected)
	spent := (s.usedBefore + s.used).Seconds() / (allowed + timeSlice.Seconds())
	return max(1/(1+math.Pow(spent, 6)), leastPart)
}

// expectedTime is the forecast of the listing that is deepest; one that lags has seen too little to tell.
// Liveness has no forecast, so there it is the time so far.
func (s shareInputs) expectedTime() float64 {
	var leader *job
	total := 0.0
	for _, other := range s.running {
		total += (other.usedBefore + other.used).Seconds()
		if (other.name == exploreName || other.name == sweep.Name) && (leader == nil || len(other.usedAt) > len(leader.usedAt)) {
			leader = other
		}
	}
	switch {
	case s.run.livenessOpen():
		return total
	case leader == nil:
		return math.Inf(1)
	}
	return leader.forecast(s.run.options.SafetyDepth)
}

// listingFactor scales the share of a listing: it is 1 unless the diagrams hold more states than a table can.
func (s shareInputs) listingFactor() float64 {
	if slices.ContainsFunc(s.running, func(j *job) bool { return j.name == diagram.Name && j.listed().States > tooManyToList }) {
		return 0.05
	}
	return 1
}

// sweepFinished reports that sweep has listed all states, so that cycles is sure to finish too.
func (s shareInputs) sweepFinished() bool {
	listed := s.run.found().listed
	return listed != nil && listed.Engine == sweep.Name
}

// exploreShare stays large for liveness while the listings of a circuit may have to start again after a widening.
func exploreShare(s shareInputs) float64 {
	switch {
	case s.run.livenessOpen() && s.sweepFinished():
		return 0.3
	case s.run.livenessOpen():
		return s.listingFactor() * max(s.relativeSpeed(lasso.Name, sweep.CyclesName), s.decay(3, 3, 0.1))
	}
	return s.listingFactor() * max(math.Pow(s.relativeSpeed(sweep.Name), 2), 0.01)
}

func sweepShare(s shareInputs) float64 {
	if slices.ContainsFunc(s.running, isSlowInterpreter) {
		return s.listingFactor() * max(s.relativeSpeed(exploreName), s.decay(2, 1, 0.02))
	}
	return s.listingFactor() * max(s.relativeSpeed(exploreName), 0.02)
}

// encoderShare is whole at first, since a model that is quick to encode is mostly far quicker to sweep.
func encoderShare(s shareInputs) float64 {
	if s.run.livenessOpen() || slices.ContainsFunc(s.running, isSlowInterpreter) {
		return s.decay(1, 4, 0.15)
	}
	return max(s.decay(1, 0.1, 0.08), s.budget(0.1)*s.decay(1, 4, 0.15))
}

// isSlowInterpreter recognises a search whose time goes into repeated successors or wide quantifiers,
// which a circuit shares: each state costs much, or the level in progress far more than all before it.
func isSlowInterpreter(j *job) bool {
	if j.name != exploreName || j.used < slowAfter {
		return false
	}
	return len(j.usedAt) == 0 || j.used > steepLevel*j.usedAt[len(j.usedAt)-1] || j.used > time.Duration(j.listed().States)*costlyState
}

// walkShare is large where a search has a depth: that is how deep bugs are looked for.
func walkShare(s shareInputs) float64 {
	if s.run.options.proves() {
		return s.budget(0.04) * s.decay(0.5, 8, 0.05)
	}
	return max(s.budget(0.04)*s.decay(0.5, 8, 0.05), s.budget(0.08)*min(2*s.used.Seconds(), s.decay(4, 20, 0.3)))
}

// chainShare is large for the same reason.
func chainShare(s shareInputs) float64 {
	switch {
	case slices.ContainsFunc(s.run.ledger.Entries(), func(r record) bool { return r.Open() && findsLongTraces(r.TraceBy) }):
		return 3 // it is the one to shorten them
	case s.run.options.proves():
		return s.budget(0.02) * s.decay(0.5, 1, 0.05)
	}
	return s.budget(0.14) * s.decay(4, 20, 0.3)
}

func findsLongTraces(engine string) bool { return engine == ic3.Name || engine == diagram.Name }

// ic3Share ignores depth, since a proof can come at any.
func ic3Share(s shareInputs) float64 {
	if s.run.options.proves() {
		return max(s.decay(4, 0.1, 0), s.budget(0.12)*s.decay(4, 15, 0.2))
	}
	return s.budget(0.02) * s.decay(1, 0.5, 0.05)
}

// bddShare is large because the engine gives up by itself where its diagrams grow.
func bddShare(s shareInputs) float64 {
	if s.run.livenessOpen() {
		return 3
	}
	if s.run.options.proves() {
		return max(s.decay(1, 0.1, 0), s.budget(0.03)*s.decay(1, 2, 0.1))
	}
	return max(s.decay(1, 0.05, 0.02), s.budget(0.02)*s.decay(1, 0.5, 0.05))
}

func bmcShare(s shareInputs) float64 {
	if s.run.options.proves() {
		return s.budget(0.01) * s.decay(0.3, 0.5, 0.03)
	}
	return s.budget(0.02) * max(s.relativeSpeed(exploreName, sweep.Name, ic3.Name), 0.02)
}

func cyclesShare(s shareInputs) float64 {
	if s.sweepFinished() {
		return 3
	}
	return s.listingFactor() * max(s.relativeSpeed(exploreName, lasso.Name), 0.5)
}

// lassoShare fades where no depth would be enough.
func lassoShare(s shareInputs) float64 {
	if s.run.options.required(model.Liveness) == engine.Unlimited {
		return s.decay(1, 2, 0.1)
	}
	return max(s.relativeSpeed(exploreName, sweep.CyclesName), 0.25)
}

// overflowShare is large because a finished proof waits for that walk.
func overflowShare(shareInputs) float64 { return 8 }

func l2sShare(s shareInputs) float64 { return s.decay(0.5, 1, 0.25) }

func kinductShare(s shareInputs) float64 { return s.decay(0.5, 1, 0.1) }

// inferShare is large at first: where the engine succeeds, it mostly does within seconds.
func inferShare(s shareInputs) float64 { return s.decay(4, 2, 0.2) }
