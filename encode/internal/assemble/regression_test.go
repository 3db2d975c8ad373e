package assemble

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Each predicate has the same value, or fails alike, in the encoder and in the interpreter.
func TestPredicatesThatOnceWentWrong(t *testing.T) {
	for name, predicate := range map[string]string{
		"sets that differ before their members clash":  `{<<i, 1>>, <<5, 1>>} # {<<4, 1>>, <<5, "s">>}`,
		"sets that agree up to members that clash":     `{<<i, 1>>, <<5, 1>>} # {<<2, 1>>, <<5, "s">>}`,
		"an error taken from an empty bag":             `f (-) (A :> fact[i]) = f`,
		"a filter that fails in a tuple":               `<<b, {x \in SUBSET {1} : x = {} \/ 1 \div i = 1}>>[1]`,
		"an error in a bag of which one count is read": `(f (+) (A :> 1) (+) (B :> fact[i]))[A] > 0`,
		"an error in a bag whose domain is read":       `A \in DOMAIN (f (-) (B :> fact[i]))`,
		"a model value in a filter of subsets":         `(IF b THEN Nil ELSE s) \in {x \in SUBSET {0, 1} : x # {}}`,
		"a model value in a difference of subsets":     `(IF b THEN Nil ELSE s) \in (SUBSET s) \ {{}}`,
		"a model value in subsets behind an IF":        `Nil \in IF b THEN SUBSET {0, 1} ELSE {s}`,
		"a model value in a UNION of subsets":          `Nil \in UNION {SUBSET {n} : n \in s}`,
		"a model value in subsets that were stored":    `Nil \in [a |-> SUBSET s].a`,
		"a filter that fails in an arm of an IF":       `{} \in IF b THEN {x \in SUBSET {1} : x = {} \/ 1 \div i = 1} ELSE {s}`,
		"a record in the sequences of nothing":         `r \in Seq(s \cap {i})`,
		"a function behind an IF that fails elsewhere": `(IF b THEN [x \in 0..1 |-> 1 \div x] ELSE <<i>>)[1] = 1`,
		"a lazy set inside a tuple":                    `<<1..i>> = <<{"a"}>>`,
		"a tie among members that are not known":       `(CHOOSE x \in {<<w, w, q>>, <<i, w, Tail(q \o <<1>>)>>} : TRUE)[1] = w`,
		"a fold over members that are not known":       `FoldSet(LAMBDA x, y : x[1] - y, 0, {<<w, w, q>>, <<i, w, q>>}) > 0`,
	} {
		b := newBench(t, 1, "E == "+predicate+"\n", "INVARIANT E")
		var n tally
		if difference := b.compareValues(b.model.Spec.Invariants[0].Expr, &n); difference != "" || n.skipped > 0 {
			t.Errorf("%s: %+v %s", name, n, difference)
		}
	}
}

func TestAConstantThatWasCutOffIsNotCached(t *testing.T) {
	m := load(t, `EXTENDS Integers
VARIABLE x
RECURSIVE Fact(_), Walk(_)
Fact(n) == IF n = 0 THEN 1 ELSE n * Fact(n - 1)
Six == \E i \in 1..3 : Fact(i) = 6
Walk(n) == IF n = 0 THEN TRUE ELSE (x = 1 => (x = 2 => Six)) /\ Walk(n - 1)
Init == x = 0
Next == x' = (x + 1) % 4
Inv == Walk(1) /\ ~(x = 3 /\ Six)`, "INVARIANT Inv")
	m.Properties = []model.Property{{Kind: model.Invariant, Always: m.Spec.Invariants[0].Expr}}
	encoding := encode(t, m, encoded.Options{})
	state, _ := encoding.Encode(value.State{value.Int(3)})
	if !encoding.System.Valuation(state, system.Action{}, nil).Holds(encoding.Goals[0].State) {
		t.Error("x = 3 does not break the invariant")
	}
}

func TestARecursiveActionNamesItsSteps(t *testing.T) {
	m := load(t, `EXTENDS Integers
VARIABLE x
RECURSIVE Jump(_)
Jump(n) == IF n = 0 THEN x' = 1 - x ELSE Jump(n - 1)
Init == x = 0
Next == Jump(2)`, "")
	if action := encode(t, m, encoded.Options{}).System.Actions[0]; action.Name != "Jump" || !slices.Equal(action.Args, []string{"2"}) {
		t.Errorf("the action is %s%v", action.Name, action.Args)
	}
}

