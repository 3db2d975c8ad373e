package main

import (
	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/report/output"
)

func (a *app) graph() *cobra.Command {
	c := a.onModel(&cobra.Command{
		Use:   "graph SPEC --view EXPR",
		Short: "Draw how the actions move the value of an expression",
		Long: `Draw a state chart: the values that --view takes within --depth steps, and the actions that move between them.
The engines find the moves, so the model may be too large to list. The drawing goes to standard output.`,
		Example: `  fathom graph Lease.tla --view store.holder
  fathom graph Lease.tla --view 'pc["a"]' --html chart.html
  fathom graph Lease.tla --view store.holder --format dot | dot -Tpdf > chart.pdf`,
	})
	view, format := c.Flags().String("view", "", "the state expression `EXPR` to follow"), "mermaid"
	must(c.MarkFlagRequired("view"))
	choiceFlag(c.Command, &format, "format", output.ChartFormats(), "the language of the drawing")
	c.searchFlags("the most steps that a behaviour may have")
	return c.does(func() error {
		r := c.ask(func(search check.Options) job.Question { return job.Graph(*view, search) })
		a.exitCode = r.ExitCode(c.strict)
		return c.output.DeliverChart(c.OutOrStdout(), c.ErrOrStderr(), format, r)
	})
}
