package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// summary is the exit code, with everything in a result that is not a pass.
func summary(r *result.Result) string {
	parts := []string{fmt.Sprint("exit ", r.ExitCode(false))}
	for _, p := range r.Properties {
		name := strings.TrimSuffix(p.Name+"/"+p.LastAction, "/")
		switch {
		case p.Status == result.Unknown:
			parts = append(parts, name+" unknown")
		case p.Trace != nil:
			parts = append(parts, fmt.Sprint(name, " in ", len(p.Trace.Actions)))
		case p.Status == result.Violated:
			parts = append(parts, string(p.Kind)+" false")
		}
	}
	for _, w := range r.Warnings {
		parts = append(parts, w.Code)
	}
	for _, d := range r.Diagnostics {
		parts = append(parts, d.Message)
	}
	return strings.Join(parts, "; ")
}

const counters = `EXTENDS Integers, Sequences
VARIABLES x, y
Init == x = 0 /\ y = 0
Left == x' = x + 1 /\ y' = y
Right == y' = y + 2 /\ x' = x
Idle == UNCHANGED <<x, y>>
Next == Left \/ Right \/ Idle
Climb == Left
Double == x' = 2 * x + 1 /\ y' = y
Stop == x < 2 /\ Left
Never == Init /\ x = 1
Small == x + y < 4
Modest == x < 300
Natural == x >= 0 /\ y >= 0
Partial == <<1, 2>>[x + 1] > 0
Fair == Init /\ [][x' = (x + 1) % 4 /\ y' = y]_x /\ WF_x(x' = (x + 1) % 4 /\ y' = y)
Below3 == x < 3
Settles == <>[](x = 2)
Starts == <>(x = 1)
`

func TestVerdicts(t *testing.T) {
	const next = "INIT Init NEXT Next "
	for name, c := range map[string]struct {
		config  string
		options check.Options
		want    string
	}{
		"at the depth":       {next + "INVARIANT Small", check.Options{Depth: 2}, "exit 12; Small in 2"},
		"beyond the depth":   {next + "INVARIANT Small", check.Options{Depth: 1}, "exit 0"},
		"past the layout":    {"INIT Init NEXT Climb INVARIANT Modest", check.Options{Depth: 400}, "exit 12; Modest in 300"},
		"overflow":           {"INIT Init NEXT Double", check.Options{Depth: 40}, "exit 75; deadlock unknown; error in 32"},
		"failing invariant":  {next + "INVARIANT Partial", check.Options{Depth: 5}, "exit 75; Partial unknown; deadlock unknown; error in 2"},
		"chosen property":    {next + "INVARIANTS Small Partial Natural", check.Options{Depth: 5, Properties: []string{"Natural"}}, "exit 0"},
		"unknown property":   {next, check.Options{Properties: []string{"Small"}}, "exit 151; this model has no property Small"},
		"last action":        {next + "INVARIANT Small", check.Options{Depth: 5, LastAction: "Left"}, "exit 12; Small/Left in 3"},
		"no such ending":     {next + "INVARIANT Small", check.Options{Depth: 5, LastAction: "Idle"}, "exit 0"},
		"unknown action":     {next, check.Options{LastAction: "Up"}, "exit 151; this model has no action Up"},
		"each ending":        {next + "INVARIANT Small", check.Options{Depth: 5, EachEnding: true}, "exit 12; Small/Right in 2; Small/Left in 3"},
		"ending at once":     {next + "INVARIANT Never", check.Options{Depth: 5, EachEnding: true}, "exit 12; Never in 0"},
		"every property":     {"INIT Init NEXT Stop INVARIANT Never", check.Options{Depth: 5}, "exit 12; Never in 0; deadlock in 2"},
		"fail fast":          {next + "INVARIANTS Small Natural", check.Options{Depth: 5, FailFast: true}, "exit 12; Small in 2; Natural unknown; deadlock unknown; error unknown"},
		"fail fast, by rank": {next + "INVARIANTS Partial Small", check.Options{Depth: 5, FailFast: true}, "exit 12; Partial unknown; Small in 2; deadlock unknown; error unknown"},
		"no initial state":   {"INIT Never NEXT Next INVARIANT Small", check.Options{Depth: 5}, "exit 0; no-initial-state"},
	} {
		m := spectest.Model(t, counters, c.config)
		for _, c.options.Engine = range []string{"", "sweep", "explore"} {
			c.options.Shortest = true
			if got := summary(check.Run(t.Context(), m, c.options)); got != c.want {
				t.Errorf("%s, engine %q: got %q, want %q", name, c.options.Engine, got, c.want)
			}
		}
	}
}

func TestFalseAssumptionEndsTheRun(t *testing.T) {
	for _, assumption := range []string{"1 > 2", "Head(<<>>) = 1"} {
		r := check.Run(t.Context(), spectest.Model(t, counters+"ASSUME "+assumption, "INIT Init NEXT Next"), check.Options{Depth: 3})
		if r.ExitCode(false) != result.ExitAssumption || r.Properties[1].Status != result.Unknown {
			t.Errorf("%s: got %s", assumption, summary(r))
		}
	}
}

