package main

import (
	"errors"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
)

func (a *app) check() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "check SPEC",
		Short: "Look for a violation within a number of steps",
		Long: `Look for a behaviour of at most --depth steps that breaks a property of the config.
Every violation within that depth is found, and each property gets its own result.`,
		Example: `  fathom check Lease.tla
  fathom check Lease.tla --config Unfenced.cfg --depth 30 --fail-fast
  fathom check Lease.tla --const 'Clients={"a","b","c"}' --shortest --html bug.html`,
	})
	c.searchFlags("the most steps that a counterexample may have")
	c.violationFlags()
	return c.asks(job.Check)
}

func (a *app) prove() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "prove SPEC",
		Short: "Prove the properties for every depth, or find a violation",
		Long: `Run until each safety property is proved or violated, for the constants of the config.
Liveness is followed as far as a fixed effort reaches; --depth bounds it, and --require-proof insists on a proof.
On a timeout or Ctrl-C, each property reports the depth that is certain.`,
		Example: `  fathom prove Lease.tla
  fathom prove Lease.tla --timeout 10m --max-memory 8G
  fathom prove Lease.tla --emit-invariant LeaseProof.tla`,
	})
	c.search.Prove = true
	c.Flags().BoolVar(&c.search.RequireProof, "require-proof", false, "go on until every property, liveness too, is proved or violated")
	c.searchFlags("the most steps that a lasso may have")
	c.violationFlags()
	c.Flags().Var(&parsed{form: "FILE", read: c.emitInvariant}, "emit-invariant", "write the invariant behind the proof as a TLA+ module")
	return c.asks(func(search check.Options) job.Question {
		search.FollowLiveness = !c.Flags().Changed("depth")
		return job.Check(search)
	})
}

func (c *modelCommand) emitInvariant(path string) error {
	name := regexp.MustCompile(`^(\w*[A-Za-z]\w*)\.tla$`).FindStringSubmatch(filepath.Base(path))
	if name == nil {
		return errors.New("the file gives the module its name, so call it something like Proof.tla")
	}
	c.output.Invariant, c.search.EmitInvariant = path, name[1]
	return nil
}

func (c *modelCommand) violationFlags() {
	c.propertyFlags()
	c.printFlag()
	c.spillFlag()
	c.Flags().BoolVar(&c.search.FailFast, "fail-fast", false, "stop at the first violation")
	c.shortestFlag()
	c.Flags().StringVar(&c.search.LastAction, "last-action", "", "count only violations whose last step is the action `NAME`")
	c.Flags().BoolVar(&c.search.EachEnding, "each-ending", false, "find one violation for each action that can end one")
	c.replayFlag()
	c.MarkFlagsMutuallyExclusive("last-action", "each-ending")
	c.traceFlags()
	c.watchFlag()
}

func (c *modelCommand) replayFlag() {
	fileFlag(c.Command, &c.output.Replay, "emit-replay", "", "write a model to `DIR` with which TLC confirms the first violation")
}

func (a *app) parse() *cobra.Command {
	c := a.onSpec(&cobra.Command{
		Use:     "parse SPEC",
		Short:   "Check that a module loads",
		Long:    "Check the syntax, names, arities and levels of a module and of those that it uses.",
		Example: `  fathom parse Lease.tla`,
	})
	syntaxOnly := c.Flags().Bool("syntax-only", false, "check only the syntax of this one file")
	c.configFlags("check also that this config `FILE` fits the module")
	c.MarkFlagsMutuallyExclusive("syntax-only", "config")
	c.MarkFlagsMutuallyExclusive("syntax-only", "const")
	return c.does(func() error { return c.deliver(c.job.Parse(c.Context(), *syntaxOnly)) })
}
