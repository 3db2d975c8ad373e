package tlcreplay_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interop/tlcreplay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const module = `EXTENDS Naturals, Steps
CONSTANTS Node, Top
VARIABLES n, owner
ReplayState0 == 0
Init == n = 0 /\ owner = [k \in Node |-> "none"]
Next == \E k \in Node : n < Top /\ n' = Up(n) /\ owner' = [owner EXCEPT ![k] = "a \"b\""]
Failing == Next /\ 1 \div (2 - n) >= 0
Spec == Init /\ [][Next]_<<n, owner>> /\ WF_n(Next)
Low == n < 2
Returns == []<>(n = 0)`

// violation checks a model, and returns the first property that is violated.
func violation(t *testing.T, request frontend.Request) (*model.Spec, result.Property) {
	t.Helper()
	m := spectest.ModelOf(t, request)
	for _, p := range check.Run(t.Context(), m, check.Options{Depth: 6, Shortest: true}).Properties {
		if p.Status == result.Violated {
			return m.Spec, p
		}
	}
	t.Fatalf("nothing is violated in %s", request.Spec)
	return nil, result.Property{}
}

func TestTheReplayHasTheSameViolation(t *testing.T) {
	for config, invariants := range map[string][]string{
		"SPECIFICATION Spec INVARIANT Low":                         nil,
		"SPECIFICATION Spec PROPERTY Returns CHECK_DEADLOCK FALSE": nil,
		"INIT Init NEXT Failing":                                   nil,
		"INIT Init NEXT Next":                                      nil,
		"SPECIFICATION Spec":                                       {"n > 0"},
	} {
		request := spectest.Write(t, module, config+" CONSTANTS Node = {a, b} Top = 1", "---- MODULE Steps ----\nEXTENDS Naturals\nUp(k) == k + 1\n====")
		request.Constants, request.Invariants = []string{"Top=1+2"}, invariants
		spec, want := violation(t, request)
		folder, files := t.TempDir(), tlcreplay.Files(t.Context(), spec, want)
		for _, file := range files {
			if err := os.WriteFile(filepath.Join(folder, file.Name), []byte(file.Text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		_, got := violation(t, frontend.Request{Spec: filepath.Join(folder, files[0].Name)})
		if got.Kind != want.Kind || len(got.Trace.Actions) != len(want.Trace.Actions) {
			t.Errorf("%s: %s in %d steps, want %s in %d", config, got.Kind, len(got.Trace.Actions), want.Kind, len(want.Trace.Actions))
		}
	}
}
