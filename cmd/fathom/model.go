package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/inspect"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/source"
)

// modelCommand is a command that asks about one model, with the values of its flags.
type modelCommand struct {
	*cobra.Command
	app           *app
	job           job.Job
	search        check.Options
	output        output.Options
	strict, watch bool
	// maxPrints is 0 in the commands that do not print.
	maxPrints int
}

// onSpec makes a command that takes a spec and reports in text or JSON.
func (a *app) onSpec(command *cobra.Command) *modelCommand {
	c := &modelCommand{Command: command, app: a, search: check.Options{Depth: check.DefaultDepth}}
	c.Args = func(_ *cobra.Command, args []string) error {
		switch len(args) {
		case 0:
			return errors.New("name the spec, a .tla file")
		case 1:
			c.job.Request.Spec = args[0]
			c.output.Inputs = append(c.output.Inputs, args[0], args[0]+".tla", c.job.Request.Config)
			return c.output.Protect()
		}
		return fmt.Errorf("name one spec, not %d; a config goes after --config", len(args))
	}
	c.ValidArgsFunction = cobra.FixedCompletions([]string{"tla"}, cobra.ShellCompDirectiveFilterFileExt)
	libFlag(c.Command, &c.job.Request.Libs)
	must(c.MarkFlagDirname("lib"))
	c.Flags().BoolVar(&c.output.JSON, "json", false, "print one JSON object")
	return c
}

// onModel makes a command that takes a spec with its config.
func (a *app) onModel(command *cobra.Command) *modelCommand {
	c := a.onSpec(command)
	fileFlag(command, &c.output.HTML, "html", "html", "write the result to `FILE` as one offline page")
	c.configFlags("the TLC config `FILE` (default: SPEC.cfg beside the spec)")
	timeoutFlag(command, &c.job.Timeout, "stop after this long, such as 90s or 5m, and report what is known")
	limitFlags(command, &c.search)
	c.Flags().BoolVar(&c.strict, "strict", false, "fail on a warning")
	return c
}

func (c *modelCommand) configFlags(usage string) {
	fileFlag(c.Command, &c.job.Request.Config, "config", "cfg", usage)
	c.Flags().StringArrayVar(&c.job.Request.Constants, "const", nil, "set a constant, as `NAME=EXPR`; check, prove and induct also take 'NAME \\in SET' (repeatable)")
}

func libFlag(c *cobra.Command, target *[]string) {
	c.Flags().StringArrayVar(target, "lib", nil, "search `DIR` for modules, after the spec's own folder (repeatable)")
}

func limitFlags(c *cobra.Command, search *check.Options) {
	memoryFlag(c, &search.MaxMemory)
	countFlag(c, &search.Workers, "workers", 1, "cores to use (default: all)")
	choiceFlag(c, &search.Solver, "solver", []string{"z3", "cadical"}, "use only this solver")
	c.Flags().BoolVar(&search.TrustConfig, "trust-config", false, "merge states by SYMMETRY and VIEW as TLC does, even where that is not shown to be safe")
	choicesFlag(c, &search.Without, "without", job.Optimisations(), "switch off this optimisation (repeatable)")
}

func (c *modelCommand) traceFlags() {
	fileFlag(c.Command, &c.output.ITF, "itf", "json", "write the first trace to `FILE` as ITF")
	c.Flags().BoolVar(&c.output.Stats, "stats", false, "print the size of the circuit and the time to build it")
}

func (c *modelCommand) invariantFlag() {
	c.Flags().StringArrayVar(&c.job.Request.Invariants, "inv", nil, "check the invariant `NAME` as well as the config's (repeatable)")
}

func (c *modelCommand) propertyFlags() {
	c.invariantFlag()
	c.Flags().StringArrayVar(&c.search.Properties, "property", nil, "check only `NAME`, which may be deadlock (repeatable)")
}

func (c *modelCommand) printFlag() {
	c.maxPrints = inspect.DefaultLimit
	countFlag(c.Command, &c.maxPrints, "max-prints", 0, "the most lines of Print and PrintT to show")
}

func (c *modelCommand) spillFlag() {
	fileFlag(c.Command, &c.search.Spill, "spill", "", "keep the states that do not fit in memory in `DIR`")
}

func (c *modelCommand) shortestFlag() {
	c.Flags().BoolVar(&c.search.Shortest, "shortest", false, "go on until each trace is known to be shortest")
}

func (c *modelCommand) searchFlags(depthUsage string) {
	countFlag(c.Command, &c.search.Depth, "depth", 0, depthUsage)
	choiceFlag(c.Command, &c.search.Engine, "engine", check.Engines(), "use one engine instead of all")
}

// printed is where the spec's Print and PrintT go. Standard output is kept clean for JSON.
func (c *modelCommand) printed() *inspect.Output {
	out := c.OutOrStdout()
	if c.output.JSON {
		out = c.ErrOrStderr()
	}
	return &inspect.Output{Limit: c.maxPrints, Write: report.NewPrinter(out).Printed}
}

// ask runs the question with a progress line. The question is made late so that its options can carry that line.
func (c *modelCommand) ask(question func(check.Options) job.Question) *result.Result {
	progress := report.StartProgress(c.ErrOrStderr(), "working")
	defer progress.Stop()
	c.search.Progress = func(p result.Progress) { progress.Set(narrate.Progress(p)) }
	c.search.Warn = func(w source.Warning) {
		progress.Announce(func(p *report.Printer) { p.Remarks(&result.Result{Warnings: []result.Warning{{Warning: w}}}) })
	}
	c.search.Found = func(found *result.Result) { progress.Announce(func(p *report.Printer) { p.Early(found) }) }
	if c.maxPrints > 0 {
		c.job.Output = c.printed()
		c.search.Print = c.job.Output.Print
	}
	c.job.MaxMemory = c.search.MaxMemory
	c.job.Question = question(c.search)
	return c.job.Run(c.Context())
}

func (c *modelCommand) deliver(r *result.Result) error {
	if c.superseded() {
		return nil
	}
	c.app.exitCode = r.ExitCode(c.strict)
	return c.output.Deliver(c.Context(), c.OutOrStdout(), r)
}

// does sets the command's work, and returns it ready to add.
func (c *modelCommand) does(work func() error) *cobra.Command {
	c.RunE = func(*cobra.Command, []string) error {
		if c.watch {
			return c.repeatOnChange(work)
		}
		return work()
	}
	return c.Command
}

// asks is does for a command that delivers the answer to one question.
func (c *modelCommand) asks(question func(check.Options) job.Question) *cobra.Command {
	return c.does(func() error { return c.deliver(c.ask(question)) })
}
