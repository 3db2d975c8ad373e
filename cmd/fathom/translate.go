package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
)

// exitOutOfDate is what `translate --check` answers if the file would change.
const exitOutOfDate = 1

func (a *app) translate() *cobra.Command {
	c := &cobra.Command{
		Use:   "translate SPEC",
		Short: "Write the translation of a PlusCal algorithm into its file",
		Long: `Write the TLA+ translation of the algorithm between the lines BEGIN TRANSLATION and END TRANSLATION,
with the checksums that TLC reads. fathom itself needs no translation to check an algorithm.`,
		Example: `  fathom translate Mutex.tla
  fathom translate Mutex.tla --check`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"tla"}, cobra.ShellCompDirectiveFilterFileExt),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one spec, a .tla file")
			}
			return nil
		},
	}
	check := c.Flags().Bool("check", false, "change nothing, and exit with 1 if the translation is not up to date")
	force := c.Flags().Bool("force", false, "replace the translation even if it was edited by hand")
	c.MarkFlagsMutuallyExclusive("check", "force")
	c.RunE = func(_ *cobra.Command, args []string) error {
		file, translated, err := frontend.Translate(args[0], *force)
		if *check && err != nil {
			// A translation that was edited by hand is out of date, and no fault of the algorithm.
			file, translated, err = frontend.Translate(args[0], true)
		}
		if err != nil {
			r := result.Failed(nil, err)
			report.NewPrinter(c.OutOrStdout()).Diagnostic(r.Diagnostics[0])
			a.exitCode = r.ExitCode(false)
			return nil
		}
		outcome := "is up to date"
		switch {
		case translated == file.Text:
		case *check:
			outcome, a.exitCode = "is not up to date", exitOutOfDate
		default:
			if err := output.WriteText(file.Path, translated); err != nil {
				return err
			}
			outcome = "has been written"
		}
		fmt.Fprintf(c.OutOrStdout(), "The translation in %s %s.\n", report.Printable(file.Path), outcome)
		return nil
	}
	return c
}