func TestConstraintThatHidesALassoIsReported(t *testing.T) {
	r := check.Run(t.Context(), spectest.Model(t, counters, "SPECIFICATION Fair CONSTRAINT Below3 PROPERTY Settles"), check.Options{Depth: 6})
	if got := summary(r); got != "exit 0; constraint-hides-violation" {
		t.Fatal(got)
	}
	if w := r.Warnings[0]; len(w.Trace.Actions) != 3 || !strings.Contains(w.Message, "Below3 cuts that behaviour off at step 3") {
		t.Errorf("got %q after %d steps", w.Message, len(w.Trace.Actions))
	}
	r = check.Run(t.Context(), spectest.Model(t, counters, "SPECIFICATION Fair CONSTRAINT Below3 PROPERTY Starts"), check.Options{Depth: 6})
	if got := summary(r); got != "exit 0; constraint-with-liveness" {
		t.Error(got)
	}
}

func TestGrowingCountersAreProvedOverIntegers(t *testing.T) {
	r := check.Run(t.Context(), spectest.Model(t, counters, "INIT Init NEXT Next INVARIANT Natural"), check.Options{Prove: true})
	if summary(r) != "exit 0" || r.Properties[0].Status != result.Proved || !slices.Equal(r.Properties[0].Assumes, []string{result.AssumesUnboundedIntegers}) {
		t.Errorf("got %s, assuming %q", summary(r), r.Properties[0].Assumes)
	}
}

func TestInterruptKeepsTheDepthThatIsCertain(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := check.Run(ctx, spectest.Model(t, counters, "INIT Init NEXT Next INVARIANT Natural"), check.Options{Prove: true, Engine: "explore", Progress: func(p result.Progress) {
		if p.Depth >= 5 {
			cancel()
		}
	}})
	if r.Verdict() != result.VerdictUnknown || r.Stopped != "an interrupt" || r.Properties[0].Depth < 5 {
		t.Errorf("got %s, stopped by %q at depth %d", summary(r), r.Stopped, r.Properties[0].Depth)
	}
}

func TestMemoryLimitIsNoPass(t *testing.T) {
	for _, engine := range []string{"sweep", "explore"} {
		r := check.Run(t.Context(), spectest.Model(t, counters, "INIT Init NEXT Next INVARIANT Natural"), check.Options{Prove: true, Engine: engine, MaxMemory: 1 << 20})
		if r.Verdict() != result.VerdictUnknown || r.Stopped != "the memory limit" {
			t.Errorf("%s: got %s, stopped by %q", engine, summary(r), r.Stopped)
		}
	}
}

func TestWhatCannotBeEvaluatedIsUnsupportedOnceReached(t *testing.T) {
	m := spectest.Model(t, "EXTENDS Integers, TLC\nVARIABLE x\nInit == x = 0\nNext == x' = IF x < 3 THEN x + 1 ELSE JavaTime", "")
	for _, engine := range []string{"", "bmc", "sweep"} {
		if r := check.Run(t.Context(), m, check.Options{Depth: 2, Engine: engine}); r.Verdict() != result.VerdictOK {
			t.Errorf("%q before it is reached: %s", engine, summary(r))
		}
		r := check.Run(t.Context(), m, check.Options{Depth: 6, Engine: engine})
		if r.Verdict() != result.VerdictUnsupported || r.Diagnostics[0].Span.Line() == 0 {
			t.Errorf("%q: %s", engine, summary(r))
		}
	}
}

func TestLevelsAreVisitedOnceThoughTheLayoutWidens(t *testing.T) {
	var counts, want []int64
	err := portfolio.Levels(t.Context(), spectest.Model(t, counters, "INIT Init NEXT Next"), portfolio.Options{}, func(level portfolio.Level) bool {
		counts, want = append(counts, level.Count), append(want, int64(len(want)+1))
		return level.Depth < 150
	})
	if err != nil || len(counts) != 151 || !slices.Equal(counts, want) {
		t.Errorf("got %v and %v", counts, err)
	}
}

func TestViewClosesALoopThatOnlyGrowthKeepsOpen(t *testing.T) {
	const ticking = counters + `Tick == x' = x + 1 /\ y' = (y + 1) % 3
Ticking == Init /\ [][Tick]_x /\ WF_x(Tick)
Phase == y
Rests == <>[](y = 0)
Returns == []<>(y = 0)`
	for config, want := range map[string]string{
		"PROPERTY Rests":              "exit 0",
		"PROPERTY Rests VIEW Phase":   "exit 13; Rests in 2; ignored-setting",
		"PROPERTY Returns VIEW Phase": "exit 0; ignored-setting",
	} {
		if got := summary(check.Run(t.Context(), spectest.Model(t, ticking, "SPECIFICATION Ticking "+config), check.Options{Depth: 8})); got != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}

// The greedy walk stays on the even numbers, and Inv is inductive over unbounded integers.
func TestAnOverflowOffTheGreedyWalkComesBeforeAProof(t *testing.T) {
	m := spectest.Model(t, `EXTENDS Integers
VARIABLES x, y
Init == x = 0 /\ y = 0
Next == \/ x' = x + 2 /\ y' = y
        \/ x = 0 /\ x' = 1 /\ y' = 0
        \/ x = 2001 /\ x' = x /\ y' = 2147483400 + x
Inv == x >= 0 /\ y >= 0
`, "INIT Init NEXT Next INVARIANT Inv")
	// Alone, kinduct has only the search that precedes its proof to find the overflow.
	for _, engine := range []string{"", "kinduct"} {
		if r := check.Run(t.Context(), m, check.Options{Prove: true, Engine: engine}); r.ExitCode(false) != 75 {
			t.Errorf("engine %q: got %s", engine, summary(r))
		}
	}
}
