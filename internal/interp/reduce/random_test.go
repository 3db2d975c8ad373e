package reduce_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tools/spectest"
)

var seeds = flag.Uint64("seeds", 24, "the number of random specs") //nolint:gochecknoglobals // a test's flag

// grammar has templates for nodes, sets of them, integers, predicates, and updates of the variables. Those
// after the bar may break the symmetry, or fail in some order of the nodes. The node p is always in scope.
func grammar() map[string]string {
	return map[string]string{
		"N": `p; p; owner; peer[p]; peer[owner] | CHOOSE n \in Node : n # p; CHOOSE n \in Node : count[n] = Most; First; CHOOSE n \in Node : n = $N; Head(SetToSeq($S \cup {p}))`,
		"S": `Node; seen; {p}; DOMAIN got; (Node \ {$N}); (seen \cup {$N}); {n \in Node : count[n] > 0}; {peer[n] : n \in seen} | {First}; (STRING \cap {n \in Node : n \in STRING})`,
		"I": `0; 1; count[$N]; Cardinality($S); Most; FoldSet(LAMBDA n, sum : sum + count[n], 0, $S) | got[$N]; FoldSet(LAMBDA n, last : count[n], 0, $S); (CHOOSE r \in {[n |-> n, c |-> count[n]] : n \in Node} : r.c <= Most).c`,
		"P": `$N = $N; $N # $N; $N \in $S; $I < $I; $I = $I; $S \subseteq $S; ($P \/ $P); (\E n \in $S : count[n] = 0); (\A n \in $S : peer[n] # p)` +
			` | (\E n \in Node : n = p \/ got[n] = 1); (\A n \in Node : n # p /\ got[n] >= 0); (\E n \in $S : 1 \div count[n] = 1); count = [n \in Node |-> IF n = p THEN 2 ELSE "s"];` +
			` ENABLED (\E n \in Node : owner' = n /\ (n = p \/ got[n] = 0));` +
			` [n \in Node |-> IF n = p THEN {2} ELSE n] \in [Node -> SUBSET {1}]; ~($S \subseteq {n \in Node \cup Nat : got[n] = 1}); Size($S) = 1;` +
			` ENABLED (seen' \subseteq $S /\ seen' # {} /\ got[CHOOSE n \in seen' : TRUE] = 1); ToString($N) = ToString(First)`,
		"owner": `$N`,
		"peer":  `[peer EXCEPT ![$N] = $N]`,
		"count": `[count EXCEPT ![$N] = 1]; [count EXCEPT ![p] = $I % 2]`,
		"seen":  `$S; seen \cup {p}`,
		"got":   `(p :> 1) @@ got; [n \in $S |-> 0]`,
		"log":   `<<$N>>; IF Len(log) < 2 THEN Append(log, p) ELSE log; <<p, $N>> | Tail(log); IF log = <<p>> THEN <<peer[$I]>> ELSE log`,
	}
}

