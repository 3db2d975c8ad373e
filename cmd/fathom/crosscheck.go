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
	return c.asks(func(search check.Options) job.Question {
		if c.Flags().Changed("depth") {
			options.Depth = &depth
		}
		c.output.Inputs = append(c.output.Inputs, options.TLCLog, options.Trace)
		options.Budget, options.Search = int64(budget), search
		return job.Crosscheck(options)
	})
}
