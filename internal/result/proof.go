package result

// Instance is the outcome for one choice of values for the open constants, or for a run of such choices.
type Instance struct {
	// Constants is TLA+, such as N = 3 or N \in 2..5.
	Constants string `json:"constants"`
	// Outcome is a Verdict, Proved, Bounded or Excluded.
	Outcome string `json:"outcome"`
	// Violated names the properties that fail.
	Violated []string `json:"violated,omitempty"`
}

// Excluded is the outcome of an Instance that breaks an ASSUME.
const Excluded = "excluded"

// Reachability says whether a behaviour leads to the first state of a counterexample to induction.
// It is empty where that was not asked.
type Reachability string

// The answers.
const (
	Reachable   Reachability = "reachable"
	Unreachable Reachability = "unreachable"
	Unsettled   Reachability = "unknown"
)
