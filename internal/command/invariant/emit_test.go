package invariant_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/invariant"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const ballot = `---- MODULE Ballot ----
CONSTANTS Voter, Majority, Choice, Blank
VARIABLES cast, won
Init == cast = [v \in Voter |-> Blank] /\ won = {}
Cast(v, c) == cast[v] = Blank /\ cast' = [cast EXCEPT ![v] = c] /\ UNCHANGED won
Count(c) == (\E q \in Majority : \A v \in q : cast[v] = c) /\ won' = won \cup {c} /\ UNCHANGED cast
Next == \E c \in Choice : Count(c) \/ \E v \in Voter : Cast(v, c)
Safe == \A a, b \in won : a = b
====`

const purse = `---- MODULE Purse ----
EXTENDS Naturals
CONSTANT Total
VARIABLES held, lent, due
Init == held = Total /\ lent = 0 /\ due = 0
Next == \/ held > 0 /\ held' = held - 1 /\ lent' = lent + 1 /\ due' = due
        \/ lent' = 0 /\ due' = due + lent /\ held' = held
        \/ due > 0 /\ due' = due - 1 /\ held' = held + 1 /\ lent' = lent
Safe == held <= Total
====`

const relay = `---- MODULE Relay ----
EXTENDS Integers, Sequences
CONSTANTS N, None
VARIABLES token, slot, pair, sent
Init == token = [i \in 1..N |-> i = 1] /\ slot = None /\ pair = <<0, "a">> /\ sent = <<>>
Give(i) == token[i] /\ token' = [token EXCEPT ![i] = FALSE] /\ slot' = [from |-> i] /\ pair' = <<1, "b">> /\ sent' = <<i>>
Take(i) == slot # None /\ token' = [token EXCEPT ![i] = TRUE] /\ slot' = None /\ sent' = Tail(sent) /\ UNCHANGED pair
Next == \E i \in 1..N : Give(i) \/ Take(i)
Safe == \A i, j \in 1..N : token[i] /\ token[j] => i = j
====`

const tickets = `---- MODULE Tickets ----
EXTENDS Naturals
CONSTANTS Rounds, Stock
VARIABLES round, sold, next
Init == round = 0 /\ sold = 0 /\ next = 1
Next == \/ round < Rounds /\ round' = round + 1 /\ UNCHANGED <<sold, next>>
        \/ next <= Stock /\ sold' = sold + 1 /\ next' = next + 1 /\ UNCHANGED round
Safe == sold <= Stock
Int == "a name that Integers has too"
====`

// Each invariant is found with one config, and must pass induct with another.
func TestInvariantsCarryOverToOtherConstants(t *testing.T) {
	const config = "INIT Init NEXT Next INVARIANT Safe CHECK_DEADLOCK FALSE CONSTANTS "
	for _, c := range []struct {
		spec, config string
		found, other []string
		says         []string
	}{
		{
			ballot, "Voter = {v1, v2, v3} Majority = {{v1, v2}, {v1, v3}, {v2, v3}} Choice = {yes, no} Blank = Blank", nil,
			[]string{"Voter={a, b, c, d, e, f}", `Majority={q \in SUBSET Voter : Cardinality(q) > 3}`, "Choice={x, y, z}"},
			[]string{`cast \in [Voter -> Choice \cup {Blank}]`, `\E Q \in Majority`, "5 members in Voter", "evidence"},
		},
		{purse, "Total = 3", []string{`Total \in Nat`}, []string{"Total=100000"}, []string{"held + lent + due = Total"}},
		{tickets, "Rounds = 2 Stock = 2", nil, []string{"Rounds=9", "Stock=5"}, []string{"0..Rounds", "1..(Stock + 1)"}},
		{relay, "N = 3 None = None", nil, []string{"N=7"}, []string{`token \in [1..N -> BOOLEAN]`, `pair \in (0..1) \X {"a", "b"}`, "N = 5"}},
	} {
		request := spectest.Write(t, c.spec, config+c.config)
		request.Constants = c.found
		proof := job.Job{Request: request, Question: job.Check(check.Options{Prove: true, EmitInvariant: "Found", Workers: 1})}.Run(t.Context())
		for _, text := range c.says {
			if !strings.Contains(proof.Invariant, text) {
				t.Errorf("no %s in:\n%s\n%q", text, proof.Invariant, narrate.Notes(proof))
			}
		}
		if regexp.MustCompile(`\b(v1|yes)\b`).MatchString(proof.Invariant) || strings.Count(proof.Invariant, "\n  /\\") > 8 {
			t.Errorf("it names a model value, or is too long:\n%s", proof.Invariant)
		}
		request = spectest.Write(t, proof.Invariant, config+c.config, c.spec)
		request.Constants = c.other
		r := job.Job{Request: request, Question: job.Induct([]string{"Inductive"}, []string{"Safe"}, 0, check.Options{RequireProof: true})}.Run(t.Context())
		if r.Verdict() != result.VerdictOK {
			t.Errorf("induct with %v gives %s for:\n%s", c.other, r.Verdict(), proof.Invariant)
		}
	}
}

func TestEvidenceIsThatOfTheWrittenInvariant(t *testing.T) {
	request := spectest.Write(t, relay, "INIT Init NEXT Next INVARIANT Safe CONSTANT None = None")
	request.Constants = []string{`N \in 2..3`}
	proof := job.Job{Request: request, Question: job.Check(check.Options{Prove: true, EmitInvariant: "Found", Workers: 1})}.Run(t.Context())
	want := []string{
		`The result covers every N \in 2..3 that the ASSUMEs allow.`,
		"The written invariant is the one for N = 3.",
		"The invariant is also inductive with N = 4, and with N = 5. That is evidence, and no proof for any other size.",
	}
	if got := narrate.Notes(proof); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

const journal = `---- MODULE Journal ----
EXTENDS Naturals
VARIABLES entry, at
Init == entry = [kind |-> "none", time |-> 0] /\ at = 1
Next == at' = 3 - at /\ (entry' = [kind |-> "undo", time |-> at] \/ entry' = [kind |-> "write", time |-> at, since |-> 0])
Safe == entry.kind = "write" => entry.time + at = 3
Fails == <<TRUE>>[at]
====`

func groundProof(t *testing.T, config string) *result.Result {
	t.Helper()
	options := check.Options{Prove: true, EmitInvariant: "Found", Workers: 1, Without: []string{invariant.Quantified}}
	return job.Job{Request: spectest.Write(t, journal, config), Question: job.Check(options)}.Run(t.Context())
}

func TestGroundInvariantOfRecordsWithOptionalFields(t *testing.T) {
	const config = "INIT Init NEXT Next INVARIANT Safe"
	text := groundProof(t, config).Invariant
	question := job.Induct([]string{"Inductive"}, []string{"Safe"}, 0, check.Options{RequireProof: true})
	if r := (job.Job{Request: spectest.Write(t, text, config, journal), Question: question}).Run(t.Context()); r.Verdict() != result.VerdictOK {
		t.Errorf("induct gives %s for:\n%s", r.Verdict(), text)
	}
}

func TestNoInvariantUnlessErrorsAreExcluded(t *testing.T) {
	if text := groundProof(t, "INIT Init NEXT Next INVARIANT Safe Fails").Invariant; text != "" {
		t.Errorf("got:\n%s", text)
	}
}
