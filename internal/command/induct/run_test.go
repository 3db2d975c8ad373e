package induct_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/induct"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t *testing.T, request frontend.Request, extra ...string) *model.Model {
	t.Helper()
	request.Extra = extra
	spec, err := frontend.Load(request)
	if err != nil {
		t.Fatal(err)
	}
	m, err := temporal.Decompose(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func run(t *testing.T, request frontend.Request, candidate string, implies ...string) *result.Result {
	t.Helper()
	m := load(t, request, append([]string{candidate}, implies...)...)
	return induct.Run(t.Context(), m, induct.Options{Candidate: m.Spec.Extra[:1], Implies: m.Spec.Extra[1:]})
}

// failures lists the obligations that are not proved, and the diagnostics.
func failures(r *result.Result) string {
	var parts []string
	for _, p := range r.Properties {
		switch {
		case p.Trace != nil && p.Trace.Error != nil:
			parts = append(parts, p.Name+": error")
		case p.Trace != nil:
			parts = append(parts, fmt.Sprint(p.Name, ": ", p.Trace.States))
		case p.Status != result.Proved:
			parts = append(parts, p.Name+": "+string(p.Status))
		}
	}
	for _, d := range r.Diagnostics {
		parts = append(parts, d.Message)
	}
	return strings.Join(parts, "; ")
}

const account = `EXTENDS Integers
VARIABLES paid, owed
Init == paid = 0 /\ owed = 0
Bill == \E n \in Nat : owed' = owed + n /\ paid' = paid
Pay == paid < owed /\ paid' = paid + 1 /\ owed' = owed
Next == Bill \/ Pay
Share == paid' = 10 \div owed /\ owed' = owed
Types == paid \in Nat /\ owed \in Nat
Covered == paid <= owed
Good == Types /\ Covered
Low == Types /\ paid <= 2
Late == Types /\ owed > 0
Loose == paid \in Nat
Early == paid < 2
`

func TestObligations(t *testing.T) {
	const next = "INIT Init NEXT Next"
	for _, c := range []struct {
		config, candidate string
		implies           []string
		want              string
	}{
		{next, "Good", []string{"Covered"}, ""},
		{next, "Low", nil, "Low!2 under Pay: [[2 3] [3 3]]"},
		{next + " CONSTRAINT Early", "Low", nil, ""},
		{next, "Late", nil, "Late!2 initially: [[0 0]]"},
		{next, "Types", []string{"Covered"}, "implies Covered: [[1 0]]"},
		{"INIT Init NEXT Share", "Types", nil, "Types under Share: error"},
		{next, "Loose", nil, "the candidate does not say which values the variable owed can have"},
		{next, "Pay", nil, "Pay is not a state predicate"},
	} {
		if got := failures(run(t, spectest.Write(t, account, c.config), c.candidate, c.implies...)); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.candidate, c.config, got, c.want)
		}
	}
}

func TestTableHasEachConjunctAgainstEachAction(t *testing.T) {
	r := run(t, spectest.Write(t, account, "INIT Init NEXT Next CONSTRAINT Early"), "Good")
	var cells []string
	for _, p := range r.Properties {
		cells = append(cells, p.Obligation.Conjunct+"/"+p.Obligation.Action)
	}
	if want := []string{"Types/", "Covered/", "Types/Bill", "Covered/Bill", "Types/Pay", "Covered/Pay"}; !slices.Equal(cells, want) {
		t.Errorf("got %v, want %v", cells, want)
	}
	if !strings.Contains(r.Notes[0], "constraint Early") {
		t.Errorf("the notes do not mention the constraint: %q", r.Notes)
	}
}

func TestBoundedSequencesAreNoProof(t *testing.T) {
	r := run(t, spectest.Write(t, "EXTENDS Sequences\nVARIABLE q\nInit == q = <<>>\nNext == q' = Append(q, 1)\nTypes == q \\in Seq({1, 2})", ""), "Types")
	if got := failures(r); got != "Types under Next: bounded" || !strings.Contains(r.Notes[0], "no proof") {
		t.Errorf("got %q with notes %q", got, r.Notes)
	}
}

const lock = `---- MODULE Lock ----
EXTENDS Naturals, Sequences
CONSTANTS Process, Nobody
VARIABLES phase, holder, waiting
p1 == "a name that the module must not define again"
Shape == "and another"
Init == phase = [p \in Process |-> [at |-> "idle"]] /\ holder = Nobody /\ waiting = <<>>
Ask(p) == phase[p].at = "idle" /\ phase' = [phase EXCEPT ![p].at = "p1"] /\ waiting' = Append(waiting, p) /\ UNCHANGED holder
Enter(p) == /\ waiting # <<>> /\ Head(waiting) = p /\ holder = Nobody
            /\ holder' = p /\ waiting' = Tail(waiting) /\ phase' = [phase EXCEPT ![p].at = "in"]
Leave(p) == phase[p].at = "in" /\ phase' = [phase EXCEPT ![p].at = "idle"] /\ holder' = Nobody /\ UNCHANGED waiting
Next == \E p \in Process : Ask(p) \/ Enter(p) \/ Leave(p)
Exclusive == \A p, q \in Process : phase[p].at = "in" /\ phase[q].at = "in" => p = q
====`

func TestEmittedInvariantIsInductive(t *testing.T) {
	const config = "INIT Init NEXT Next CONSTANTS Process = {p1, p2, p3} Nobody = none INVARIANT Exclusive"
	proof := check.Run(t.Context(), load(t, spectest.Write(t, lock, config)), check.Options{Prove: true, EmitInvariant: "Found"})
	if proof.Verdict() != result.VerdictOK || proof.Invariant == "" {
		t.Fatalf("no proof: %s %q", failures(proof), proof.Notes)
	}
	r := run(t, spectest.Write(t, proof.Invariant, config, lock), "Inductive", "Exclusive")
	if got := failures(r); got != "" || len(r.Properties) == 0 {
		t.Errorf("%s\n%s", got, proof.Invariant)
	}
}
