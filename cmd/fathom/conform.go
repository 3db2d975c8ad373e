package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/conform"
	"github.com/fathom/fathom/internal/command/job"
)

func (a *app) conform() *cobra.Command {
	c := a.onSpec(&cobra.Command{
		Use:   "conform SPEC --log FILE",
		Short: "Check that a program's log is a behaviour of the spec",
		Long: `Check a log against the spec, and the invariants along it. The log has one JSON object a line, one for each step
after the initial state. A key that names a variable gives its value after the step, and _action and _args name the step.
Whatever a line leaves out is searched for.`,
		Example: `  fathom conform Lease.tla --log run.ndjson
  fathom conform Lease.tla --log run.ndjson --hidden 2`,
	})
	var options conform.Options
	fileFlag(c.Command, &options.Log, "log", "ndjson", "the log `FILE`")
	must(c.MarkFlagRequired("log"))
	countFlag(c.Command, &options.Hidden, "hidden", 0, "the most unlogged steps before each line")
	c.Flags().BoolVar(&options.Stutter, "stutter", false, "let a line that names no action be a step that changes nothing")
	c.configFlags("the TLC config `FILE` (default: SPEC.cfg beside the spec)")
	c.invariantFlag()
	timeoutFlag(c.Command, &c.job.Timeout, "stop after this long, such as 90s or 5m")
	memoryFlag(c.Command, &c.search.MaxMemory)
	fileFlag(c.Command, &c.output.ITF, "itf", "json", "write the trace of a violation to `FILE` as ITF")
	return c.asks(func(search check.Options) job.Question {
		options.Progress = search.Progress
		return job.Conform(options)
	})
}
