package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
)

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
	return c.asks(func(search check.Options) job.Question { return job.Audit(search, *mutate) })
}
