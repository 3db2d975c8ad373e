package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func runOperators(t *testing.T, module, config string, options Options) *result.Result {
	t.Helper()
	spec := spectest.Load(t, "EXTENDS Integers, Sequences, FiniteSets, TLC, TLCExt, Randomization, IOUtils\nVARIABLES x, y\n"+module,
		"INIT Init NEXT Next CHECK_DEADLOCK FALSE\n"+config)
	m, err := temporal.Decompose(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	options.Workers = 2
	return Run(t.Context(), m, options)
}

// outcome is the exit code, with the steps of the first trace if there is one.
func outcome(r *result.Result) string {
	for _, p := range r.Properties {
		if p.Trace != nil && len(p.Trace.States) > 0 {
			return fmt.Sprintf("%d after %d", r.ExitCode(false), len(p.Trace.Actions))
		}
	}
	return fmt.Sprint(r.ExitCode(false))
}

const zeros = "Init == x = 0 /\\ y = 0\n"

func TestOperatorsInEveryEngine(t *testing.T) {
	const count = "Next == x' = (x + 1) % 3 /\\ y' = y\n"
	for name, row := range map[string]struct{ module, want string }{
		"a message that fails": {`Next == x' = x + 1 /\ y' = y /\ PrintT(<<1, 2>>[x + 1])` + "\nInv == TRUE", "75 after 3"},
		"the value of Print":   {`Next == x' = Print("m", x + 1) /\ y' = y` + "\nInv == x < 2", "12 after 2"},
		"a constant native":    {`Next == x' = x + atoi("2") /\ y' = y` + "\nInv == x < 4", "12 after 2"},
		"any element":          {`Next == x' = RandomElement(0..(x + 2)) /\ y' = y` + "\nInv == x # 3", "12 after 2"},
		"no element":           {`Next == x' = RandomElement({1} \ {x}) /\ y' = y` + "\nInv == TRUE", "75 after 2"},
		"any member of a subset": {`Next == \E n \in RandomSubset(2, 1..40) : x' = n /\ y' \in RandomSubset(1, {x, 7})` +
			"\nInv == y # 39", "12 after 2"},
		"composition": {`A == x' \in {x + 1, x + 2} /\ y' = x` + "\n" + `Next == A \cdot A` + "\nInv == ~(x = 7 /\\ y = 6)", "12 after 2"},
		"a composition as a test": {`A == x' \in {x + 1, x + 2} /\ y' = y` + "\n" + `Next == x' \in 0..9 /\ y' = y /\ ~(A \cdot A) /\ x' \in (x + 1)..(x + 4)` +
			"\nInv == x < 3", "12 after 3"},
		"a row that reads itself": {count + `t[r \in 0..2] == [c \in 0..25 |-> IF c < 2 THEN r ELSE (t[r][c - 1] + t[r][c - 2]) % 7]` +
			"\nInv == t[x][5] # 2", "12 after 2"},
		"EXCEPT over Nat": {count + `f == [[n \in Nat |-> n] EXCEPT ![x] = @ + 10, ![5] = 0]` + "\nInv == f[2] = 2 /\\ f[5] = 0 /\\ 9 \\in DOMAIN f", "12 after 2"},
	} {
		for _, engine := range []string{"explore", "bmc"} {
			r := runOperators(t, zeros+row.module, "INVARIANT Inv", Options{Depth: 3, Engine: engine, Shortest: true})
			if got := outcome(r); got != row.want {
				t.Errorf("%s on %s: got %s, want %s; %v", name, engine, got, row.want, []*source.Diagnostic(r.Diagnostics))
			}
		}
	}
}

func TestEveryRandomResultIsTried(t *testing.T) {
	for name, row := range map[string]struct{ module, want string }{
		"one draw for a LET":   {`Next == LET t == RandomElement(1..4) IN x' = t /\ (y' = t \/ y' = t + 0)` + "\nInv == x = y", "0"},
		"the last result":      {`Next == LET t == RandomElement(1..4) IN x' = t /\ y' = t` + "\nInv == x < 4", "12 after 1"},
		"one draw an argument": {`Set(v) == x' = v /\ y' = v` + "\nNext == Set(RandomElement(1..4))\nInv == x = y", "0"},
		"two draws":            {`Pick(S) == RandomElement(S)` + "\n" + `Next == x' = Pick(1..3) /\ y' = Pick(1..3)` + "\nInv == x - y # 2", "12 after 1"},
		"a draw for each key":  {`Next == y' = y /\ x' = LET f == [i \in 1..3 |-> RandomElement(0..1)] IN f[1] - f[2] + f[3]` + "\nInv == x # 2", "12 after 1"},
		"in a guard":           {`Next == RandomElement(1..9) > 8 /\ x' = 1 /\ y' = y` + "\nInv == x = 0", "12 after 1"},
		"branches do not multiply": {`Next == x = 0 /\ x' = 1 + RandomElement(1..2) /\ \E i \in 1..30 : y' = i + RandomElement(1..5)` +
			"\nInv == y <= 35", "0"},
		"subsets":       {`Next == y' = y /\ x' = Cardinality(RandomSubset(2, 1..4) \cap {3, 4})` + "\nInv == x < 2", "12 after 1"},
		"a constant":    {"N == RandomElement(1..3)\nNext == x' = N + RandomElement(0..1) /\\ y' = N\nInv == x >= y", "4"},
		"an invariant":  {"Next == UNCHANGED <<x, y>>\nInv == RandomElement({x, 1}) = 0", "4"},
		"an assumption": {"ASSUME Cardinality(RandomSubset(2, 1..4)) = 2\nASSUME RandomElement(1..9) < 9\nNext == UNCHANGED <<x, y>>\nInv == TRUE", "10"},
	} {
		r := runOperators(t, zeros+row.module, "INVARIANT Inv", Options{Prove: true, Engine: "explore"})
		if got := outcome(r); got != row.want {
			t.Errorf("%s: got %s, want %s; %v", name, got, row.want, []*source.Diagnostic(r.Diagnostics))
		}
	}
}

func TestModelsThatReadTheSearch(t *testing.T) {
	const module = zeros + `Next == \/ x < 3 /\ x' = x + 1 /\ y' = y
        \/ y < 1 /\ y' = y + 1 /\ x' = x
ASSUME TLCSet(1, 0)
Highest == TLCGet(1)
Track == x <= Highest \/ (TLCSet(1, x) /\ Highest = x)
Shallow == TLCGet("level") <= 2
Counted == LET s == TLCGet("stats") IN <<s.distinct, s.generated, s.diameter, s.queue>> = <<8, 11, 5, 0>>
Merged == TLCGet("distinct") = 4
Three == Highest = 3
Small == x < 3
Short == Len(Trace) < 3
Quit == TLCSet("exit", x = 2)
Unset == TLCGet(2) = 0
Waits == [](x = 1 => [](TLCGet("queue") > 0))
Ends == [](x = 9 => <>(TLCGet("queue") = 7))
Top == x = 3 /\ y = 1
Jump == x' = x + 2
Rise == y' > y /\ x = 2
Seen == TLCGet("all:named")["s:_possible"] = <<[Top |-> 2, Rise |-> 1]>>
Never == FALSE
Fails == 1 \div (2 - x) >= 0
JustX == x`
	for _, row := range []struct {
		config string
		depth  int
		want   string
	}{
		{"CONSTRAINT Shallow INVARIANT Small", 0, "0"},
		{"INVARIANT Shallow", 0, "12 after 2"},
		{"INVARIANT Shallow", 1, "0"},
		{"INVARIANT Short", 0, "12 after 2"},
		{"INVARIANT Track POSTCONDITION Three Counted", 0, "0"},
		{"INVARIANT Track CONSTRAINT Shallow POSTCONDITION Three", 0, "10"},
		{"POSTCONDITION Counted", 2, "3"},
		{"POSTCONDITION Never", 2, "10"},
		{"POSTCONDITION Merged VIEW JustX", 0, "0"},
		{"CONSTRAINT Quit INVARIANT Small", 0, "3"},
		{"CONSTRAINT Track INVARIANT Small", 0, "12 after 3"},
		{"CONSTRAINT Track INVARIANT Small", 2, "0"},
		{"CONSTRAINT Track INVARIANT Small Fails", 0, "75 after 2"},
		{"INVARIANT Unset", 0, "75 after 0"},
		{"PROPERTY Waits", 0, "13 after 4"},
		{"PROPERTY Waits", 3, "0"},
		{"PROPERTY Ends", 0, "0"},
		{"_POSSIBLE Top Rise", 0, "0"},
		{"_POSSIBLE Top Rise POSTCONDITION Seen", 0, "0"},
		{"_POSSIBLE Top POSTCONDITION Seen", 0, "10"},
		{"_POSSIBLE Top", 2, "3"},
		{"_POSSIBLE Top CONSTRAINT Small", 0, "10"},
		{"_POSSIBLE Rise CONSTRAINT Shallow", 0, "10"},
		{"_POSSIBLE Jump", 0, "10"},
	} {
		r := runOperators(t, module, row.config, Options{Prove: row.depth == 0, Depth: row.depth, Engine: "explore"})
		if got := outcome(r); got != row.want {
			t.Errorf("%s to depth %d: got %s, want %s; %v", row.config, row.depth, got, row.want, r.Notes)
		}
		if merged := slices.Contains(r.Properties[1].Assumes, result.AssumesView); merged != strings.Contains(row.config, "VIEW") {
			t.Errorf("%s: the result assumes %v", row.config, r.Properties[1].Assumes)
		}
	}
}

// The lines are those that TLC prints with one worker.
func TestFormulasAreEvaluatedWhenTLCDoes(t *testing.T) {
	var mutex sync.Mutex
	var lines []string
	runOperators(t, `Say(what) == PrintT(<<what, TLCGet("level"), TLCGet("queue"), TLCGet("generated")>>)
Init == x \in {0, 10} /\ y = 0 /\ Say(0)
Next == x % 10 < 1 /\ x' = x + 1 /\ y' = y /\ Say(1)
Inv == Say(2)
Allowed == Say(3)`, "INVARIANT Inv ACTION_CONSTRAINT Allowed", Options{Prove: true, Print: func(line string) {
		mutex.Lock()
		defer mutex.Unlock()
		lines = append(lines, strings.NewReplacer("<", "", ">", "", ", ", "").Replace(line))
	}})
	if got, want := strings.Join(lines, " "), "0000 2111 0011 2122 1112 3113 2213 1113 3114 2214"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHoistingChangesNothing(t *testing.T) {
	for guards, want := range map[string]string{
		`x = 1 /\ a = b`:                      "12 after 3",
		`a < b /\ x = 2 /\ b = 20`:            "12 after 3",
		`a > 30 /\ 1 \div 0 = 0`:              "0",
		`a = 17 /\ 1 \div (2 - x) = 5`:        "75 after 3",
		`(x # 2 \/ 1 \div 0 = 0) /\ FALSE`:    "75 after 1",
		`LET z == a IN x = 2 /\ z + b = 40`:   "12 after 3",
		`x' = x /\ x' = 2 /\ a = 1 /\ b = 20`: "12 after 3",
	} {
		module := zeros + "Act(a, b) == (" + guards + `) /\ y' = b /\ x' = x
Next == \/ x < 3 /\ x' = x + 1 /\ y' = y
        \/ \E a, b \in 1..20 : Act(a, b)
Inv == TLCGet("level") > 0 /\ (y < 20 \/ x # 2)`
		for _, without := range [][]string{nil, {eval.GuardHoisting}} {
			if got := outcome(runOperators(t, module, "INVARIANT Inv", Options{Prove: true, Without: without})); got != want {
				t.Errorf("%s without %v: got %s, want %s", guards, without, got, want)
			}
		}
	}
}
