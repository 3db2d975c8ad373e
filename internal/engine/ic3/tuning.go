package ic3

const (
	// hardQuery is the conflicts in one query after which CaDiCaL takes over from solver.Repair.
	hardQuery = 3000
	// nodesPerLemma is how many nodes of a circuit a solver loads in the time that one lemma takes to learn.
	nodesPerLemma = 1000
	// maxOrbit bounds the copies of one lemma. Past that they cost more in every query than they save.
	maxOrbit = 128

	// seedAfter is the lemmas that are learnt before seeding, which an easy proof is quicker without.
	seedAfter = 2000
	// Seeding compares each pair of literals on all samples, and asks a query for each guess. So there are
	// bounds on the samples, on the literals that are tried in pairs, and on the pairs that are kept.
	maxSamples = 30_000
	maxPaired  = 2000
	maxGuesses = 20_000
)
