package walk

// These were chosen by the core time to the first violation, on replication protocols with deep bugs.
const (
	// firstEpisode is the number of walks in the shortest episode, and minWalks the number after which one can be exhausted.
	firstEpisode = 4096
	minWalks     = 64

	// resumedSteps is the length of a walk from a state of the archive. A longer one mostly leaves what was new behind.
	resumedSteps = 6
	// freshWalks says that one walk in so many starts from an initial state.
	freshWalks = 32
	// tournament is the number of random cells of which a walk takes the one that was least often reached.
	tournament = 30
	// maxExtraSteps is how many more steps than its nearest state the other state of a cell may have.
	maxExtraSteps = 4
	// maxCells bounds one abstraction. One that gets so far tells nearly all states apart, and guides nothing.
	maxCells = 1 << 17

	// maxOmission is the greatest share of the actions, and of the processes, that one walk leaves out.
	maxOmission = 0.5
	// minSimilarity is the share of its edits that a step must have in common with the one that it replaces.
	minSimilarity = 0.3
)

// projections lists those of each episode's abstractions. It draws their variables at random.
func projections() []projection {
	return []projection{
		{0, true, false}, {0, false, true}, {0, true, true}, {0, true, true},
		{1, true, false}, {1, true, false}, {1, false, true}, {1, false, true}, {1, true, true}, {1, true, true},
		{2, false, false}, {2, false, false}, {2, false, true}, {2, false, true}, {3, false, false}, {3, false, false},
	}
}
