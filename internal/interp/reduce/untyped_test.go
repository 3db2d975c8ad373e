package reduce_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// looseGrammar has templates for any value, sets, functions and predicates. Their kinds often do not fit, so
// that errors depend on the values and on their order. @@ is a name that the template binds.
func looseGrammar() map[string][]string {
	return map[string][]string{
		"V": {"at", "at", "h", "g", "1", "2", "Nil", `"a"`, "$S", "$F", "$P", "$F[$V]", "$V + 1", "Len($F)", "Head($F)", "Cardinality($S)", "$F.a",
			"IF $P THEN $V ELSE $V", `CHOOSE @@ \in $S : $P`, `(CHOOSE @@ \in {[a |-> $V, b |-> at], [a |-> $V, b |-> 1]} : TRUE).a`, "CASE $P -> $V [] $P -> $V",
			"LET @@ == $V IN $V", "FoldSet(LAMBDA @@, sofar@@ : IF $P THEN sofar@@ ELSE $V, $V, $S)", "Second($V, $V)", "Count($S)", "ToString($V)"},
		"S": {"N", "N", "{}", "{at}", "h", "1..2", "{$V}", "{$V, $V}", `$S \cup $S`, `$S \cap $S`, `$S \ $S`, `{@@ \in $S : $P}`, `{$V : @@ \in N}`, "DOMAIN $F",
			"UNION {$S, $S}", "SUBSET N", `$L \cap $S`, `N \X {$V}`},
		"L": {"Nat", "STRING", "$S", "SUBSET $L", "Seq($L)", "[N -> $L]", "[N -> $L]", "[a : $L]", `$L \X $L`, `$L \cup $L`, `$L \ $S`, `{@@ \in $L : $P}`},
		"F": {"<<>>", "h", "g", "<<$V>>", "<<$V, $V>>", "[a |-> $V]", `[@@ \in N |-> $V]`, `[@@ \in N |-> IF @@ = at THEN $V ELSE $V]`, `[@@ \in $S |-> $V]`, "$V :> $V",
			"$F MERGE $F", "Append($F, $V)", "Tail($F)", `$F \o $F`, "[$F EXCEPT ![$V] = $V]", "[$F EXCEPT !.a = $V]"},
		"P": {"TRUE", "FALSE", "$V = at", "$V # at", "$V = $V", "$F = $F", "$S = $S", `$V \in $L`, `$F \in $L`, `$S \in $L`, `$S \subseteq $L`, "$V < 2", "~$P",
			`$P /\ $P`, `$P \/ $P`, "$P => $P", `\E @@ \in $S : $P`, `\A @@ \in $S : $P`, `\E @@ \in N : @@ = at \/ $P`, `\A @@ \in N : @@ = at /\ $P`,
			`ENABLED (g' \in $S /\ (g' = at \/ $P))`, `ENABLED (g' \subseteq N /\ (g' = {at} \/ (g' # {} /\ $P)))`},
	}
}

type looseWriter struct {
	*rand.Rand
	rules map[string][]string
	hole  *regexp.Regexp
	names int
}

func (w *looseWriter) write(template string, depth int, bound []string) string {
	w.names++
	name := fmt.Sprint("x", w.names)
	// The name is in scope only in the last hole, or in all of a comprehension.
	last := strings.LastIndex(template, "$")
	text, end := "", 0
	for _, at := range w.hole.FindAllStringIndex(template, -1) {
		options, scope := slices.Clone(w.rules[template[at[0]+1:at[1]]]), bound
		if strings.Contains(template, "@@") && !strings.HasPrefix(template, "FoldSet") && at[0] == last && !strings.Contains(template, ").a") ||
			strings.HasPrefix(template, "FoldSet") && at[0] < strings.Index(template, ", $V, $S") {
			scope = append(slices.Clip(bound), name)
		}
		if depth <= 0 {
			options = slices.DeleteFunc(options, w.hole.MatchString)
		}
		if template[at[1]-1] == 'V' {
			options = slices.Concat(options, scope, scope, scope, scope)
		}
		text, end = text+template[end:at[0]]+"("+w.write(options[w.IntN(len(options))], depth-1, scope)+")", at[1]
	}
	return strings.ReplaceAll(text+template[end:], "@@", name)
}

