package constants_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// outcome gives the exit code, the violations with their constants, and the table.
func outcome(r *result.Result) string {
	parts := []string{fmt.Sprint(r.ExitCode(false))}
	for _, p := range r.Violations() {
		parts = append(parts, strings.TrimSpace(p.Name+" "+narrate.Constants(p.Constants)))
	}
	for _, i := range r.Instances {
		parts = append(parts, i.Constants+" "+i.Outcome)
	}
	return strings.Join(parts, "; ")
}

const tank = `EXTENDS Integers
CONSTANTS Size, Spare
ASSUME Size + Spare >= 2
VARIABLES left, used
Init == left = Size /\ used = 0
Take == left > 0 /\ left' = left - 1 /\ used' = used + 1
Spill == Size > 700 /\ used = 0 /\ used' = Size + Spare /\ left' = 0
Return == used > 0 /\ left' = left + 1 /\ used' = used - 1
Next == Take \/ Spill \/ Return
Fits == used <= Size
Room == (left + Size)' > 0 \/ left' = 0
Moves == ENABLED (Take /\ Room) \/ left = 0
Sum == left \in Nat /\ used \in Nat /\ left + used = Size
Few == used < 3`

const ring = `EXTENDS Integers
CONSTANT N
ASSUME N # 3
VARIABLE on
Init == on = [i \in 1..N |-> FALSE]
Next == \E i \in 1..N : on' = [on EXCEPT ![i] = TRUE]
Low == \A i \in 1..N : on[i] => i < 4`

const share = `EXTENDS Integers
CONSTANTS N, Gap
ASSUME 1000 \div (N - Gap) >= -1000
VARIABLE x
Init == x = 0 * (1000 \div (N + 70))
Next == x < N /\ x' = x + 1
Spec == Init /\ [][Next]_x /\ WF_x(Next)
Small == x * 1000000 >= 0
Ends == <>(x = N)
Odd == 10 \div (IF N > 40 THEN 0 ELSE 1) > 0
Never == N # 50
Least == (CHOOSE i \in 0..N : i >= x) < 60
Beyond == N = 70 => <>(x = 71)`

