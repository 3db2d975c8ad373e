package reduce_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// describe shows a plan, with the line of each obstacle.
func describe(m *model.Model, p reduce.Plan) string {
	var parts []string
	for _, class := range p.Symmetric {
		parts = append(parts, fmt.Sprint(class))
	}
	if p.Permutations != nil {
		parts = append(parts, fmt.Sprint(len(p.Permutations), " permutations"))
	}
	if p.Guards != nil {
		parts = append(parts, "guarded")
	}
	for i, unread := range p.Unread {
		if unread {
			parts = append(parts, "drops "+m.Spec.Variables[i].Name)
		}
	}
	if p.View != nil {
		parts = append(parts, "view")
	}
	for _, assumption := range p.Assumes {
		parts = append(parts, "assumes "+assumption)
	}
	for _, obstacle := range p.Obstacles {
		parts = append(parts, fmt.Sprintf("%s at `%s`", strings.Fields(obstacle.Message)[0], obstacle.Span.Text()))
	}
	return strings.Join(parts, "; ")
}

func TestFindsTheSymmetriesThatAreSafe(t *testing.T) {
	const module = `EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, SequencesExt, TLC
CONSTANTS N, a, K
VARIABLES x, f
Init == x \in N /\ f = [n \in N |-> 0]
Next == \E n \in N : x' = n /\ f' = [f EXCEPT ![n] = 1]
Inv == x \in N /\ f # <<>> /\ (%s)
All == Permutations(N)
Turn == {("n1" :> "n1")}`
	const nodes = "N = {n1, n2, n3} a = a K = 0"
	for _, test := range []struct {
		invariant, constants, settings string
		trust                          bool
		want                           string
	}{
		{"TRUE", nodes, "", false, "[n1 n2 n3]; guarded"},
		{"x # a", "N = {n1, n2, n3} a = n1 K = 0", "", false, "[n2 n3]; guarded"},
		{"x # a", "N = {n1, n2, n3} a = n1 K = 0", "SYMMETRY All", false, "[n2 n3]; guarded; SYMMETRY at `a`"},
		{"x # a", "N = {n1, n2, n3} a = n1 K = 0", "SYMMETRY All", true, "[n1 n2 n3]; assumes symmetry"},
		{`x # CHOOSE n \in N : TRUE`, nodes, "", false, "[n2 n3]; guarded"},
		{`x = CHOOSE n \in N : n = x`, nodes, "SYMMETRY All", false, "[n1 n2 n3]; guarded"},
		{`x = CHOOSE n \in N : f[n] >= 0`, nodes, "SYMMETRY All", false, "SYMMETRY at `CHOOSE n \\in N : f[n] >= 0`"},
		{`Max({f[n] : n \in N}) < 2`, nodes, "", false, "[n1 n2 n3]; guarded"},
		{`FoldSet(LAMBDA n, sum : sum + f[n], 0, N) < 9`, nodes, "", false, "[n1 n2 n3]; guarded"},
		{`SetToSeq({n \in N : f[n] = 0}) # <<x>>`, nodes, "", false, ""},
		{`ToString(x) # "n"`, nodes, "SYMMETRY All", false, "SYMMETRY at `ToString(x)`"},
		{`f # [n \in N |-> IF n = x THEN 5 ELSE "s"]`, nodes, "", false, ""},
		{`[n \in N |-> IF n = x THEN {} ELSE a] \in [N -> SUBSET {1} \cup {a}]`, nodes, "", false, "[n1 n2 n3]; guarded"},
		{`[n \in N |-> IF n = x THEN {} ELSE a] \notin [N -> SUBSET {1}]`, nodes, "", false, ""},
		{`1 \in UNION {{i \in 1..f[n] + 1 : 1 \div i = 1} : n \in N}`, nodes, "", false, "[n1 n2 n3]; guarded"},
		{`\E s \in UNION {{t \in SUBSET N : f[n] = 0} : n \in N} : x \in s`, nodes, "", false, "[n1 n2 n3]; guarded"},
		{"TRUE", `N = {"u", "v", "w"} a = a K = 0`, "", false, `["u" "v" "w"]; guarded`},
		{`x # "u"`, `N = {"u", "v", "w"} a = a K = 0`, "", false, `["v" "w"]; guarded`},
		{`f.w >= 0`, `N = {"u", "v", "w"} a = a K = 0`, "", false, `["u" "v"]; guarded`},
		{`Len(x) = 1`, `N = {"u", "vv"} a = a K = 0`, "", false, ""},
		{"TRUE", "N = {A_1, A_2, n1, n2} a = a K = 0", "", false, "[A_1 A_2]; [n1 n2]; guarded"},
		{`\E pair \in K : x \in pair`, "N = {n1, n2, n3} a = a K = {{n1, k1}, {n2, k2}, {n3, k3}}", "", false, "6 permutations; guarded"},
		{"TRUE", nodes, "SYMMETRY Turn", true, "[n1 n2 n3]; guarded; SYMMETRY at `Turn`"},
	} {
		m := spectest.Model(t, fmt.Sprintf(module, test.invariant), "INIT Init NEXT Next INVARIANT Inv CONSTANTS "+test.constants+" "+test.settings)
		if got := describe(m, reduce.Analyse(t.Context(), m, reduce.Options{TrustConfig: test.trust})); got != test.want {
			t.Errorf("%s with %s %s: got %q, want %q", test.invariant, test.constants, test.settings, got, test.want)
		}
	}
}

