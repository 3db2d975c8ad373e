package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/editor"
)

func (a *app) lsp() *cobra.Command {
	c := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, by the Language Server Protocol",
		Long: `Run a language server on standard input and output, for specs, PlusCal algorithms and configs.
It reports faults as you type, and runs a short check on each save.`,
		Example: `  fathom lsp --depth 30 --timeout 20s`,
		Args:    cobra.NoArgs,
	}
	options := editor.Options{Version: currentVersion(), Timeout: 10 * time.Second, Search: check.Options{Depth: check.DefaultDepth}}
	libFlag(c, &options.Libs)
	countFlag(c, &options.Search.Depth, "depth", 0, "the most steps that the check on save searches")
	timeoutFlag(c, &options.Timeout, "stop the check on save after this long (default 10s)")
	memoryFlag(c, &options.Search.MaxMemory)
	countFlag(c, &options.Search.Workers, "workers", 1, "cores to use (default: all)")
	c.Flags().BoolVar(&options.NoCheck, "no-check", false, "run no check on save")
	c.Flags().Bool("stdio", true, "has no effect; some editors always pass it")
	must(c.Flags().MarkHidden("stdio"))
	c.RunE = func(*cobra.Command, []string) error {
		if !editor.Serve(c.Context(), c.InOrStdin(), c.OutOrStdout(), options) {
			a.exitCode = 1 // as the protocol demands after an exit without a shutdown
		}
		return nil
	}
	return c
}
