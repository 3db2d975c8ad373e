package chain

// Effort is counted in conflicts times terms, since a conflict takes time in proportion to the size of the chain.
const (
	// firstEffort is what a goal gets in each round, until a round runs out of it. Without a limit,
	// a goal that is hard to refute would hide another that is one layer away.
	firstEffort = 100_000_000
	// firstConflicts caps that on a small chain, and minConflicts lets a query on a large one get somewhere.
	firstConflicts = 5000
	minConflicts   = 300
	// answeredConflicts is what a query counts as that needs less than its budget, and buildingConflicts what a new term does.
	answeredConflicts = 30
	buildingConflicts = 300
	// shorteningConflicts is the budget for one try at a shorter trace. Finding one takes few; showing
	// that there is none takes many.
	shorteningConflicts = 1500
	// largeChain is the size from which one query asks about all goals.
	largeChain = 30_000
	// A link with more than fewEffects is taken to change the state, which saves comparing it before and after.
	fewEffects = 40
)

// The search from waypoints.
const (
	// probeShare is its effort, as a multiple of that for a round of the main chain.
	probeShare = 3
	// probeEffort and prefixEffort are for one query. Many cheap tries are preferred to one that is hard.
	probeEffort  = 20_000_000
	prefixEffort = 50_000_000
	// prefixesPerWalk is the effort for prefixes from the solver, as a multiple of that for random walks.
	prefixesPerWalk = 3
	// A probe has one layer, and each further one with the chance nextLayer, since its cost grows steeply with them.
	nextLayer = 0.2
	// extraSubgoal is the chance that a prefix is to achieve one more subgoal than the distant one and the landmarks.
	extraSubgoal = 0.3
	// startTries is how often a walk tries random inputs for an initial state.
	startTries = 64
	// longestWalk stands in for a horizon that is greater, or unlimited.
	longestWalk = 100
)