func looseModel(t *testing.T, seed uint64) (*model.Model, string) {
	t.Helper()
	w := &looseWriter{Rand: rand.New(rand.NewPCG(seed, 7)), rules: looseGrammar(), hole: regexp.MustCompile(`\$[A-Z]`)}
	pick := func(options ...string) string { return w.write(options[w.IntN(len(options))], w.IntN(3), nil) }
	module := strings.ReplaceAll(fmt.Sprintf(`EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, TLC
CONSTANTS N, Nil
VARIABLES at, h, g
Second(a, b) == b
RECURSIVE Count(_)
Count(S) == IF S = {} THEN 0 ELSE 1 + Count(S \ {CHOOSE x \in S : TRUE})
Init == at \in N /\ h = %s /\ g = %s
Next == at' \in N /\ %s /\ %s
Inv == %s`, pick("<<>>", "{}", "0", "[a |-> 0]", "at"), pick("<<>>", "<<at>>"),
		pick("h' = $V", "h' = $S", "h' = $F", `h' \in $S`, `h' \subseteq {at, $V}`, `h' = h \cup {$V}`, "h' = Append(h, $V)", "h' = [h EXCEPT !.a = $V]", "UNCHANGED h"),
		pick("g' = $F", "UNCHANGED g", `$P /\ UNCHANGED g`, "IF $P THEN g' = $F ELSE UNCHANGED g"), pick("TRUE", "$P", `$P \/ TRUE`)), "MERGE", "@@")
	return spectest.Model(t, module, "INIT Init NEXT Next CONSTRAINT Inv CONSTANTS Nil = Nil N = "+[]string{"{n1, n2}", `{"u", "v"}`}[seed%2]), module
}

// An outcome is what a search learns from one state.
type outcome struct {
	successors    []value.State
	holds, failed bool
}

func expand(in *eval.Interpreter, m *model.Model, state value.State) (o outcome, ok bool) {
	err := in.Successors(m.Next, state, func(step eval.Step) bool {
		if o.failed = o.failed || step.Error != nil; step.Error == nil {
			o.successors = append(o.successors, slices.Clone(step.State))
		}
		return true
	})
	holds, fault := in.Holds(m.Constraints[0].Expr, state, nil)
	o.holds, o.failed = holds, o.failed || fault != nil
	return o, err == nil && (fault == nil || !strings.Contains(fault.Error(), "list"))
}

// show leaves out the unread variables, and permutes the others.
func (o outcome) show(unread []bool, permutation func(value.Value) value.Value) string {
	var states []string
	for _, state := range o.successors {
		text := ""
		for i, v := range state {
			if unread == nil || !unread[i] {
				text += value.Map(v, permutation).String() + " "
			}
		}
		states = append(states, text)
	}
	slices.Sort(states)
	return fmt.Sprint(slices.Compact(states), o.holds, o.failed)
}

// firstStates lists some states of a model, as far as the interpreter can expand them.
func firstStates(in *eval.Interpreter, m *model.Model) (states []value.State, outcomes []outcome) {
	_ = in.Initial(m.Init, func(step eval.Step) bool {
		states = append(states, slices.Clone(step.State))
		return true
	})
	for len(outcomes) < min(len(states), 24) {
		o, ok := expand(in, m, states[len(outcomes)])
		if !ok {
			break
		}
		states, outcomes = append(states, o.successors...), append(outcomes, o)
	}
	return states[:len(outcomes)], outcomes
}

func swapping(pair []value.Value) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		if at := slices.Index(pair, v); at >= 0 {
			return pair[1-at]
		}
		return v
	}
}

// frozen gives the unread variables of a state their values in another.
func frozen(state, first value.State, unread []bool) value.State {
	state = slices.Clone(state)
	for i := range unread {
		if unread[i] {
			state[i] = first[i]
		}
	}
	return state
}

// The plan's promises are tested in single states, since a search would meet an error in some other one first.
func TestStatesThatAreMergedBehaveAlike(t *testing.T) {
	identity := swapping(nil)
	var permuted, sliced uint64
	for seed := range 10 * *seeds {
		m, module := looseModel(t, seed)
		plan, plain, guarded := reduce.Analyse(t.Context(), m, reduce.Options{}), eval.New(t.Context(), m.Spec), eval.New(t.Context(), m.Spec)
		guarded.Guards = plan.Guards
		states, outcomes := firstStates(plain, m)
		for i, want := range outcomes {
			if got, _ := expand(plain, plan.Slice(m), frozen(states[i], states[0], plan.Unread)); got.show(plan.Unread, identity) != want.show(plan.Unread, identity) {
				t.Fatalf("seed %d, in %v without %v: got %v, want %v\n%s", seed, states[i], plan.Unread, got, want, module)
			}
			if plan.Unread != nil {
				sliced++
			}
			for _, class := range plan.Symmetric {
				swap := swapping(class[:2])
				image := value.State(value.Map(value.NewTuple(states[i]...), swap).(*value.Func).Values())
				if got, ok := expand(guarded, m, image); ok && !got.failed && got.show(nil, swap) != want.show(nil, identity) {
					t.Fatalf("seed %d, in the image of %v: got %v, want %v\n%s", seed, states[i], got, want, module)
				}
				permuted++
			}
		}
	}
	if least := 10 * *seeds; permuted < least || sliced < least {
		t.Errorf("only %d states were permuted, and %d sliced", permuted, sliced)
	}
}
