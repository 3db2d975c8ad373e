package audit_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/command/audit"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t *testing.T, module, config string) *model.Model {
	t.Helper()
	return spectest.Model(t, "EXTENDS Naturals\nVARIABLE x\nInit == x = 0\n"+module, config)
}

func warned(r *result.Result, code string) []string {
	var places []string
	for _, warning := range r.Warnings {
		if warning.Code == code {
			places = append(places, warning.Span.Text())
		}
	}
	return places
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFirstFirings(t *testing.T) {
	m := load(t, `Up == x' = x + 1
Reset(n) == x = n /\ x' = 0
Late == x = 6 /\ x' = 0
Torn == x' = x + 1 /\ UNCHANGED x
Next == Up \/ Late \/ Torn \/ \E n \in 2..3 : Reset(n)`, "")
	r := audit.Run(t.Context(), m, check.Options{Depth: 6}, false)
	var witnesses []string
	for _, firing := range r.Audit.Actions {
		if w := firing.Witness; w != nil {
			witnesses = append(witnesses, fmt.Sprint(firing.Name, " ", len(w.Actions), " ", w.Actions[len(w.Actions)-1].Name))
		}
	}
	expect(t, witnesses, "Up 1 Up", "Reset 3 Reset")
	expect(t, warned(r, "dead-action"), "Late", "Torn")
	expect(t, warned(r, "contradictory-update"), "x' = x + 1")
	if r.Verdict() != result.VerdictOK || r.ExitCode(true) != result.ExitWarning {
		t.Errorf("the verdict is %s", r.Verdict())
	}
}

func TestVacuousImplications(t *testing.T) {
	const counter = "Next == x' = (x + 1) % 4\nSpec == Init /\\ [][Next]_x /\\ WF_x(Next)\nAt(n) == x = n => x < 9\nP == "
	for _, c := range []struct {
		keyword, formula string
		want             []string
	}{
		{"INVARIANT", `(x = 3 => TRUE) /\ (x = 4 => FALSE)`, []string{"x = 4"}},
		{"INVARIANT", `\A n \in 3..5 : At(n)`, nil},
		{"INVARIANT", `\A n \in 4..5 : At(n)`, []string{"x = n"}},
		{"INVARIANT", `At(7) /\ At(1)`, nil},
		{"INVARIANT", `x = 1 => (x = 2 => FALSE)`, []string{"x = 2"}},
		{"INVARIANT", `x = 0 \/ (6 \div x = 7 => FALSE)`, []string{`6 \div x = 7`}},
		{"INVARIANT", `LET Q(n) == x = n + 9 => FALSE IN IF x > 1 THEN Q(1) ELSE x = 0 => TRUE`, []string{"x = n + 9"}},
		{"INVARIANT", `x < 2 /\ (x = 4 => FALSE)`, nil},
		{"PROPERTY", `\A n \in {1} : (x = n ~> x = 2) /\ (x = n + 4 ~> FALSE)`, []string{"x = n + 4"}},
		{"PROPERTY", `[](x = 5 => <>FALSE)`, []string{"x = 5"}},
		{"PROPERTY", `x = 1 => <>(x = 2)`, nil},
	} {
		r := audit.Run(t.Context(), load(t, counter+c.formula, "SPECIFICATION Spec "+c.keyword+" P"), check.Options{Depth: 6}, false)
		if got := warned(r, "vacuous-implication"); !slices.Equal(got, c.want) || len(r.Diagnostics) > 0 {
			t.Errorf("%s gives %q %v, want %q", c.formula, got, r.Diagnostics, c.want)
		}
	}
}

func fates(r *result.Result) []string {
	var all []string
	for _, m := range r.Audit.Mutants {
		all = append(all, fmt.Sprintf("%s: %s: %s %s %d", m.Action, m.Guard.Text(), m.Fate, m.Property, m.Steps))
	}
	return all
}

const guarded = `Move(n) == x # 9 /\ x' = n
Up == /\ x < 3 /\ x # 7
      /\ Move(x + 1)
Halve == x > 0 /\ Move(2 \div x)
Next == Up \/ Halve
Small == x <= 3
Broken == x < 1`

func TestMutants(t *testing.T) {
	m := load(t, guarded, "INIT Init NEXT Next INVARIANTS Broken Small")
	r := audit.Run(t.Context(), m, check.Options{Depth: 6, Shortest: true}, true)
	expect(t, fates(r), "Up: x < 3: caught Small 4", "Up: x # 7: survived  0", "Up, Halve: x # 9: survived  0", "Halve: x > 0: error  1")
	expect(t, warned(r, "surviving-mutant"), "x # 7", "x # 9")
}

func TestMutantsOfALiveSystem(t *testing.T) {
	m := load(t, `Go == x = 0 /\ x' = 1
Back == x = 2 /\ x' = 0
Next == Go \/ Back
Spec == Init /\ [][Next]_x /\ WF_x(Go)
Settles == <>[](x = 1)`, "SPECIFICATION Spec PROPERTY Settles CHECK_DEADLOCK FALSE")
	r := audit.Run(t.Context(), m, check.Options{Depth: 4, Shortest: true}, true)
	expect(t, fates(r), "Go: x = 0: survived  0", "Back: x = 2: caught Settles 1", "Go: WF_x(Go): caught Settles 0")
}

func TestSaysWhichPropertiesNeedEachFairnessCondition(t *testing.T) {
	m := load(t, `Go(n) == x' = n + 1 /\ x' = x + 1
Idle == x' = x
Next == Idle \/ \E n \in 0..2 : Go(n)
Fair(A) == WF_x(A)
Spec == Init /\ [][Next]_x /\ Fair(Go(0)) /\ Fair(Idle) /\ \A n \in 1..2 : SF_x(Go(n))
Starts == <>(x = 1)
Ends == <>(x = 3)`, "SPECIFICATION Spec PROPERTIES Starts Ends")
	var needs []string
	for _, mutant := range audit.Run(t.Context(), m, check.Options{Depth: 4}, true).Audit.Mutants {
		needs = append(needs, fmt.Sprint(mutant.Action, " ", mutant.Fate, " ", mutant.NeededBy))
	}
	expect(t, needs, "Go(0) caught [Starts Ends]", "Idle survived []", "Go(n) caught [Ends]")
}

func TestVacuousFairness(t *testing.T) {
	const spec = "Up == x' = x + 1\nJump == x' = 99\nSmall == x < 5\nNext == x < 30 /\\ Up\nLive == <>(x = 30)\nSpec == Init /\\ [][Next]_x /\\ "
	for _, c := range []struct {
		fairness, config string
		want             []string
	}{
		{"WF_x(Next)", "", nil}, // the only fair lasso is longer than the depth
		{"WF_x(Jump)", "", []string{"WF_x(Jump)"}},
		{"WF_x(Next)", "CONSTRAINT Small", []string{"WF_x(Next)"}},
	} {
		m := load(t, spec+c.fairness, "SPECIFICATION Spec PROPERTY Live CHECK_DEADLOCK FALSE "+c.config)
		r := audit.Run(t.Context(), m, check.Options{Depth: 6}, false)
		if got := warned(r, "vacuous-fairness"); !slices.Equal(got, c.want) || r.Verdict() != result.VerdictOK {
			t.Errorf("%s %s gives %q and %s, want %q", c.fairness, c.config, got, r.Verdict(), c.want)
		}
	}
}

func TestAnInterruptIsNoPass(t *testing.T) {
	m := load(t, guarded, "INIT Init NEXT Next INVARIANT Small")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := audit.Run(ctx, m, check.Options{Depth: 6}, true)
	if r.Verdict() != result.VerdictUnknown || len(r.Warnings) > 0 || r.Audit.Mutants[0].Fate != result.Undecided {
		t.Errorf("got %s with %v and %v", r.Verdict(), r.Warnings, fates(r))
	}
}

func TestWhatFailsWithoutAMutationCatchesNoMutant(t *testing.T) {
	const module = "Next == x < 9 /\\ x' = (x + 1) % 3\nInv == x < 5\nSeven == x = 7\nPost == FALSE"
	for _, config := range []string{"POSTCONDITION Post", "_POSSIBLE Seven"} {
		m := load(t, module, "INIT Init NEXT Next INVARIANT Inv "+config)
		r := audit.Run(t.Context(), m, check.Options{Depth: 6, Engine: "explore"}, true)
		expect(t, warned(r, "surviving-mutant"), "x < 9")
		if r.ExitCode(false) != result.ExitAssumption {
			t.Errorf("%s: the exit code is %d", config, r.ExitCode(false))
		}
	}
}
