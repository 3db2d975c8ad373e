package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
)

func (a *app) induct() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "induct SPEC --inv NAME",
		Short: "Check that an invariant is inductive",
		Long: `Check that the conjunction of every --inv holds initially, that each action preserves it, and that
it implies each --implies. A step starts from any state that satisfies it, reachable or not.`,
		Example: `  fathom induct Replication.tla --inv TypeOK --inv Inductive --implies Durable`,
	})
	var candidate, implies []string
	c.Flags().StringArrayVar(&candidate, "inv", nil, "a predicate `NAME` of the candidate (repeatable)")
	c.Flags().StringArrayVar(&implies, "implies", nil, "a predicate `NAME` that the candidate must imply (repeatable)")
	var maxSize int
	countFlag(c.Command, &maxSize, "max-size", 1, "the most elements to try where the candidate states no bound (default: 4)")
	c.Flags().BoolVar(&c.search.RequireProof, "require-proof", false, "count an obligation that holds only up to --max-size as unknown")
	must(c.MarkFlagRequired("inv"))
	c.traceFlags()
	c.watchFlag()
	return c.asks(func(search check.Options) job.Question { return job.Induct(candidate, implies, maxSize, search) })
}