func TestGrowingValuesDoNotStallTheGuess(t *testing.T) {
	doubling := value.NewTuple(slices.Repeat([]value.Value{value.Int(1)}, 1<<18)...)
	m := load(t, "EXTENDS Sequences\nVARIABLES s, text\nInit == s = <<1>> /\\ text = \"\"\n"+
		`Next == s' = s \o s /\ \E c \in {"a", "b", "c"} : text' = text \o c`, "")
	pauses := 0
	encoding := encode(t, m, encoded.Options{Samples: []value.State{{doubling, nil}}, Pause: func() { pauses++ }})
	if bits := len(encoding.System.Vars); bits > 100 || encoding.Escape.IsFalse() || pauses == 0 {
		t.Errorf("the layout has %d bits, and the encoder paused %d times", bits, pauses)
	}
	if _, grew := encoding.Layout.Widen([]value.State{{doubling, nil}}); grew {
		t.Error("the layout grew past its limit")
	}
}

// A lazy set refuses some values that a listed one would compare, and stops at the first part that is outside it.
func TestMembershipOfEveryKindOfValue(t *testing.T) {
	sets := []string{`SUBSET {1, 2}`, `SUBSET Nat`, `Seq(Nat)`, `Nat \X Nat`, `[a : Nat]`, `[a : Nat, b : Nat]`, `[{1} -> Nat]`, `[{"a"} -> Nat]`,
		`{x \in Nat : 1 \div (x - 2) < 0}`, `{x \in SUBSET {1, 2} : x # {} \/ 1 \div 0 = 1}`, `(SUBSET {1}) \cup {Nil}`, `Nat \ {1}`, `STRING`,
		`(SUBSET {1}) \cup (1..2)`, `(SUBSET s) \cup (1..i)`, `(1..2) \cup SUBSET {1}`, `{Nil} \cup SUBSET s`, `((SUBSET s) \cup {Nil}) \cup {A}`,
		`UNION {{Nil}, SUBSET s}`, `[a : Nat] \cup {Nil}`, `[a : Nat] \cup [b : Nat]`, `[a : {1}] \cup (Nat \X Nat)`}
	values := []string{"Nil", "i", `"a"`, "{i}", "{i, 2}", "<<>>", "<<i>>", "<<i, 2>>", "<<i, 2, 3>>", "[a |-> i]", "[a |-> i, b |-> 2]", "(2 :> i)", "(Nil :> i)"}
	definitions, config := "", "INVARIANTS"
	for _, set := range sets {
		for _, v := range values {
			for _, form := range []string{`%s \in %s`, `{%s, IF i = 1 THEN %[1]s ELSE Nil} \subseteq %s`, `<<%s, IF i = 1 THEN {} ELSE Nil>> \in [1..2 -> %s]`} {
				name := fmt.Sprint("E", len(config))
				definitions, config = definitions+name+" == "+fmt.Sprintf(form, v, set)+"\n", config+" "+name
			}
		}
	}
	b := newBench(t, 1, definitions, config)
	for _, e := range b.model.Spec.Invariants {
		if difference := b.compareValues(e.Expr, &tally{}); difference != "" {
			t.Errorf("%s: %s", e.Expr.Def.Body.Span.Text(), difference)
		}
	}
}

func TestTheMiddleOfACompositionNeedsOnlyWhatIsRead(t *testing.T) {
	for action, fails := range map[string]bool{
		`((i' = 1 - i) \cdot (i' = 1 - i)) /\ Rest /\ UNCHANGED <<s, q>>`: false,
		`((i' = 1 - i) \cdot (i' = w)) /\ Rest /\ UNCHANGED <<s, q>>`:     true,
	} {
		b := newBench(t, 1, "E == "+action+"\n", "ACTION_CONSTRAINT E")
		var n tally
		if difference := b.compareSuccessors(b.model.Spec.ActionConstraints[0].Expr, &n); difference != "" || (n.values == 0) != fails {
			t.Errorf("%s: %+v %s", action, n, difference)
		}
	}
}
