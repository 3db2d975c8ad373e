package sweep

// The compiler.
const (
	// gatesBetweenPauses is counted in gates compiled.
	gatesBetweenPauses = 1 << 13
	// maxLabelledGates bounds a circuit in which every action has its own copy of the atoms.
	maxLabelledGates = 2_000_000
	// cofactorBudget is counted in gates rewritten, and a rule counts as ruleCost of them.
	cofactorBudget = 6_000_000
	ruleCost       = 200
	// maxRegionDepth bounds the cost of finding the region that encloses two others.
	maxRegionDepth = 24
	// A jump is worth its cost only over minJump gates or more.
	minJump = 12
)

// The searches.
const (
	// effortBetweenPauses is counted in gates evaluated, and takes about a millisecond.
	effortBetweenPauses = 400_000
	// successorEffort is about what it takes to store a successor, in gates.
	successorEffort = 16
	// branchingBeforeCofactors is the work on inputs, in gates evaluated, after which a search starts
	// again with cofactors. It takes about as long as a tenth of their budget.
	branchingBeforeCofactors = 20_000_000
	// maxUntraced is how often a goal may be met in a state that cannot be traced before the symmetry is given up.
	maxUntraced = 64
	// Each search for lassos starts afresh, so between horizons there is one only when the graph has grown by this factor.
	growthBetweenSearches = 4
	// maxStartParts is how many decisions may be fixed to share one rule for initial states among the workers.
	maxStartParts = 8
	// batchesBetweenReports is counted for the first worker.
	batchesBetweenReports = 64
)

// The table.
const (
	// slotsPerBlock keeps the table at most four fifths full.
	slotsPerBlock = blockStates * 5 / 4
	firstBlocks   = 8
	// A table grows fourfold up to this many blocks, and twofold from there.
	smallBlocks = 1 << 13
	// From this many blocks on the slots fill a huge page.
	hugeBlocks = 1 << 10
	// blocksPerPiece is what one goroutine rehashes at a time.
	blocksPerPiece = 64
)
