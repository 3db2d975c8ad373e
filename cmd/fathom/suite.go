package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/suite"
	"github.com/fathom/fathom/internal/suite/manifest"
)

// initTimeout keeps one hard model from holding up a first look at a whole folder.
const initTimeout = 2 * time.Minute

func (a *app) suite() *cobra.Command {
	c := &cobra.Command{
		Use:   "suite [FILE]",
		Short: "Check that every model in " + manifest.Name + " gives its recorded result",
		Long: `Run the models of a fathom.toml, and compare each result with the recorded one: a pass, a proof or a
known violation. Under GitHub Actions, failures also become annotations and a job summary.`,
		Example: `  fathom suite --init specs
  fathom suite specs/fathom.toml --tag daily --junit report.xml
  fathom suite --shard 2/4
  fathom suite --update`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	var (
		session  suite.Session
		delivery suite.Delivery
		folder   string
		command  = "check"
		depth    = check.DefaultDepth
	)
	c.Flags().StringSliceVar(&session.Tags, "tag", nil, "run only the models with this `TAG` (repeatable)")
	c.Flags().Var(&session.Shard, "shard", "run only part I of N equal parts")
	c.Flags().BoolVar(&session.Update, "update", false, "record today's result for each model that differs")
	fileFlag(c, &folder, "init", "", "write `DIR`/"+manifest.Name+" from the specs and configs under DIR")
	choiceFlag(c, &command, "command", []string{"check", "prove"}, "with --init, the command of each model")
	countFlag(c, &depth, "depth", 0, "with --init, the depth of each model")
	c.Flags().BoolVar(&delivery.JSON, "json", false, "print one JSON object")
	fileFlag(c, &delivery.JUnit, "junit", "xml", "write the results to `FILE` as JUnit XML")
	c.Flags().StringVar(&session.Failures, "failures", "fathom-failures", "save the full output of each failure in `DIR`")
	c.Flags().BoolVar(&session.Strict, "strict", false, "fail on a warning that is not recorded")
	timeoutFlag(c, &session.Timeout, "the limit for each model that has none of its own (with --init: 2m)")
	limitFlags(c, &session.Search)
	for _, flag := range []string{"update", "tag", "shard"} {
		c.MarkFlagsMutuallyExclusive("init", flag)
	}

	c.RunE = func(c *cobra.Command, args []string) (err error) {
		work := session.Run
		switch initial := c.Flags().Changed("init"); {
		case initial && len(args) > 0:
			return errors.New("--init takes a folder, and no FILE")
		case initial:
			session.Path, session.Timeout = filepath.Join(folder, manifest.Name), cmp.Or(session.Timeout, initTimeout)
			work = func(ctx context.Context) (suite.Report, error) { return session.Init(ctx, command, depth) }
		case c.Flags().Changed("command") || c.Flags().Changed("depth"):
			return errors.New("--command and --depth go with --init; each model has its own in the file")
		default:
			session.Path = manifest.Locate(append(args, ".")[0])
		}
		delivery.Out, delivery.Log = c.OutOrStdout(), c.ErrOrStderr()
		a.exitCode, err = delivery.Run(c.Context(), &session, work)
		return err
	}
	return c
}
