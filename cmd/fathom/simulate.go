package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/command/simulate"
	"github.com/fathom/fathom/internal/suite"
)

func (a *app) simulate() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "simulate SPEC",
		Short: "Check random behaviours",
		Long: `Check random behaviours, and shorten the first that breaks a property. The same seed gives the same result.
Finding nothing shows nothing: every property stays unknown, though the exit code is 0.`,
		Example: `  fathom simulate Lease.tla --depth 200 --seed 7
  fathom simulate Lease.tla --timeout 1h --shard 3/16
  fathom simulate Lease.tla --traces 20 --out traces`,
	})
	var shard suite.Shard
	options := simulate.Options{Depth: simulate.DefaultDepth}
	countFlag(c.Command, &options.Depth, "depth", 0, "the most steps that a behaviour may have")
	countFlag(c.Command, &options.Seed, "seed", 0, "the seed of the random choices")
	countFlag(c.Command, &options.Traces, "traces", 1,
		fmt.Sprintf("the number of behaviours (default: %d; with --out %d; with --timeout as many as fit)", simulate.DefaultTraces, simulate.DefaultKeptTraces))
	c.Flags().Var(&shard, "shard", "check the behaviours of part I of N, which differ from those of the other parts")
	fileFlag(c.Command, &c.output.Behaviours, "out", "", "write each behaviour to `DIR` as ITF")
	c.propertyFlags()
	c.printFlag()
	c.replayFlag()
	c.traceFlags()
	c.watchFlag()
	return c.asks(func(search check.Options) job.Question {
		options := options
		options.Search = search
		options.Keep, options.Shard = c.output.Behaviours != "", max(shard.Index-1, 0)
		switch {
		case options.Traces > 0:
		case options.Keep:
			options.Traces = simulate.DefaultKeptTraces
		case c.job.Timeout > 0:
			options.Traces = simulate.UntilStopped
		default:
			options.Traces = simulate.DefaultTraces
		}
		return job.Simulate(options)
	})
}
