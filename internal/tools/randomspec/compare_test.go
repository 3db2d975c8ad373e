package randomspec_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tools/randomspec"
	"github.com/fathom/fathom/internal/tools/spectest"
)

var (
	first = flag.Uint64("first", 0, "the first seed")
	seeds = flag.Uint64("seeds", 40, "the number of random models")
)

// forEachModel gives the test what the interpreter finds in all states of the model.
func forEachModel(t *testing.T, test func(*testing.T, *model.Model, *result.Result)) {
	t.Helper()
	for seed := *first; seed < *first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := randomspec.New(seed)
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(strings.Join(random.Imports, "") + random.Root + random.Config)
				}
			})
			m := spectest.Model(t, random.Root, random.Config, random.Imports...)
			reference := check.Run(t.Context(), m, check.Options{Engine: "explore", Prove: true, RequireProof: true, Workers: 1})
			if !slices.Contains([]result.Verdict{result.VerdictOK, result.VerdictViolated, result.VerdictError}, reference.Verdict()) {
				t.Fatalf("the interpreter gives %s: %v", reference.Verdict(), reference.Diagnostics)
			}
			test(t, m, reference)
		})
	}
}

// contradicts holds if one result has a trace that the other rules out.
func contradicts(found, other result.Property) bool {
	if found.Status != result.Violated || found.Trace == nil || other.Status == result.Violated {
		return false
	}
	return other.Status == result.Proved || other.Status == result.Bounded && len(found.Trace.Actions) <= other.Depth
}

func TestEnginesAgree(t *testing.T) {
	decided := map[string]uint64{}
	forEachModel(t, func(t *testing.T, m *model.Model, reference *result.Result) {
		for _, engine := range check.Engines() {
			r := check.Run(t.Context(), m, check.Options{Engine: engine, Depth: 4, Workers: 1})
			if r.Verdict() == result.VerdictInternal {
				t.Errorf("%s: %v", engine, r.Diagnostics)
			}
			for _, got := range r.Properties {
				i := slices.IndexFunc(reference.Properties, func(p result.Property) bool { return p.Name == got.Name && p.Kind == got.Kind })
				if want := reference.Properties[i]; contradicts(got, want) || contradicts(want, got) {
					t.Errorf("%s says that %s is %s at depth %d, and the interpreter that it is %s", engine, got.Name, got.Status, got.Depth, want.Status)
				}
				if got.Status != result.Unknown {
					decided[engine]++
				}
			}
		}
	})
	for _, engine := range check.Engines() {
		if decided[engine] < *seeds/10 {
			t.Errorf("%s decided only %d properties", engine, decided[engine])
		}
	}
}

func TestCompilationChangesNoState(t *testing.T) {
	forEachModel(t, func(t *testing.T, m *model.Model, reference *result.Result) {
		plain := check.Run(t.Context(), m, check.Options{Engine: "explore", Prove: true, RequireProof: true, Workers: 1, Without: []string{"compilation"}})
		if plain.ExitCode(false) != reference.ExitCode(false) {
			t.Errorf("the exit code is %d without compilation, and %d with it", plain.ExitCode(false), reference.ExitCode(false))
		} else if plain.Verdict() == result.VerdictOK && plain.Listed != nil && reference.Listed != nil && plain.Listed.States != reference.Listed.States {
			t.Errorf("there are %d states without compilation, and %d with it", plain.Listed.States, reference.Listed.States)
		}
	})
}

var distinctStates = regexp.MustCompile(`(?m)^\d+ states generated, (\d+) distinct`)

// The variable TLC names the command, such as `java -jar tla2tools.jar`.
func TestTLCAgrees(t *testing.T) {
	command := strings.Fields(os.Getenv("TLC"))
	if len(command) == 0 {
		t.Skip("TLC is not set")
	}
	forEachModel(t, func(t *testing.T, m *model.Model, r *result.Result) {
		tlc := exec.CommandContext(t.Context(), command[0], slices.Concat(command[1:], []string{"-workers", "1", m.Spec.Path})...)
		tlc.Dir = filepath.Dir(m.Spec.Path)
		output, err := tlc.CombinedOutput()
		if tlc.ProcessState == nil {
			t.Fatal(err)
		}
		if bytes.Contains(output, []byte("out of bounds for length")) {
			t.Skip("TLC crashes on this model")
		}
		code, count := tlc.ProcessState.ExitCode(), distinctStates.FindSubmatch(output)
		t.Log("TLC's exit code is", code)
		if !explains(r, code) {
			t.Errorf("fathom's exit code is %d %v\n%s", r.ExitCode(false), []*source.Diagnostic(r.Diagnostics), output)
		} else if code == 0 && r.Listed != nil && !r.Listed.Reduced && string(count[1]) != fmt.Sprint(r.Listed.States) {
			t.Errorf("fathom has %d states, and TLC %s", r.Listed.States, count[1])
		}
	})
}

// explains allows for TLC stopping at its first finding, and for an evaluation error hiding others.
func explains(r *result.Result, code int) bool {
	violates := func(kinds ...model.Kind) bool {
		return slices.ContainsFunc(r.Properties, func(p result.Property) bool {
			return p.Status == result.Violated && (p.Kind == model.Error || slices.Contains(kinds, p.Kind))
		})
	}
	switch code {
	case result.ExitOK:
		return r.Verdict() == result.VerdictOK
	case result.ExitDeadlock:
		return violates(model.Deadlock)
	case result.ExitInvariant:
		return violates(model.Invariant)
	case result.ExitTemporal:
		return violates(model.ActionProperty, model.Liveness)
	}
	return code != result.ExitBadModule && violates()
}
