package result

import "github.com/fathom/fathom/internal/tla/behaviour"

// States counts the reachable states as TLC does.
type States struct {
	Distinct int64 `json:"distinct"`
	Diameter int   `json:"diameter"`
	Complete bool  `json:"complete"`
}

// Comparison is one thing on which crosscheck compared two sides.
type Comparison struct {
	Subject string
	Differs bool
	Detail  string
	Trace   *behaviour.Trace // the behaviour that was replayed, if any
}
