package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/check"
	"github.com/fathom/fathom/internal/job"
)

func (a *app) audit() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "audit SPEC",
		Short: "Find out whether a pass means anything",
		Long: `Check the model, then look for actions that never fire, implications whose left side never holds and
updates that contradict each other. With --mutate, also see whether the properties notice each missing guard.`,
		Example: `  fathom audit Lease.tla
  fathom audit Lease.tla --mutate --depth 30 --strict`,
	})
	mutate := c.Flags().Bool("mutate", false, "remove each guard of each action in turn")
	c.searchFlags("the most steps that a behaviour may have")
	c.propertyFlags()
	c.shortestFlag()
	c.traceFlags()
	return c.does(func() error {
		return c.deliver(c.ask(func(search check.Options) job.Question { return job.Audit(search, *mutate) }))
	})
}
