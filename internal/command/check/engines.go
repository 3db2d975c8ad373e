package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/tla/source"
)

const (
	exploreName = "explore"
	// encoderName stands for the engine where the encoding alone shows that a goal cannot be reached.
	encoderName = "encoder"
)

// Engines lists the names that Options.Engine takes.
func Engines() []string {
	return []string{bmc.Name, chain.Name, ic3.Name, kinduct.Name, sweep.Name, exploreName}
}

type member struct {
	name     string
	run      engine.Engine
	liveness bool
}

// members lists the engines to run on a system, in the order of their first turns.
func (p *portfolio) members(sys *system.System) []member {
	all := []member{
		{sweep.Name, sweep.Run, false}, {sweep.CyclesName, sweep.Cycles, true}, {lasso.Name, lasso.Run, true},
		{ic3.Name, ic3.Run, false}, {chain.Name, chain.Run, false}, {bmc.Name, bmc.Run, false}, {kinduct.Name, kinduct.Run, false},
	}
	return slices.DeleteFunc(all, func(m member) bool {
		// On Booleans, IC3 proves whatever k-induction does.
		redundant := m.name == kinduct.Name && p.options.Engine == "" && !sys.HasIntegers()
		return redundant || !p.uses(m.name) || m.liveness && !p.livenessOpen()
	})
}

func (p *portfolio) uses(name string) bool {
	switch chosen := p.options.Engine; {
	case chosen == bmc.Name:
		return name == bmc.Name || name == lasso.Name
	case chosen == sweep.Name:
		return name == sweep.Name || name == sweep.CyclesName
	case chosen != "":
		return name == chosen
	case p.options.EmitInvariant != "":
		// These would finish proofs that have no invariant to show.
		return name != exploreName && name != sweep.Name && name != kinduct.Name
	}
	return true
}

// tableMemory is what each of the engines that store states may use.
func (p *portfolio) tableMemory() int64 {
	limit := cmp.Or(p.options.MaxMemory, DefaultMemory)
	if p.options.Engine != "" {
		return limit / 4 * 3
	}
	return limit / 5 * 2
}

// isObstacle tells what a search could not handle from a fault in fathom.
func isObstacle(err error) bool {
	diagnostic, ok := errors.AsType[*source.Diagnostic](err)
	return errors.Is(err, engine.ErrGaveUp) || ok && diagnostic.Class != source.Internal
}

// isFault tells a fault in fathom from a limit, among the errors of a portfolio.
func isFault(err error) bool {
	return err != nil && !errors.Is(err, engine.ErrMemory) && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded)
}
