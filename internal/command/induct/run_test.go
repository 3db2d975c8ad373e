package induct_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/induct"
	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t *testing.T, request frontend.Request, extra ...string) *model.Model {
	t.Helper()
	request.Extra = extra
	return spectest.ModelOf(t, request)
}

func run(t *testing.T, request frontend.Request, candidate string, implies ...string) *result.Result {
	t.Helper()
	return runWith(t, induct.Options{Search: check.Options{Without: []string{induct.Advice}}}, request, candidate, implies...)
}

func runWith(t *testing.T, options induct.Options, request frontend.Request, candidate string, implies ...string) *result.Result {
	t.Helper()
	m := load(t, request, append([]string{candidate}, implies...)...)
	options.Candidate, options.Implies = m.Spec.Extra[:1], m.Spec.Extra[1:]
	return induct.Run(t.Context(), m, options)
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

const logs = `EXTENDS Integers, Sequences, FiniteSets
VARIABLES q, log, seen, n
Init == q = <<>> /\ log = [p \in {"a", "b"} |-> [entries |-> <<>>]] /\ seen = {} /\ n = 5
Next == \/ Len(q) < 7 /\ q' = Append(q, 0) /\ UNCHANGED <<log, seen, n>>
        \/ \E p \in {"a", "b"} : Len(log[p].entries) < n /\ log' = [log EXCEPT ![p].entries = Append(@, 0)] /\ UNCHANGED <<q, seen, n>>
Types == q \in Seq({0}) /\ log \in [{"a", "b"} -> [entries : Seq({0})]] /\ seen \subseteq Nat /\ n \in 5..6
Logs == \A p \in {"a", "b"} : n >= Len(log[p].entries)
Seen == Cardinality(seen) \in 0..5
Short == Len(q) < 8`

func TestStatedBoundsAreUsed(t *testing.T) {
	for _, c := range []struct {
		config, candidate, implies string
		options                    induct.Options
		want                       result.Status
	}{
		{candidate: `Logs /\ Seen /\ Len(q) <= 7`, want: result.Proved},
		{candidate: `Logs /\ Seen /\ Len(q) <= 6`, want: result.Violated},
		{candidate: `Logs /\ Seen /\ Short`, implies: "Cardinality(seen) < 5", want: result.Violated},
		{candidate: `Logs /\ Seen /\ Short`, implies: `Len(log["b"].entries) < 6`, want: result.Violated},
		{candidate: `Len(log["a"].entries) <= n /\ Seen /\ Short`, want: result.Bounded},
		{candidate: `Logs /\ Seen /\ (n = 5 => Short)`, want: result.Bounded},
		{candidate: `Logs /\ Seen /\ Len(q) # 7`, want: result.Bounded},
		{candidate: `Logs /\ Seen /\ Len(q) # 7`, options: induct.Options{MaxSize: 6}, want: result.Violated},
		{candidate: `Logs /\ Seen`, options: induct.Options{Search: check.Options{RequireProof: true}}, want: result.Unknown},
		{config: " CONSTRAINT Short", candidate: `Logs /\ Seen`, want: result.Proved},
		{config: " CONSTRAINT Short", candidate: `Logs /\ Seen`, implies: "Short", want: result.Bounded},
	} {
		c.options.Search.Without = []string{induct.Advice}
		r := runWith(t, c.options, spectest.Write(t, logs, "INIT Init NEXT Next"+c.config), `Types /\ `+c.candidate, slices.DeleteFunc([]string{c.implies}, func(text string) bool { return text == "" })...)
		got := result.Proved
		for _, p := range r.Properties {
			if p.Status != result.Proved && got != result.Violated {
				got = p.Status
			}
		}
		if got != c.want || len(r.Diagnostics) > 0 {
			t.Errorf("%s => %s: got %s, want %s: %s", c.candidate, c.implies, got, c.want, failures(r))
		}
	}
}

const mutex = `CONSTANT Process
VARIABLES inside, free
Init == inside = {} /\ free = TRUE
Enter(p) == free /\ free' = FALSE /\ inside' = inside \cup {p}
Leave(p) == p \in inside /\ free' = TRUE /\ inside' = inside \ {p}
Next == \E p \in Process : Enter(p) \/ Leave(p)
Types == inside \subseteq Process /\ free \in BOOLEAN
Alone == Types /\ \A p, q \in inside : p = q
Empty == Types /\ inside = {} /\ free`

func TestAdvice(t *testing.T) {
	request := spectest.Write(t, mutex, "INIT Init NEXT Next CONSTANT Process = {a, b, c}")
	for candidate, want := range map[string]string{
		"Alone": `unreachable [\A p \in Process : p \in inside => ~free]`,
		"Empty": "reachable []",
	} {
		r := runWith(t, induct.Options{}, request, candidate)
		if got := fmt.Sprint(r.Violations()[0].FirstState, " ", r.Missing); got != want {
			t.Errorf("%s: got %s, want %s", candidate, got, want)
		}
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
	for _, without := range [][]string{{invariant.LargerInstances}, {invariant.Quantified}} {
		proof := check.Run(t.Context(), load(t, spectest.Write(t, lock, config)), check.Options{Prove: true, EmitInvariant: "Found", Without: without})
		if proof.Verdict() != result.VerdictOK || proof.Invariant == "" {
			t.Fatalf("no proof: %s %q", failures(proof), proof.Notes)
		}
		r := run(t, spectest.Write(t, proof.Invariant, config, lock), "Inductive", "Exclusive")
		if got := failures(r); got != "" || len(r.Properties) == 0 {
			t.Errorf("%s\n%s", got, proof.Invariant)
		}
	}
}
