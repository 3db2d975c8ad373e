package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
)

func TestTheReferenceNamesEveryEngineAndOptimisation(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(check.Engines(), job.Optimisations()) {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/reference.md does not name %s", name)
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	paths, _ := filepath.Glob("../../docs/*.md")
	var pages []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, string(text))
	}
	for _, command := range new(app).root().Commands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			mention := regexp.MustCompile("`--" + flag.Name + "[ `]")
			if !slices.ContainsFunc(pages, func(page string) bool { return strings.Contains(page, command.Name()) && mention.MatchString(page) }) {
				t.Errorf("no page describes %s --%s", command.Name(), flag.Name)
			}
		})
	}
}
