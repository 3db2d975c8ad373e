package result

import "github.com/fathom/fathom/internal/tla/behaviour"

// Simulation says which random behaviours were checked.
type Simulation struct {
	Traces, Depth int
	// Shard counts from 0.
	Seed, Shard int
	// Behaviours holds them, if they were asked for.
	Behaviours []*behaviour.Trace
}
