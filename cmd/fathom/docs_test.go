package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/spf13/pflag"
)

func TestEveryFlagIsDocumented(t *testing.T) {
	for _, command := range new(app).root().Commands() {
		page := "../../docs/reference.md"
		if command.Name() == "suite" {
			page = "../../docs/ci.md"
		}
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !regexp.MustCompile("`--" + flag.Name + "[ `]").Match(text) {
				t.Errorf("%s does not describe %s --%s", page, command.Name(), flag.Name)
			}
		})
	}
}
