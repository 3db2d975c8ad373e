package portfolio

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/diagram"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/l2s"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/interp/walk"
)

const (
	exploreName = "explore"
	// encoderName is the encoder's job, and the engine of a goal that the encoding alone puts out of reach.
	encoderName = "encoder"
)

// A row describes an engine to the portfolio.
type row struct {
	name string
	// choice is the value of Options.Engine that selects it.
	choice string
	traits trait
	share  func(shareInputs) float64

	// An engine searches either each encoding, or the model itself.
	onCircuit engine.Engine
	onModel   func(*portfolio, context.Context, row) error
}

// A trait says what an engine can answer, or what it needs.
type trait uint8

const (
	safety   trait = 1 << iota // it answers safety goals
	liveness                   // it answers liveness goals
	parallel                   // it can keep all cores busy
	seeded                     // it is randomised by Task.Seed, so that copies of it are of use
	// noInvariant marks an engine whose proofs have no invariant to show.
	noInvariant
	// integers marks an engine that proves goals over unbounded integers, and is left out for
	// Booleans, where IC3 proves whatever it does.
	integers
	// byDepth marks an engine that finishes each depth before the next.
	byDepth
)

func (r row) is(t trait) bool { return r.traits&t != 0 }

// engines is in the order of first turns.
func engines() []row {
	return []row{
		{name: exploreName, choice: exploreName, traits: safety | liveness | parallel | noInvariant | byDepth, share: exploreShare, onModel: (*portfolio).explore},
		{name: walk.Name, choice: walk.Name, traits: safety, share: walkShare, onModel: (*portfolio).walk},
		{name: sweep.Name, choice: sweep.Name, traits: safety | parallel | noInvariant | byDepth, share: sweepShare, onCircuit: sweep.Run},
		{name: sweep.CyclesName, choice: sweep.Name, traits: liveness | byDepth, share: cyclesShare, onCircuit: sweep.Cycles},
		{name: diagram.Name, choice: diagram.Name, traits: safety | liveness | noInvariant, share: bddShare, onCircuit: diagram.Run},
		{name: diagram.CyclesName, choice: diagram.Name, traits: liveness, share: bddShare, onCircuit: diagram.Cycles},
		{name: lasso.Name, choice: bmc.Name, traits: liveness | byDepth, share: lassoShare, onCircuit: lasso.Run},
		{name: ic3.Name, choice: ic3.Name, traits: safety, share: ic3Share, onCircuit: ic3.Run},
		{name: l2s.Name, choice: ic3.Name, traits: liveness, share: l2sShare, onCircuit: l2s.Run},
		{name: chain.Name, choice: chain.Name, traits: safety | seeded, share: chainShare, onCircuit: chain.Run},
		{name: bmc.Name, choice: bmc.Name, traits: safety | byDepth, share: bmcShare, onCircuit: bmc.Run},
		{name: kinduct.Name, choice: kinduct.Name, traits: safety | noInvariant | integers, share: kinductShare, onCircuit: kinduct.Run},
		{name: infer.Name, choice: infer.Name, traits: safety | integers, share: inferShare, onCircuit: infer.Run},
	}
}

// Engines lists the names that Options.Engine takes.
func Engines() []string {
	var names []string
	for _, r := range engines() {
		names = append(names, r.choice)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// chosen lists the engines that the options allow, and that pass the test.
func (o Options) chosen(test func(row) bool) []row {
	return slices.DeleteFunc(engines(), func(r row) bool {
		if o.Engine != "" {
			return r.choice != o.Engine || !test(r)
		}
		return o.NeedsInvariant && r.is(noInvariant) || o.needsNoDepth() && !r.is(byDepth) || !test(r)
	})
}

func searchesCircuit(r row) bool { return r.onCircuit != nil }

func searchesModel(r row) bool { return r.onModel != nil }