// randomSpec returns a module and its config.
func randomSpec(seed uint64) (string, string) {
	random, rules, hole := rand.New(rand.NewPCG(seed, 5)), grammar(), regexp.MustCompile(`\$\w+`)
	bound := regexp.MustCompile(`\bn\b`)
	risk := []int{0, 4, 4, 12}[seed%4]
	var fill func(text string, depth int) string
	fill = func(text string, depth int) string {
		return hole.ReplaceAllStringFunc(text, func(name string) string {
			safe, risky, _ := strings.Cut(rules[name[1:]], " | ")
			choices := strings.Split(safe, "; ")
			if depth > 3 {
				choices = choices[:min(2, len(choices))]
			} else if risky != "" && random.IntN(100) < risk {
				choices = strings.Split(risky, "; ")
			}
			chosen := bound.ReplaceAllString(choices[random.IntN(len(choices))], fmt.Sprint("m", depth))
			return "(" + fill(chosen, depth+1) + ")"
		})
	}
	module := `EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, SequencesExt, TLC
CONSTANT Node
VARIABLES owner, peer, count, seen, got, log
First == CHOOSE n \in Node : TRUE
Set(v, e) == v' = e
RECURSIVE Size(_)
Size(S) == IF S = {} THEN 0 ELSE 1 + Size(S \ {CHOOSE n \in S : TRUE})
Most == Max({count[n] : n \in Node})
Init == owner \in Node /\ peer = [n \in Node |-> n] /\ count = [n \in Node |-> 0] /\ seen = {} /\ got = <<>> /\ log = <<>>
`
	for _, name := range []string{"A", "B", "C"} {
		module += name + `(p) == ` + []string{"TRUE", "$P"}[random.IntN(2)]
		for _, variable := range []string{"owner", "peer", "count", "seen", "got", "log"} {
			forms := []string{` /\ %[1]s' = $%[1]s`, ` /\ UNCHANGED %[1]s`, ` /\ %[1]s' = %[1]s`}
			switch variable {
			case "seen":
				forms = append(forms, ` /\ %[1]s' \subseteq $S`)
			case "log":
				forms = append(forms, ` /\ Set(%[1]s, $log)`, ` /\ IF $P THEN %[1]s' = $log ELSE UNCHANGED %[1]s`)
			}
			module += fmt.Sprintf(forms[random.IntN(len(forms))], variable)
		}
		module += "\n"
	}
	module += `Next == \E p \in Node : A(p) \/ B(p) \/ C(p)
Inv == \A p \in seen : count[p] = 0 \/ $P \/ $P
Other == \E p \in Node : $P \/ p \notin DOMAIN got
Step == [][\A p \in seen : count'[p] >= count[p] \/ $P]_<<count, seen>>
Inside == \E p \in Node : count[p] = 0 \/ $P
Allowed == \E p \in Node : p = owner' /\ (p = owner \/ $P)
Symmetry == Permutations(Node)`
	config := []string{"", "CONSTRAINT Inside ", "ACTION_CONSTRAINT Allowed ", ""}[random.IntN(4)] +
		"INIT Init NEXT Next INVARIANTS Inv Other PROPERTY Step CONSTANT Node = "
	return fill(module, 0), config + []string{"{n1, n2, n3} SYMMETRY Symmetry", "{n1, n2, n3}", `{"u", "v", "w"}`}[seed%3]
}

// verdicts has each property's status, and the length of its trace.
func verdicts(r *result.Result) string {
	parts := []string{fmt.Sprint("exit ", r.ExitCode(false))}
	for _, p := range r.Properties {
		switch {
		case p.Trace != nil:
			parts = append(parts, fmt.Sprint(p.Name, "/", p.LastAction, " in ", len(p.Trace.Actions)))
		case p.Status == result.Unknown:
			parts = append(parts, p.Name+" unknown")
		}
	}
	for _, d := range r.Diagnostics {
		parts = append(parts, d.Message)
	}
	return strings.Join(parts, "; ")
}

func TestNoReductionChangesAVerdict(t *testing.T) {
	var symmetric, sliced uint64
	for seed := range *seeds {
		module, config := randomSpec(seed)
		m := spectest.Model(t, module, config)
		plan := reduce.Analyse(t.Context(), m, reduce.Options{})
		symmetric += uint64(len(plan.Symmetric))
		if plan.Unread != nil {
			sliced++
		}
		options := check.Options{Depth: 4, Shortest: true, Workers: 1, EachEnding: seed%5 == 0}
		for _, options.Engine = range []string{"explore", "sweep"} {
			options.Without = []string{reduce.Symmetry, reduce.UnreadVariables, "compilation", "last-level", "cofactors"}
			want := verdicts(check.Run(t.Context(), m, options))
			for _, options.Without = range [][]string{nil, {reduce.UnreadVariables}}[:1+seed%2] {
				if got := verdicts(check.Run(t.Context(), m, options)); got != want || strings.HasPrefix(got, "exit 70") {
					t.Errorf("seed %d, %s without %v:\n got %s\nwant %s\n%s\n%s", seed, options.Engine, options.Without, got, want, module, config)
				}
			}
		}
	}
	if symmetric < *seeds/3 || sliced < *seeds/3 {
		t.Errorf("only %d specs are symmetric, and %d have unread variables", symmetric, sliced)
	}
}

