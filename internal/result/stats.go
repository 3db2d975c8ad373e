package result

import (
	"time"

	"github.com/fathom/fathom/internal/tla/behaviour"
)

// Stats measures a run.
type Stats struct {
	// Bits, Gates and Actions measure the last circuit. They are 0 if none was built.
	Bits, Gates, Actions, Widenings int
	Load, Encode                    time.Duration
	Engines                         []EngineStats
}

// EngineStats is what one engine did, over all encodings.
type EngineStats struct {
	Name     string
	CoreTime time.Duration
	// Depth is the greatest number of steps within which it ruled out a violation.
	Depth int
	// States counts the states that it listed, if it lists any.
	States int64
}

// Listed is the size of a state space that was listed to its end.
type Listed struct {
	States int64  `json:"states"`
	Engine string `json:"engine"`
	// Reduced says that states which differ only by a symmetry, a view or unread variables may count as one.
	Reduced bool `json:"reduced"`
}

// Progress says how far a run has got.
type Progress struct {
	// Depth is the number of steps within which no open property is violated; -1 before the initial states.
	Depth int
	// Open counts the properties that have no result yet.
	Open int
	// Obligations counts all those of induct, of which Open are still to do.
	Obligations int
	// Engine is the one that got to Depth first.
	Engine string
	// States and Frontier are those of the largest listing, and Rate is its recent states a second.
	States, Frontier, Rate int64
	// Behaviours counts the random ones that simulate has checked.
	Behaviours int64
	// Encoding counts from 1 the encoding that is being built, and is 0 between them.
	Encoding int
}

// Simulation says which random behaviours were checked.
type Simulation struct {
	Traces, Depth int
	// Shard counts from 0.
	Seed, Shard int
	// Behaviours holds them, if they were asked for.
	Behaviours []*behaviour.Trace
}