func TestOpenConstants(t *testing.T) {
	const tankConfig, ringConfig = "INIT Init NEXT Next CHECK_DEADLOCK FALSE CONSTANT Spare = 1 INVARIANT ", "INIT Init NEXT Next INVARIANT Low"
	prove, bounded := job.Check(check.Options{Prove: true, Depth: 4, Workers: 1}), job.Check(check.Options{Depth: 4, Workers: 1})
	const shareConfig = "SPECIFICATION Spec CHECK_DEADLOCK FALSE CONSTANT Gap = 300 "
	full := job.Check(check.Options{Prove: true, RequireProof: true, Depth: 4, Workers: 1})
	noAdvice := check.Options{Without: []string{"induct-advice"}}
	induct := job.Induct([]string{"Sum"}, []string{"Fits"}, 0, noAdvice)
	for _, c := range []struct {
		spec, config string
		question     job.Question
		constants    []string
		want         string
	}{
		{tank, tankConfig + "Fits", prove, []string{`Size \in 0..700`}, "0"},
		{tank, tankConfig + "Fits", bounded, []string{`Size \in Nat`}, "12; Fits Size = 701"},
		{tank, tankConfig + "Fits", bounded, []string{`Spare \in Int`, `Size \in Nat`}, "12; Fits Spare = 1, Size = 701"},
		{tank, tankConfig + "Fits", bounded, []string{`Spare \in {0, 5}`, `Size \in Nat`}, `12; Fits Spare = 5, Size = 701; Spare = 0, Size \in Nat bounded; Spare = 5, Size \in Nat violated`},
		{tank, tankConfig + "Moves", bounded, []string{`Size \in 0..700`}, "0"},
		{tank, tankConfig + "Few", prove, []string{`Size \in 0..4`}, `12; Few Size = 3; Size = 0 excluded; Size \in 1..2 proved; Size \in 3..4 violated`},
		{tank, tankConfig + "Fits", bounded, []string{`Size \in -500..0`}, `10; that some Size \in -500..0 meets the ASSUMEs and has an initial state`},
		{tank, tankConfig + "Fits", bounded, []string{`Size \in {}`}, "151"},
		{tank, tankConfig + "Fits", induct, []string{`Size \in 0..700`}, "0"},
		{tank, tankConfig + "Fits", induct, []string{`Size \in Nat`}, "12; Sum under Spill Size = 701"},
		{tank, tankConfig + "Fits", job.Induct([]string{`Sum /\ Size < 345`}, nil, 0, noAdvice), []string{`Size \in Nat`}, `12; Sum /\ Size < 345!2 initially Size = 345`},
		{tank, tankConfig + "Fits", job.Audit(check.Options{}, false), []string{`Size \in Nat`}, "151"},
		{ring, ringConfig, prove, []string{`N \in {3}`}, "10; assumption on line 4; N = 3 excluded"},
		{ring, ringConfig + " CHECK_DEADLOCK FALSE", prove, []string{`N \in Nat`}, `12; Low N = 4; N \in 0..2 proved; N = 3 excluded; N = 4 violated; N \in Nat unsupported`},
		{share, shareConfig, bounded, []string{`N \in Int`}, "75; error N = -70; N = -70 error"},
		{share, shareConfig, bounded, []string{`N \in Nat`}, "10; assumption on line 4 N = 300; N = 300 violated"},
		{share, shareConfig + "PROPERTY Ends", full, []string{`N \in 0..70`}, `0; N \in 0..70 proved`},
		{share, shareConfig + "PROPERTY Beyond", full, []string{`N \in 0..70`}, `13; Beyond N = 70; N \in 0..69 proved; N = 70 violated`},
		{share, shareConfig + "INVARIANT Odd", bounded, []string{`N \in 0..200`}, "75; error N = 41"},
		{share, shareConfig + "INVARIANT Never Least", prove, []string{`N \in 0..70`}, `12; Never N = 50; Least N = 60; N \in 0..49 proved; N = 50 violated; N \in 51..59 proved; N \in 60..70 violated`},
	} {
		request := spectest.Write(t, c.spec, c.config)
		request.Constants = c.constants
		r := job.Job{Request: request, Question: c.question}.Run(t.Context())
		if got := outcome(r); got != c.want {
			t.Errorf("%s of %s with %v: got %q, want %q; %v", c.question.Command, c.config, c.constants, got, c.want, []*source.Diagnostic(r.Diagnostics))
		}
	}
}

// Small overflows from N = 2148 on, which a search over unbounded integers does not see.
func TestOneSearchAssumesUnboundedIntegers(t *testing.T) {
	for _, options := range []check.Options{{Prove: true, Workers: 1}, {Depth: 2, Workers: 1}} {
		request := spectest.Write(t, share, "SPECIFICATION Spec CHECK_DEADLOCK FALSE CONSTANT Gap = 9000 INVARIANT Small")
		request.Constants = []string{`N \in 0..5000`}
		r := job.Job{Request: request, Question: job.Check(options)}.Run(t.Context())
		if r.Verdict() != result.VerdictOK {
			t.Fatalf("got %s: %+v", r.Verdict(), r.Properties)
		}
		for _, p := range r.Properties {
			if p.Kind != model.Assumption && !slices.Contains(p.Assumes, result.AssumesUnboundedIntegers) {
				t.Errorf("%s is %s, and assumes %v", p.Name, p.Status, p.Assumes)
			}
		}
	}
}

