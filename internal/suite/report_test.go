package suite

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/resulttest"
	"github.com/fathom/fathom/internal/suite/manifest"
	"github.com/fathom/fathom/internal/tla/source"
)

func hostileReport() Report {
	m := manifest.Model{Name: resulttest.Hostile, Expected: manifest.Expectation{Outcome: manifest.Pass}}
	return Report{Outcomes: []Outcome{judge(m, resulttest.Sample(resulttest.Hostile), false)}}
}

func TestTextStaysTextInJUnit(t *testing.T) {
	var out strings.Builder
	var read junitSuites
	if err := hostileReport().writeJUnit(&out); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(out.String()), &read); err != nil {
		t.Fatal(err)
	}
	// XML has no way to write an escape character.
	name := strings.ReplaceAll(resulttest.Hostile, "\x1b", "\ufffd")
	if test := read.Suite.Cases[0]; test.Name != name || read.Suite.Failures != 1 || !strings.Contains(test.Failure.Text, "<img src=x") {
		t.Errorf("got %+v", read)
	}
}

func TestTextStaysTextOnGitHub(t *testing.T) {
	var log strings.Builder
	github := gitHub{summary: filepath.Join(t.TempDir(), "summary.md")}
	if err := github.publish(&log, hostileReport()); err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(log.String()))
	if len(lines) != 2 || !strings.HasPrefix(lines[1], "::warning ") {
		t.Fatalf("got %q, want an error and a warning", lines)
	}
	if parts := strings.Split(lines[0], "::"); len(parts) != 3 || !strings.HasPrefix(parts[1], "error file=dir/Lock.tla,line=2,col=1,title=") ||
		!strings.Contains(parts[1], `%250A\%0A%3A%3Aerror`) {
		t.Errorf("got %q", lines[0])
	}
	summary, err := os.ReadFile(github.summary)
	if want := "| **FAIL** | \\</script\\>\\</style\\>\\<img src\\=x"; err != nil || !strings.Contains(string(summary), want) || !strings.Contains(string(summary), "\\|\\`") {
		t.Errorf("got %s, %v", summary, err)
	}
}

func TestNoVerdictMatchesNoRecord(t *testing.T) {
	contradicted := resulttest.Sample("")
	contradicted.Fail(&source.Diagnostic{Class: source.Internal})
	for _, r := range []*result.Result{
		contradicted,
		{Command: "prove", Stopped: "the time limit"},
		{Command: "prove", Properties: []result.Property{{Name: "Safe", Status: result.Unknown}}},
		{Command: "prove", Diagnostics: source.Diagnostics{{Class: source.Unsupported}}},
	} {
		for _, expected := range []manifest.Expectation{{Outcome: manifest.Pass}, {Outcome: manifest.Proof}, {Outcome: manifest.Violation, Property: "Safe"}} {
			if o := judge(manifest.Model{Expected: expected}, r, false); o.OK || o.Advice != "" {
				t.Errorf("%s counts as %s, or as good news", o.Actual, expected)
			}
		}
	}
}

func TestABoundedInductionIsNoProof(t *testing.T) {
	r := &result.Result{Command: "induct", Properties: []result.Property{{Status: result.Bounded}}}
	if judge(manifest.Model{Expected: manifest.Expectation{Outcome: manifest.Proof}}, r, false).OK {
		t.Error("it counts as one")
	}
}

func TestShardsSplitASelectionEvenly(t *testing.T) {
	var models []manifest.Model
	var tagged []string
	for i := range 23 {
		models = append(models, manifest.Model{Name: strconv.Itoa(i), Tags: []string{strconv.Itoa(i % 2)}})
		if i%2 == 0 {
			tagged = append(tagged, models[i].Name)
		}
	}
	for count := 1; count <= 14; count++ {
		var all []string
		for index := 1; index <= count; index++ {
			shard, err := Selection{Tags: []string{"0"}, Shard: Shard{index, count}}.filter(models)
			if extra := len(shard) - len(tagged)/count; err != nil || extra < 0 || extra > 1 {
				t.Errorf("shard %d/%d has %d models: %v", index, count, len(shard), err)
			}
			for _, m := range shard {
				all = append(all, m.Name)
			}
		}
		if slices.Sort(all); !slices.Equal(all, slices.Sorted(slices.Values(tagged))) {
			t.Errorf("%d shards hold %v", count, all)
		}
	}
}
