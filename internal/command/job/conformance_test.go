package job_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

const (
	conformance = "../../../testdata/conformance"
	passDepth   = 12
)

// recorded is TLC's answer for a small model that is aimed at one way to give a wrong verdict.
type recorded struct {
	ID, Spec, Config  string
	Verdict, Violated string
	Steps             *int
	Diameter          int
}

func TestConformance(t *testing.T) {
	var cases []recorded
	text, err := os.ReadFile(filepath.Join(conformance, "manifest.json"))
	if err = cmp.Or(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, engine := range []string{"", "bmc"} {
			t.Run(c.ID+"/"+cmp.Or(engine, "portfolio"), func(t *testing.T) {
				t.Parallel()
				trial{T: t, recorded: c, engine: engine}.run()
			})
		}
	}
}

type trial struct {
	*testing.T
	recorded
	engine string
}

func (t trial) run() {
	switch {
	case t.Verdict == "invalid":
		r := t.check(1)
		t.expect(r, r.Verdict() == result.VerdictInvalid, "a refusal")
	case t.Verdict == "ok":
		t.passes(min(t.Diameter, passDepth))
	case t.Steps == nil:
		t.fails(check.DefaultDepth)
	default:
		if trace := t.fails(*t.Steps).Trace; len(trace.Actions) != *t.Steps || len(trace.States) != *t.Steps+1 {
			t.Errorf("got %d steps and %d states, want TLC's %d steps", len(trace.Actions), len(trace.States), *t.Steps)
		}
		if *t.Steps > 0 {
			t.passes(*t.Steps - 1)
		}
	}
}

func (t trial) passes(depth int) {
	r := t.check(depth)
	short := slices.ContainsFunc(r.Properties, func(p result.Property) bool { return p.Status != result.Proved && p.Depth < depth })
	t.expect(r, r.Verdict() == result.VerdictOK && !short, "a pass")
}

func (t trial) fails(depth int) result.Property {
	r := t.check(depth)
	i := slices.IndexFunc(r.Properties, func(p result.Property) bool { return p.Status == result.Violated && p.Kind == model.Kind(t.Verdict) })
	t.expect(r, i >= 0 && r.Verdict() != result.VerdictInternal, "a violation of kind "+t.Verdict)
	t.expect(r, r.Properties[i].Kind != model.Liveness || r.Properties[i].Trace.Loop != nil, "a lasso")
	return r.Properties[i]
}

func (t trial) check(depth int) *result.Result {
	options := check.Options{Depth: depth, Engine: t.engine}
	if t.Verdict == "deadlock" {
		options.Properties = []string{t.Verdict}
	} else if t.Violated != "" && t.Verdict != "assumption" {
		options.Properties = []string{t.Violated}
	}
	request := frontend.Request{Spec: filepath.Join(conformance, t.Spec), Config: filepath.Join(conformance, t.Config)}
	return job.Job{Request: request, Question: job.Check(options), Timeout: 3 * time.Minute}.Run(t.Context())
}

func (t trial) expect(r *result.Result, holds bool, want string) {
	t.Helper()
	if !holds {
		var got strings.Builder
		report.NewPrinter(&got).Result(r)
		t.Fatalf("want %s, got:\n%s", want, &got)
	}
}
