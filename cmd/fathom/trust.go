package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/crosscheck"
	"github.com/fathom/fathom/internal/command/job"
)

func (a *app) crosscheck() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "crosscheck SPEC",
		Short: "Check that the encoding, the interpreter and TLC agree",
		Long: `Count the reachable states twice, in the encoded circuit and with the interpreter, and compare both with the
solver's verdicts. It passes when all sides agree, even on a violation.`,
		Example: `  fathom crosscheck Lease.tla
  tlc Lease.tla > tlc.log; fathom crosscheck Lease.tla --tlc-log tlc.log
  fathom crosscheck Lease.tla --trace bug.itf.json`,
	})
	var options crosscheck.Options
	depth, budget := 0, crosscheck.DefaultBudget
	countFlag(c.Command, &depth, "depth", 0, "count only the states within this many steps (default: all)")
	countFlag(c.Command, &budget, "budget", 1, "the number of states after which the interpreter stops")
	c.Flags().StringVar(&options.TLCLog, "tlc-log", "", "compare with what TLC printed, saved in `FILE`")
	fileFlag(c.Command, &options.Trace, "trace", "json", "replay the ITF trace in `FILE`")
	c.invariantFlag()
	c.spillFlag()
	c.traceFlags()
	return c.does(func() error {
		if c.Flags().Changed("depth") {
			options.Depth = &depth
		}
		c.output.Inputs = append(c.output.Inputs, options.TLCLog, options.Trace)
		options.TrustConfig, options.Spill, options.Without = c.search.TrustConfig, c.search.Spill, c.search.Without
		options.Budget, options.Solver, options.Workers, options.MaxMemory = int64(budget), c.search.Solver, c.search.Workers, c.search.MaxMemory
		return c.deliver(c.ask(func(check.Options) job.Question { return job.Crosscheck(options) }))
	})
}

func (a *app) audit() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "audit SPEC",
		Short: "Find out whether a pass means anything",
		Long: `Check the model, then look for actions that never fire, implications whose left side never holds, fairness that
no behaviour satisfies and updates that contradict each other. With --mutate, also see whether the properties notice
each missing guard and fairness condition.`,
		Example: `  fathom audit Lease.tla
  fathom audit Lease.tla --mutate --depth 30 --strict`,
	})
	mutate := c.Flags().Bool("mutate", false, "remove each guard and each fairness condition in turn")
	fileFlag(c.Command, &c.output.Witnesses, "out", "", "write the behaviour that first takes each action to `DIR`, as ITF")
	c.searchFlags("the most steps that a behaviour may have")
	c.propertyFlags()
	c.shortestFlag()
	c.traceFlags()
	return c.does(func() error {
		return c.deliver(c.ask(func(search check.Options) job.Question { return job.Audit(search, *mutate) }))
	})
}
