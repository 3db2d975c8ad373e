// Package check is the commands check and prove: it puts a question to the portfolio, and adds the warnings.
package check

import (
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
)

// DefaultDepth is the number of steps that the commands search unless told otherwise.
const DefaultDepth = 20

// Options say what to check, and how. A time limit comes through the context.
type Options struct {
	// Depth is the greatest number of steps of a counterexample; 0 means the initial states.
	Depth int
	// Prove lifts Depth from every property but those of liveness.
	Prove bool
	// Properties, if any, names the only ones to check. Assumptions and evaluation errors are always checked.
	Properties []string
	// FollowLiveness lifts Depth from liveness too, as far as a counted effort reaches.
	FollowLiveness bool
	// RequireProof lifts Depth from liveness too, and makes anything less than a proof unknown.
	RequireProof bool
	// TrustConfig merges states by SYMMETRY and VIEW even where that is not shown to be safe.
	TrustConfig bool
	// Spill is a folder for the states that do not fit in memory.
	Spill      string
	FailFast   bool
	Shortest   bool
	LastAction string
	EachEnding bool
	// EmitInvariant asks for the invariant behind the proofs, as a module of this name, in Result.Invariant.
	EmitInvariant string

	// Engine is one of Engines, or empty for all of them together.
	Engine string
	// Solver is "z3", "cadical", or empty for the best one for the model.
	Solver string
	// Workers is the number of cores to use; 0 means all.
	Workers int
	// MaxMemory is in bytes; 0 means what the machine has.
	MaxMemory int64
	// Without names optimisations to switch off, so that tests can confirm that they change no verdict.
	Without []string

	// Print, if set, takes the lines of Print and PrintT, from any goroutine.
	Print func(line string)
	// Progress, if set, is called when more is known, from one goroutine at a time.
	Progress func(result.Progress)
	// Found, if set, gets a violation at which FailFast cannot stop yet.
	Found func(*result.Result)
	// Warn, if set, gets at the start the warnings that bear on how long the run will take.
	Warn func(source.Warning)
}

// Engines lists the names that Options.Engine takes.
func Engines() []string { return portfolio.Engines() }

// Resources keeps only the options that say what a search may use, for another question about the same model.
func (o Options) Resources() Options {
	return Options{Solver: o.Solver, Workers: o.Workers, MaxMemory: o.MaxMemory, Spill: o.Spill, Without: o.Without}
}

func (o Options) search() portfolio.Options {
	depth := min(o.Depth, engine.Unlimited-2)
	search := portfolio.Options{
		SafetyDepth: depth, LivenessDepth: depth, FailFast: o.FailFast, Shortest: o.Shortest,
		NeedsInvariant: o.EmitInvariant != "", TrustConfig: o.TrustConfig,
		Engine: o.Engine, Solver: o.Solver, Workers: o.Workers, MaxMemory: o.MaxMemory, Spill: o.Spill, Without: o.Without,
		Progress: o.Progress, Found: o.Found, Warn: o.Warn, Print: o.Print,
	}
	if o.Prove {
		search.SafetyDepth = engine.Unlimited
	}
	switch {
	case o.Prove && o.RequireProof:
		search.LivenessDepth = engine.Unlimited
	case o.Prove && o.FollowLiveness:
		search.LivenessDepth, search.Effort = engine.Unlimited, &engine.Effort{Depth: depth, States: portfolio.EffortStates}
	}
	return search
}