// Over unbounded integers each of these is violated, but only past an overflow.
func TestAViolationPastAnOverflowIsAnError(t *testing.T) {
	const triple = `EXTENDS Integers
CONSTANT N
VARIABLE x
Init == x = 0
Start == x = 3 * N
Next == x = 0 /\ x' = 3 * N
Fits == x <= 2147483647
Scaled == x \in Nat /\ (x < 1000000 \/ x * 5000 < 0)`
	prove := job.Check(check.Options{Prove: true, Workers: 1})
	for _, c := range []struct {
		config   string
		question job.Question
		want     int
	}{
		{"INIT Init INVARIANT Fits", prove, 75},
		{"INIT Start INVARIANT Fits", prove, 75},
		{"INIT Init INVARIANT Scaled", job.Check(check.Options{Depth: 3, Workers: 1}), 75},
		{"INIT Init", job.Induct([]string{"Scaled"}, nil, 0, check.Options{Without: []string{"induct-advice"}}), 12},
	} {
		request := spectest.Write(t, triple, c.config+" NEXT Next CHECK_DEADLOCK FALSE")
		request.Constants = []string{`N \in Nat`}
		r := job.Job{Request: request, Question: c.question}.Run(t.Context())
		overflows := slices.ContainsFunc(r.Properties, func(p result.Property) bool {
			return p.Trace != nil && p.Trace.Error != nil && strings.HasPrefix(p.Trace.Error.Message, "overflow")
		})
		if r.ExitCode(false) != c.want || !overflows || len(r.Diagnostics) > 0 {
			t.Errorf("%s with %s: got %s; %v", c.question.Command, c.config, outcome(r), []*source.Diagnostic(r.Diagnostics))
		}
	}
}

func TestLeaseIsProvedForEveryMaxToken(t *testing.T) {
	request := frontend.Request{Spec: "../../../specs/lease/Lease.tla", Constants: []string{`MaxToken \in Nat`}}
	r := job.Job{Request: request, Question: job.Check(check.Options{Prove: true, Engine: "infer", Workers: 1})}.Run(t.Context())
	if r.Verdict() != result.VerdictOK {
		t.Errorf("got %s: %+v", r.Verdict(), r.Properties)
	}
}

func TestPostconditionsAreCheckedForEachValue(t *testing.T) {
	const counter = `EXTENDS Integers
CONSTANT N
VARIABLE x
Init == x = 0
Next == x < N /\ x' = x + 1
Far == x = 2
Moves == x = 0
Below == N < 68
Natural == N >= 0`
	for _, c := range []struct{ config, set, want string }{
		{"_POSSIBLE Far", "0..70", `10; Far N = 0; N \in 0..1 violated; N \in 2..70 proved`},
		{"_POSSIBLE Far", "Nat", `10; Far N = 0; N = 0 violated; N \in Nat unsupported`},
		{"_POSSIBLE Moves", "Nat", `4; N \in 0..3 proved; N \in Nat unsupported`},
		{"POSTCONDITION Below", "0..70", `10; Below N = 68; N \in 0..67 proved; N \in 68..70 violated`},
		{"POSTCONDITION Natural", "0..70", `0; N \in 0..70 proved`},
	} {
		request := spectest.Write(t, counter, "INIT Init NEXT Next CHECK_DEADLOCK FALSE "+c.config)
		request.Constants = []string{`N \in ` + c.set}
		r := job.Job{Request: request, Question: job.Check(check.Options{Prove: true, Workers: 1})}.Run(t.Context())
		if got := outcome(r); got != c.want {
			t.Errorf("%s with N in %s: got %q, want %q", c.config, c.set, got, c.want)
		}
	}
}

// Each value has 2 states. One search for all of them would count 16,384.
func TestCountsAreNotSharedAmongValues(t *testing.T) {
	request := spectest.Write(t, `EXTENDS Integers, TLC
CONSTANT S
VARIABLE x
Init == x = 0
Next == x' = 1
Few == TLCGet("distinct") < 100`, "INIT Init NEXT Next INVARIANT Few")
	request.Constants = []string{`S \in SUBSET (1..13)`}
	r := job.Job{Request: request, Question: job.Check(check.Options{Prove: true, Workers: 1})}.Run(t.Context())
	if r.Verdict() != result.VerdictUnsupported {
		t.Errorf("got %s", outcome(r))
	}
}
