package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// usageHint says what to do after wrong usage, which is often a habit from TLC.
func usageHint(command *cobra.Command, args []string) string {
	instead := map[string]string{
		"-config":   "--config FILE",
		"-workers":  "--workers N; the default is every core",
		"-dfid":     "--depth N, which counts steps: -dfid 18 is --depth 17",
		"-deadlock": "CHECK_DEADLOCK FALSE in the config, or --property for what to check",
		"-continue": "nothing: every property gets its own result",
		"-coverage": "fathom audit",
	}
	for _, arg := range args {
		if advice, isTLCs := instead[arg]; isTLCs {
			return "For TLC's " + arg + ", write " + advice + "."
		}
	}
	if !command.HasParent() && slices.ContainsFunc(args, func(arg string) bool { return strings.HasSuffix(arg, ".tla") }) {
		return "A command comes before the spec, as in: fathom check Spec.tla"
	}
	return "See " + command.CommandPath() + " --help."
}
