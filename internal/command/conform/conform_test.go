package conform

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const bank = `EXTENDS Integers, FiniteSets
CONSTANT Users
VARIABLES balance, open, total
Init == balance = [u \in Users |-> [amount |-> 0, frozen |-> FALSE]] /\ open = {} /\ total = 0
Join(u) == u \notin open /\ open' = open \cup {u} /\ UNCHANGED <<balance, total>>
Pay(u, n) ==
    /\ u \in open
    /\ balance' = [balance EXCEPT ![u].amount = (@ + n) % 10]
    /\ total' = total + n
    /\ UNCHANGED open
Leave(u) == open' = open \ {u} /\ UNCHANGED <<balance, total>>
Next == \/ \E u \in Users : Join(u) \/ \E n \in 1..2 : Pay(u, n)
        \/ \E u \in open : Leave(u)
Reset(n) == total' = n /\ UNCHANGED <<balance, open>>
Resetting == \E n \in Nat : Reset(n)
Failing == total' = 1 \div total /\ UNCHANGED <<balance, open>>
Modest == \A u \in Users : balance[u].amount < 2
Rising == [][total' > total]_total
Tiny == total < 1`

func load(t testing.TB, config, log string) (*model.Model, string) {
	t.Helper()
	spec := spectest.Load(t, bank, "CONSTANT Users = {a, b} INIT Init "+config)
	m, err := temporal.Decompose(t.Context(), spec)
	path := filepath.Join(t.TempDir(), "log")
	if err == nil {
		err = os.WriteFile(path, []byte(log), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m, path
}

// told is the exit code, with all that the result says about the log.
func told(r *result.Result) string {
	text := fmt.Sprint(r.ExitCode(false), " ", r.Notes)
	for _, d := range r.Diagnostics {
		text += fmt.Sprintf(" line %d: %s", d.Span.Line(), d.Message)
	}
	if r.Conformance.Fails() {
		m := r.Conformance.Mismatch
		text += fmt.Sprintf(" line %d of %d states %v %s", m.Line.Line(), m.Possible, narrate.Possibilities(r.Spec, m), m.Hint)
	}
	return text
}

func TestLogs(t *testing.T) {
	const next, joinA = "NEXT Next", `{"_action": "Join", "_args": ["a"]}` + "\n"
	for name, row := range map[string]struct {
		config, log string
		options     Options
		exit        int
		says        string
	}{
		"names and arguments":   {next, joinA + `{"_action": "Pay", "_args": ["a", 2], "time": 1.5}`, Options{}, 0, ""},
		"some fields":           {next, `{"open": ["b"]}` + "\n" + `{"balance": {"b": {"amount": 2}}}`, Options{}, 0, ""},
		"a later line decides":  {next, "{}\n{}\n" + `{"balance": {"b": {"amount": 4}}}`, Options{}, 0, ""},
		"a set in any order":    {next, joinA + `{"open": ["b", "a"]}` + "\n" + `{"open": {"#set": ["a"]}}` + "\n" + `{"open": null}`, Options{}, 0, ""},
		"as Windows saves it":   {next, "\ufeff" + `{"open": ["a"]}` + "\r\n\r\n \r\n" + `{"total": 3}` + "\r\n", Options{}, 1, "line 4 of 1 states"},
		"a field":               {next, joinA + `{"_action": "Pay", "_args": ["a", 1], "balance": {"a": {"amount": 2}}}`, Options{}, 1, "Pay(a, 1) gives balance[a].amount = 1, but the log has 2"},
		"a guard":               {next, joinA + `{"_action": "Pay", "_args": ["b", 1]}`, Options{}, 1, `Pay(b, 1) needs u \in open Test.tla:8 [{open {a}}]`},
		"an empty set":          {next, `{"_action": "Leave"}`, Options{}, 1, `Leave needs \E u \in open`},
		"other arguments":       {next, `{"_action": "Join", "_args": "c"}`, Options{}, 1, `_args = <<a>>, but the log has "c"`},
		"no such action":        {next, `{"_action": "Jion"}`, Options{}, 1, "no action Jion"},
		"no such field":         {next, `{"balance": {"c": 0}}`, Options{}, 1, `but the log has {"c":0}`},
		"a member too few":      {next, joinA + `{"_action": "Join", "open": ["a", "a"]}`, Options{}, 1, "open = {a, b}"},
		"a fraction":            {next, joinA + `{"total": 1.5}`, Options{}, 1, "line 2"},
		"whole numbers":         {next, joinA + `{"_args": ["a", 2.0], "total": 2e0}` + "\n" + `{"total": 30E-1, "balance": {"a": {"amount": 3.00}}}`, Options{}, 0, ""},
		"a whole witness":       {"NEXT Resetting", `{"_args": [7e4]}` + "\n" + `{"total": -0.0}`, Options{}, 0, ""},
		"another whole number":  {next, joinA + `{"total": 3.0}`, Options{}, 1, "but the log has 3.0"},
		"a tiny fraction":       {next, joinA + `{"total": 1.00000000000000000001}`, Options{}, 1, "line 2"},
		"beyond 64 bits":        {next, joinA + `{"total": 18446744073709551617.0}`, Options{}, 1, "line 2"},
		"a huge exponent":       {next, joinA + `{"total": 1e999999999}`, Options{}, 1, "line 2"},
		"several states":        {next, `{"_action": "Join"}` + "\n" + `{"total": 9}`, Options{}, 1, "line 2 of 2 states"},
		"too few hidden steps":  {next, `{"total": 4}`, Options{Hidden: 1}, 1, "line 1"},
		"enough hidden steps":   {next, `{"total": 4}`, Options{Hidden: 2}, 0, ""},
		"a repeated line":       {next, joinA + `{"open": ["a"], "total": 0}`, Options{}, 1, "--stutter"},
		"stuttering":            {next, joinA + `{"open": ["a"], "total": 0}`, Options{Stutter: true}, 0, ""},
		"an invariant":          {next + " INVARIANT Modest", joinA + `{"total": 2}` + "\n" + `{"total": 99}`, Options{}, 12, "with line 2"},
		"a possible violation":  {next + " INVARIANT Modest", joinA + `{"_action": "Pay"}`, Options{}, 12, "also fits"},
		"a refuted violation":   {next + " INVARIANT Modest", joinA + `{"_action": "Pay"}` + "\n" + `{"_action": "Join", "total": 1}`, Options{}, 0, ""},
		"past a constraint":     {next + " CONSTRAINT Tiny", joinA + `{"total": 2}` + "\n" + `{"total": 4}`, Options{}, 0, ""},
		"an action property":    {"NEXT Resetting PROPERTY Rising", `{"total": 70000}` + "\n" + `{"_args": [3]}`, Options{}, 13, "with line 2"},
		"an infinite set":       {"NEXT Resetting", `{"total": 70000}` + "\n" + `{"_args": [3]}`, Options{}, 0, ""},
		"no witness":            {"NEXT Resetting", `{"_action": "Reset"}`, Options{}, 4, "infinite set"},
		"an error":              {"NEXT Failing", `{"total": 1}`, Options{}, 75, "division"},
		"a last line cut off":   {next, joinA + `{"total": `, Options{}, 151, "line 2: the last line of the log is cut off"},
		"no object":             {next, joinA + "[1]\n" + joinA, Options{}, 151, "line 2: this line is not a JSON object"},
		"two objects on a line": {next, `{"total": 0} {}`, Options{}, 151, "line 1: this is not JSON"},
		"no known key":          {next, `{"totl": 0}`, Options{}, 151, "no key"},
		"no line":               {next, "\n", Options{}, 151, "no key"},
	} {
		m, path := load(t, row.config, row.log)
		row.options.Log = path
		if r := Run(t.Context(), m, row.options); r.ExitCode(false) != row.exit || !strings.Contains(told(r), row.says) {
			t.Errorf("%s: got %s; want %d and %q", name, told(r), row.exit, row.says)
		}
	}
}

func BenchmarkLog(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			log := []string{`{"open": ["a"]}`}
			for total := 1; total < lines; total++ {
				log = append(log, fmt.Sprintf(`{"_action": "Pay", "total": %d}`, total))
			}
			m, path := load(b, "NEXT Next", strings.Join(log, "\n"))
			for b.Loop() {
				if r := Run(b.Context(), m, Options{Log: path}); r.Verdict() != result.VerdictOK {
					b.Fatal(told(r))
				}
			}
		})
	}
}
