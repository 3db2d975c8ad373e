package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/kinduct"
	"github.com/fathom/fathom/internal/engine/lasso"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/source"
	"github.com/fathom/fathom/internal/system"
)

const (
	bmcName     = "bmc"
	chainName   = "chain"
	exploreName = "explore"
	ic3Name     = "ic3"
	kinductName = "kinduct"
	lassoName   = "lasso"
	sweepName   = "sweep"
)

// Engines lists the names that Options.Engine takes.
func Engines() []string {
	return []string{bmcName, chainName, ic3Name, kinductName, sweepName, exploreName}
}

type member struct {
	name string
	run  engine.Engine
}

// members lists the engines to run on a system, in the order of their first turns.
func (p *portfolio) members(sys *system.System) []member {
	all := []member{
		{chainName, chain.Run}, {lassoName, lasso.Run}, {ic3Name, ic3.Run},
		{sweepName, sweep.Run}, {bmcName, bmc.Run}, {kinductName, kinduct.Run},
	}
	return slices.DeleteFunc(all, func(m member) bool {
		// On Booleans, IC3 proves whatever k-induction does.
		redundant := m.name == kinductName && p.options.Engine == "" && !sys.HasIntegers()
		return redundant || !p.uses(m.name)
	})
}

func (p *portfolio) uses(name string) bool {
	switch chosen := p.options.Engine; {
	case chosen == bmcName:
		return name == bmcName || name == lassoName
	case chosen != "":
		return name == chosen
	case p.options.EmitInvariant != "":
		// These would finish proofs that have no invariant to show.
		return name != exploreName && name != sweepName && name != kinductName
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
	return errors.Is(err, engine.ErrStepsAside) || ok && diagnostic.Class != source.Internal
}

// isFault tells a fault in fathom from a limit, among the errors of a portfolio.
func isFault(err error) bool {
	return err != nil && !errors.Is(err, engine.ErrMemory) && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded)
}
