package portfolio

import "time"

// These are core times. They decide who has the turn and how short a trace gets, and never a verdict.
const (
	// timeSlice is long against the cost of a switch, and short against the quickest useful run.
	timeSlice = 10 * time.Millisecond
	// mostCredit keeps a job that could not use its share from taking the cores for long afterwards.
	mostCredit = 100 * timeSlice
	// warmUp is what an engine may take to get going before its speed is compared with another's.
	warmUp = 20 * time.Millisecond
	// costlyState is several times what the interpreter takes for a state of Raft or Paxos, and
	// slowAfter is when its caches are warm enough to tell.
	costlyState = 80 * time.Microsecond
	slowAfter   = 300 * time.Millisecond
	// traceShortening is spent on a shorter trace without Options.Shortest. Most traces shrink at once or not at all.
	traceShortening = 400 * time.Millisecond
	// longTraceShortening replaces it for a trace of IC3's or of the diagrams', which can be several times too long.
	longTraceShortening = 9 * time.Second
	// errorSearchTime is spent on evaluation errors after all else is violated, when they cannot change the verdict.
	errorSearchTime = 100 * time.Millisecond
)

const (
	// leastPart is what an engine keeps of its share however soon a listing will finish.
	leastPart = 0.01
	// shortWait, in seconds, is a forecast at which the other engines get half their parts: there is little to save.
	shortWait = 10
	// steepLevel is twice the factor by which a level of Raft or Paxos multiplies the time.
	steepLevel = 4
	// leastSlowing is the ratio between two successive factors of growth above which the noise could explain it.
	leastSlowing = 0.9
	// tooManyToList takes a listing minutes and gigabytes.
	tooManyToList = 30_000_000
	// maxTimedDepth bounds the record of a job's progress.
	maxTimedDepth = 1 << 16
)

// These are clock times.
const (
	// windDown is how long a finished run waits for its engines, which have nothing to add by then.
	windDown = 200 * time.Millisecond
	// rateWindow is the span over which the rate of a listing is measured.
	rateWindow = 2 * time.Second
)

// These are counts. They can decide a verdict, so they are the same on every machine.
const (
	// EffortStates is how many states are listed in search of a lasso beyond the depth that was asked for.
	EffortStates = 2_000_000
	// effortWidenings ends that search on a model whose values grow for ever.
	effortWidenings = 12
	// noDepthWidenings and noDepthGates end a search that need not cover any depth. Of a larger circuit, not even two
	// steps would be unrolled.
	noDepthWidenings = 3
	noDepthGates     = 100_000

	// overflowSteps is how far a walk looks for an overflow before a proof over unbounded integers counts,
	// and overflowSuccessors how many states it may compute for that.
	overflowSteps      = 1 << 16
	overflowSuccessors = 1 << 18
	// overflowStates is how many states are listed for the same purpose. They take a fraction of a second.
	overflowStates = 1 << 17
	// unboundedWidenings and unboundedDepth end the attempt at such a proof. One that needs a longer
	// induction than this is rarely found at all.
	unboundedWidenings = 8
	unboundedDepth     = 64

	// effortWalks is how many random walks are made on a model that every other search has given up on.
	effortWalks = 2000

	// viewStates is how many states are listed in search of a lasso that only a VIEW closes, and
	// viewRepeats for how many steps the spec must be able to go round it.
	viewStates  = 500_000
	viewRepeats = 1000
)

const (
	// firstWalkHorizon is the depth of interest for the first walks of a search without a bound. Most bugs of real protocols lie within it.
	firstWalkHorizon = 40
	// walkMemory ends an episode of walks. Its states only serve as starting points, so more would add little.
	walkMemory = 256 << 20
	// coresPerCopy leaves most of many cores to the listings, which can use them all.
	coresPerCopy = 4
)

// The walks whose states a layout is guessed from. Their budgets count successors.
const (
	// longestWalk holds for a search without a depth, too.
	longestWalk = 64
	firstBudget = 6000
	// The walks from where a behaviour left the layout meet the values that would be missed next.
	nearbyWalk   = 24
	nearbyBudget = 2000
)

// The encodings with slots.
const (
	// mostForBits is the size of pool up to which the engines other than chain keep a bit for each member.
	// Few of those members are ever reached, and on bits sweep can still beat the interpreter.
	mostForBits = 20_000
	// firstChainEffort is the effort, for each term of an encoding, that chain spends on it before it follows
	// an overflow. That is some ten times the cost of encoding, and it grows by as much with each widening.
	firstChainEffort = 10_000
)

// copies is how many searches with different seeds a randomised engine gets.
func (o Options) copies() int {
	if o.Engine != "" {
		return o.Workers
	}
	return max(1, o.Workers/coresPerCopy)
}

// tableMemory is what each engine that stores states may use. Two of them can be large at once.
func (o Options) tableMemory() int64 {
	switch {
	case o.Engine != "":
		return o.MaxMemory / 4 * 3
	case o.Spill != "":
		return o.MaxMemory / 4 // the run is meant to outlast full tables, while the solvers go on growing
	}
	return o.MaxMemory / 5 * 2
}
