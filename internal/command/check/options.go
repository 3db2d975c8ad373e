// Package check runs the portfolio of engines behind the commands check and prove.
package check

import (
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/model"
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
	// MaxMemory is in bytes; 0 means DefaultMemory.
	MaxMemory int64
	// Without names optimisations to switch off, so that tests can confirm that they change no verdict.
	Without []string

	// Progress, if set, is called when more is known, from one goroutine at a time.
	Progress func(Progress)
}

func (o Options) depthOf(kind model.Kind) int {
	if o.Prove && (kind != model.Liveness || o.RequireProof) {
		return engine.Unlimited
	}
	return min(o.Depth, engine.Unlimited-2)
}

// DefaultMemory bounds the tables of states unless the user sets a limit.
const DefaultMemory = 2 << 30

// Progress says how far a run has got.
type Progress struct {
	// Depth is the number of steps within which no open property is violated; -1 before the initial states.
	Depth int
	// Open counts the properties that have no result yet.
	Open    int
	Elapsed time.Duration
}