func TestDropsOnlyWhatNothingDependsOn(t *testing.T) {
	const module = `EXTENDS Integers, Sequences
VARIABLES x, h
Init == x = 0 /\ h = %s
Next == x' = 1 - x /\ %s
Inv == x < 2
Keeps == [][x' # x]_<<x, h>>
Moves == [][x' # x]_x
OnlyX == x
Nothing == 0`
	for _, test := range []struct {
		initial, update, settings string
		trust                     bool
		want                      string
	}{
		{"<<>>", "h' = Append(h, x)", "", false, "drops h"},
		{"<<>>", "h' = Append(h, x)", "VIEW OnlyX", false, "drops h"},
		{"<<>>", "h' = Append(h, x)", "VIEW OnlyX", true, "drops h"},
		{"<<>>", "h' = Append(h, x)", "VIEW Nothing", false, "drops h; VIEW at `x < 2`"},
		{"<<>>", "h' = Append(h, x)", "VIEW Nothing", true, "drops h; view; assumes view"},
		{"<<>>", "h' = Append(h, x)", "PROPERTY Moves", false, "drops h"},
		{"<<>>", "h' = Append(h, x)", "PROPERTY Keeps", false, ""},
		{"<<>>", "h' = Append(h, 1 \\div x)", "", false, "drops h"},
		{"<<>>", "h' = IF Len(h) > 3 THEN <<>> ELSE Append(h, x)", "", false, "drops h"},
		{"<<>>", "h' = IF Len(h) > 3 THEN <<1 \\div x>> ELSE Append(h, x)", "", false, ""},
		{"<<>>", "h' = IF x = 0 THEN Append(h, x) ELSE 7", "", false, ""},
		{"<<1, 2>>", "h' = Tail(h)", "", false, ""},
		{"<<>>", "h' = Append(h, x) /\\ UNCHANGED h", "", false, ""},
		{"<<>>", "h' = Append(h, x) /\\ Len(h') < 3", "", false, ""},
		{"<<>>", "h' = Append(h, x) /\\ ENABLED (h' = h /\\ h' = <<>>)", "", false, ""},
		{"{}", "h' = h \\cup {[at |-> x]}", "", false, "drops h"},
		{"{}", "h' = h \\cup {IF x = 0 THEN 1 ELSE \"s\"}", "", false, ""},
		{"[n |-> 0]", "h' = [h EXCEPT !.n = @ + 1]", "", false, "drops h; assumes unbounded-integers"},
		{"0", "h' = h + 1", "", false, "drops h; assumes unbounded-integers"},
		{"2147483640", "h' = h + 1", "", false, ""},
		{"0", "h' = h + 100000", "", false, ""},
		{"1", "h' = h + h", "", false, ""},
		{"3", "h' \\in 1..(h - 1)", "", false, ""},
	} {
		text := fmt.Sprintf(module, test.initial, test.update)
		m := spectest.Model(t, text, "INIT Init NEXT Next INVARIANT Inv "+test.settings)
		if got := describe(m, reduce.Analyse(t.Context(), m, reduce.Options{TrustConfig: test.trust})); got != test.want {
			t.Errorf("%s with %s: got %q, want %q", test.update, test.settings, got, test.want)
		}
	}
}

// A sum in a dropped update may overflow before the counter that it reads does.
func TestASumOfAKeptCounterIsStillEvaluated(t *testing.T) {
	const module = `EXTENDS Integers, Sequences
VARIABLES x, h
Init == x = 0 /\ h = <<>>
Next == x < 2147483640 /\ x' = x + 1 /\ h' = %s`
	for update, assumes := range map[string]bool{"Append(h, x + 16)": false, "IF h = <<>> THEN <<1>> ELSE <<x + 16>>": true} {
		m := spectest.Model(t, fmt.Sprintf(module, update), "INIT Init NEXT Next")
		plan, fails := reduce.Analyse(t.Context(), m, reduce.Options{}), false
		err := eval.New(t.Context(), m.Spec).Successors(plan.Slice(m).Next, value.State{value.Int(2147483639), value.NewTuple()}, func(step eval.Step) bool {
			fails = step.Error != nil
			return true
		})
		if err != nil || plan.Unread == nil || fails == assumes || (plan.Assumes != nil) != assumes {
			t.Errorf("%s: %s, fails %t, %v", update, describe(m, plan), fails, err)
		}
	}
}

func BenchmarkAnalyse(b *testing.B) {
	module, config := randomSpec(1)
	m := spectest.Model(b, module, config)
	for b.Loop() {
		reduce.Analyse(b.Context(), m, reduce.Options{})
	}
}
