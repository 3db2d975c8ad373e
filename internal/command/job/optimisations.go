package job

import (
	"github.com/fathom/fathom/internal/command/induct"
	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/diagram"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/encoded"
)

// Optimisations lists the names that check.Options.Without takes.
func Optimisations() []string {
	return []string{
		reduce.Symmetry, reduce.UnreadVariables,
		eval.GuardHoisting, compact.Compilation, compact.ValueCache, compact.GuardCache, explore.LastLevel, explore.StateCompression, walk.Archive,
		encoded.Slots, sweep.VectorKernel, sweep.Cofactors, unroll.GuardedWrites, unroll.OneHotSteps, chain.Waypoints, kinduct.Guesses,
		ic3.Witnesses, ic3.Rescheduling, ic3.Seeding, ic3.SymmetricLemmas,
		diagram.Saturation, diagram.Backward, diagram.Ordering, diagram.Sifting,
		induct.Advice, invariant.Quantified, invariant.LargerInstances,
	}
}
