package main

import (
	"github.com/fathom/fathom/internal/command/inspect"
	"github.com/fathom/fathom/internal/report"
)

func (c *modelCommand) printFlag() {
	c.maxPrints = inspect.DefaultLimit
	countFlag(c.Command, &c.maxPrints, "max-prints", 0, "the most lines of Print and PrintT to show")
}

// printed is where the spec's Print and PrintT go. Standard output is kept clean for JSON.
func (c *modelCommand) printed() *inspect.Output {
	out := c.OutOrStdout()
	if c.output.JSON {
		out = c.ErrOrStderr()
	}
	return &inspect.Output{Limit: c.maxPrints, Write: report.NewPrinter(out).Printed}
}
