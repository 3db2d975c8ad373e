// Fathom is a symbolic model checker for TLA+. This package turns flags into calls.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
)

// version is set by the linker.
var version string

func main() { os.Exit(run()) }

// app is one run of the program. A command that returns an error was used wrongly or could not
// write; any other outcome it leaves in exitCode.
type app struct{ exitCode int }

func run() (exitCode int) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "internal error: %v\n%s", cause, debug.Stack())
			exitCode = result.ExitInternal
		}
	}()
	// The first signal asks for what is known so far; a second one ends the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	var a app
	if command, err := a.root().ExecuteContextC(ctx); err != nil {
		fault := &source.Diagnostic{Message: err.Error()}
		if !errors.Is(err, output.ErrCannotWrite) {
			fault.Hint = usageHint(command, os.Args[1:])
		}
		report.NewPrinter(os.Stderr).Diagnostic(fault)
		return result.ExitUsage
	}
	return a.exitCode
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "fathom",
		Short: "fathom is a symbolic model checker for TLA+. It reads the specs and configs that TLC reads.",
		Example: `  fathom check Lease.tla                 look for a violation of up to 20 steps
  fathom prove Lease.tla                 look for one of any length, or prove that there is none
  fathom check Lease.tla --html bug.html write the trace as a page
  fathom suite --init specs              record today's results, for CI`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("fathom {{.Version}}\n")
	root.AddCommand(a.check(), a.prove(), a.simulate(), a.induct(), a.crosscheck(), a.audit(), a.graph(), a.suite(), a.parse(), a.translate(), a.lsp(), a.conform(), a.eval())
	return root
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return cmp.Or(version, "unknown")
}
