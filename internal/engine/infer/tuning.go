package infer

const (
	// Samples is the number of states that a search is best given.
	Samples = 30_000
	// LightCubes is the weight to try first, since the number of cubes is exponential in it.
	LightCubes = 4
	// HeavyCubes is the weight to try last.
	HeavyCubes = 6
	// maxCandidates is how many plausible lemmas are compared for one counterexample.
	maxCandidates = 24
	// hardQuery is the conflicts after which a query ends the search.
	hardQuery = 300_000
	// lemmaSize is what a lemma counts for besides its cost: more than a cost can make up for.
	lemmaSize = 1000
)

// Effort is counted in units of about a nanosecond. Each call of Search.spend estimates the work beside it.
const (
	engineEffort = 30_000_000_000
	pollEvery    = 1_000_000
	// The attempt to replace one lemma gets one part in replacingShare, so that some is left for the others.
	replacingShare = 8
)

// Limits on the atoms of a system, whose number is quadratic in the integers, and cubic with sums.
const (
	maxCompared  = 24 // integers that each is compared with
	maxConstants = 8
	maxSummed    = 8   // integers among which sums and offsets are tried
	maxRelated   = 100 // variables of a linear equation
)
