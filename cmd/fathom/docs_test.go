package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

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