// Each of these goes wrong in a state that is not the least of its orbit, or in one that is not the greatest.
func TestOrderOfEvaluationIsWatched(t *testing.T) {
	const module = `EXTENDS Integers, FiniteSetsExt, TLC
CONSTANT Node
VARIABLES at, got, clock
Init == at \in Node /\ got = (at :> 1) /\ clock = 0
Inv == clock < 40 \/ %s
Next == clock < 41 /\ (clock < 40 \/ %s) /\ clock' = clock + 1 /\ UNCHANGED <<at, got>>
Guarded == clock = 40 /\ (\A n \in Node : %s) /\ UNCHANGED <<at, got, clock>>
Both == Next \/ Guarded`
	for _, side := range []string{"n = at", "n # at"} {
		for _, parts := range [][3]string{
			{`\E n \in Node : SIDE \/ 1 \div 0 = 1`, "TRUE", "TRUE"},
			{`~\A n \in Node : ~(SIDE) /\ 1 \div 0 = 1`, "TRUE", "TRUE"},
			{`LET n == CHOOSE m \in Node : clock > 0 IN SIDE`, "TRUE", "TRUE"},
			{`FoldSet(LAMBDA n, last : SIDE, TRUE, Node)`, "TRUE", "TRUE"},
			{`ENABLED (\E n \in Node : at' = n /\ (SIDE \/ got[clock] = 1))`, "TRUE", "TRUE"},
			{"TRUE", `~(\E n \in Node : SIDE \/ got[clock] = 1)`, "TRUE"},
			{"TRUE", "TRUE", `~(SIDE) /\ got[clock] = 1`},
		} {
			text := strings.ReplaceAll(fmt.Sprintf(module, parts[0], parts[1], parts[2]), "SIDE", side)
			m := spectest.Model(t, text, "INIT Init NEXT Both INVARIANT Inv CHECK_DEADLOCK FALSE CONSTANT Node = {n1, n2}")
			for _, engine := range []string{"explore", "sweep"} {
				options := check.Options{Prove: true, Shortest: true, Workers: 1, Engine: engine}
				got := verdicts(check.Run(t.Context(), m, options))
				options.Without = []string{reduce.Symmetry}
				if want := verdicts(check.Run(t.Context(), m, options)); got != want || want == "exit 0" {
					t.Errorf("%s on %v with %s: got %s, want %s", engine, parts, side, got, want)
				}
			}
		}
	}
}

// Each of these was once proved, or passed, only with a reduction or with compilation.
func TestModelsThatFailDoSoWithEveryOptimisation(t *testing.T) {
	const module = `EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, TLC
CONSTANTS N, Text, Nil, P, Q
VARIABLES at, k, s, h
RECURSIVE Endless(_), Can(_, _)
Endless(n) == IF n = 0 THEN 0 ELSE Endless(n + 1)
Can(A, n) == IF n = 0 THEN ENABLED A ELSE Can(A, n - 1)
Mixed(mine, other) == [n \in N |-> IF n = at THEN mine ELSE other]
Init == at \in %s /\ k = 0 /\ s = {} /\ h = {"a"}
Next == UNCHANGED at /\ k' = 1 /\ %s
Inv == k = 1 => (%s)`
	const config = `INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE CONSTANTS N = {n1, n2} Text = {"u", "v"} Nil = Nil P = p_x Q = 0_x`
	const stay, violated, failed, unsupported = "UNCHANGED <<s, h>>", 12, 75, 4
	for _, test := range []struct {
		name, names, next, invariant string
		want                         int
	}{
		{"an assignment by subset", "N", `s' \subseteq N /\ h' = h`, `Cardinality(s) = 2 => (CHOOSE n \in s : TRUE) = at`, violated},
		{"a history of such subsets", "N", `s' \subseteq {1} /\ h' = h \cup s`, "TRUE", failed},
		{"names that come out of STRING", "Text", stay, `(CHOOSE n \in STRING \cap Text : k = 1) = at`, violated},
		{"an endless recursion", "N", `s' = s /\ h' = Endless(k)`, "TRUE", unsupported},
		{"the size of a wide interval", "N", `s' = s /\ h' = Cardinality(k..2147483647 * k) + 1`, "TRUE", failed},
		{"model values of two types", "N", `s' = s /\ h' = {P, IF k = 0 THEN P ELSE Q}`, "TRUE", failed},
		{"a model value for a subset", "N", stay + ` /\ Mixed({7}, Nil) \notin [N -> SUBSET {1}]`, "TRUE", failed},
		{"a function for a sequence", "N", stay + ` /\ Mixed(<<7>>, 2 :> 1) \notin [N -> Seq({1})]`, "TRUE", failed},
		{"a tuple for a record", "N", stay + ` /\ Mixed([a |-> 7], <<1, 2>>) \notin [N -> [a : {1}]]`, "TRUE", failed},
		{"a union whose first part has the member", "N", stay, `1 \in UNION {{i \in Nat : n = at \/ i \div 0 = 1} : n \in N}`, failed},
		{"ENABLED of an argument", "N", stay + ` /\ Can(k' = 2, 1) = TRUE`, "FALSE", violated},
		{"a fold that only the guards cannot list", "Text", stay, `FoldSet(LAMBDA n, last : {m \in STRING : m = n}, {}, Text \cup {at}) \cap Text = {at}`, violated},
	} {
		m := spectest.Model(t, fmt.Sprintf(module, test.names, test.next, test.invariant), config)
		for _, engine := range []string{"explore", "sweep"} {
			if r := check.Run(t.Context(), m, check.Options{Prove: true, Workers: 1, Engine: engine}); r.ExitCode(false) != test.want {
				t.Errorf("%s, with %s: %s, want exit %d", test.name, engine, verdicts(r), test.want)
			}
		}
	}
}

