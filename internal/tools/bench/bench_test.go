package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestRatiosAreGivenOnlyForAnswers(t *testing.T) {
	quick, slow := measurement{wall: time.Second, peak: 100}, measurement{wall: 8 * time.Second, peak: 300}
	with := func(m measurement, exitCode int, timedOut bool) measurement {
		m.exitCode, m.timedOut = exitCode, timedOut
		return m
	}
	var out strings.Builder
	table := newTable(&out, true)
	for _, row := range []struct {
		ours, theirs measurement
		want         string
	}{
		{quick, slow, "8.0 | 3.0"},
		{with(slow, 12, false), with(quick, 12, false), "0.1 | 0.3"},
		{quick, with(slow, -1, true), "over 8.0 | 3.0"},
		{with(quick, 4, false), slow, "no answer |"},
		{quick, with(slow, 150, false), "no answer |"},
		{quick, with(slow, 12, false), "answers differ |"},
	} {
		if got := table.ratios(job{}, row.ours, row.theirs); got != row.want {
			t.Errorf("%v against %v: got %q, want %q", row.ours, row.theirs, got, row.want)
		}
	}
	if table.close(); !strings.Contains(out.String(), "over 2 jobs with the same answer: 1.0 times") {
		t.Errorf("got %s", &out)
	}
}

func TestBothToolsRunEachJobOfAList(t *testing.T) {
	models := t.TempDir()
	list := filepath.Join(models, "jobs.toml")
	text := "[[job]]\nname = 'small'\nspec = 'M.tla'\n[[job]]\nname = 'large'\nspec = 'M.tla'\nbaseline = 'small'\n[[job]]\nname = 'other'"
	if err := os.WriteFile(list, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	jobs, err := findJobs(models, list)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	b := bench{fathom: "true", tlc: []string{"sh", "-c", "exit 12"}, models: models, timeout: time.Minute}
	if err := b.compare(t.Context(), &out, jobs, regexp.MustCompile("small|large")); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`\| small .*\| 0 \|.*\| 12 \| answers differ.*\n\| large .*\| 12 \|.*than small.*\n$`).MatchString(out.String()) {
		t.Errorf("got %s", &out)
	}
}
