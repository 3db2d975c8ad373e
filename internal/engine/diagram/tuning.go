package diagram

// tuning holds the limits that tests lower. A step takes 0.1 to 0.4 microseconds.
type tuning struct {
	// nodes keeps the memory under about 1 GB. A collection drops cached results that saturation may
	// need again, so it waits for much garbage.
	nodes, garbage int
	// buildSteps are for translating the actions together, and goalSteps for translating a goal over all states.
	buildSteps, goalSteps int64
	// After trialSteps the engine gives up whenever it has taken more than stepsPerState for each state.
	trialSteps, stepsPerState int64
	// firstSlice is the work after which the searches first take turns. Each later slice is longer.
	firstSlice int64
	// shortestSteps go into a breadth-first search for a path, before a longer path is taken.
	shortestSteps int64
	// siftAt is the number of nodes in the reached states at which they are next sifted.
	siftAt int
}

func defaultTuning() tuning {
	return tuning{
		nodes: 1 << 24, garbage: 1 << 22, buildSteps: 1 << 22, goalSteps: 1 << 19, trialSteps: 1 << 23, stepsPerState: 32,
		firstSlice: 1 << 14, shortestSteps: 1 << 19, siftAt: 1 << 11,
	}
}

const (
	// effortSteps is what Cycles may spend.
	effortSteps = 1 << 24
	// smallDiagram is a number of nodes at which a backward search is worth going on with, however small the reached states are.
	smallDiagram = 1 << 15
	// clusterSize is the most nodes to which the parts of a union are joined. The whole may be as large as their product.
	clusterSize = 1 << 10
	// splitDepth is how many alternations of /\ and \/ translator.within follows. Parts that are shared below them
	// would be followed again and again.
	splitDepth = 3
)

// The order of the variables.
const (
	// wideNumber is the fewest digits at which numbers are interleaved. A sum or a comparison of two
	// numbers that are apart needs a node for each value of one, which is cheap only while they are narrow.
	wideNumber = 7
	// maxSupportWords bounds the table of the fields that each gate reads, at 32 MB.
	maxSupportWords = 1 << 22
	// FORCE finds a local minimum, so it has several starts. forceWork bounds its visits to members of
	// hyperedges, at some tens of milliseconds.
	forceStarts = 8
	forceRounds = 30
	forceWork   = 1 << 23
	// maxSiftedWidth is the most bits of a block that is sifted: it has an arc for each value.
	maxSiftedWidth = 10
	// siftSteps is what sifting gets beyond the steps of the search so far.
	siftSteps = 1 << 22
	// Sifting does not see how large the actions become. So an order is dropped if translating them takes more
	// than rebuildFactor times the steps that it took before, plus rebuildSteps.
	rebuildFactor = 4
	rebuildSteps  = 1 << 18
)