// The last step's target is the first state in which the order matters.
func TestTheOrderIsWatchedAfterTheLastAction(t *testing.T) {
	const module = `EXTENDS Integers
CONSTANT Node
VARIABLES at, clock
Fine == clock = 40 => at %s CHOOSE n \in Node : clock > 0
Init == at \in Node /\ clock = 0
Tick == %s /\ clock' = clock + 1 /\ at' = at`
	for _, side := range []string{"=", "#"} {
		for guard, invariant := range map[string]string{"Fine": "", "TRUE": "INVARIANT Fine"} {
			m := spectest.Model(t, fmt.Sprintf(module, side, guard), "INIT Init NEXT Tick CONSTANT Node = {n1, n2} "+invariant)
			for _, engine := range []string{"explore", "sweep"} {
				r := check.Run(t.Context(), m, check.Options{Depth: 40, LastAction: "Tick", Workers: 1, Engine: engine})
				if got := verdicts(r); !strings.Contains(got, "/Tick in 40") {
					t.Errorf("%s with %s and the guard %s: %s", engine, side, guard, got)
				}
			}
		}
	}
}

// The type is false in some states of the last orbit, and an evaluation error in the others.
func TestATypeThatIsFalseOrFailsByTheOrderDoesBoth(t *testing.T) {
	const module = `EXTENDS Integers
CONSTANTS N, Nil
VARIABLES at, f, k
Init == at \in N /\ f = [n \in N |-> {}] /\ k = 0
Next == k < 3 /\ k' = k + 1 /\ at' = at /\ f' = IF k = 2 THEN [n \in N |-> IF n %s at THEN {7} ELSE Nil] ELSE f
TypeOK == k \in Nat /\ f \in [N -> SUBSET {1}]
Inv == TypeOK /\ at \in N`
	for _, side := range []string{"=", "#"} {
		m := spectest.Model(t, fmt.Sprintf(module, side), "INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE CONSTANTS N = {n1, n2} Nil = Nil")
		if plan := reduce.Analyse(t.Context(), m, reduce.Options{}); plan.Symmetric == nil {
			t.Errorf("with %s the nodes are not interchangeable", side)
		}
		for _, engine := range []string{"explore", "sweep"} {
			options := check.Options{Prove: true, Shortest: true, Workers: 1, Engine: engine}
			got := verdicts(check.Run(t.Context(), m, options))
			options.Without = []string{reduce.Symmetry}
			if want := verdicts(check.Run(t.Context(), m, options)); got != want {
				t.Errorf("%s with %s: got %s, want %s", engine, side, got, want)
			}
		}
	}
}
