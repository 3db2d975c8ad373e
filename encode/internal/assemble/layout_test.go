package assemble

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t testing.TB, text, config string) *model.Model {
	t.Helper()
	spec := spectest.Load(t, "---- MODULE M ----\n"+text+"\n====", "INIT Init NEXT Next\n"+config)
	return &model.Model{Spec: spec, Init: spec.Init, Next: spec.Next, Constraints: spec.Constraints}
}

func encode(t testing.TB, m *model.Model, options encoded.Options) *encoded.Model {
	t.Helper()
	encoding, err := Model(t.Context(), m, options)
	if err != nil {
		t.Fatal(err)
	}
	return encoding
}

// Equal states must have equal bits, or the engines would count too many and overflow loops.
func TestStoringADecodedStateGivesTheSameBits(t *testing.T) {
	b := newBench(t, 1, "", "")
	encode := b.layout.Encoder(b.model.Spec.Names)
	for _, state := range b.states {
		if again, fits := encode(b.vector.Decode(state)); !fits || !slices.Equal(again, state) {
			t.Errorf("%v is both %v and %v", b.vector.Decode(state), state, again)
		}
	}
}

func TestMeaningsAndShapesSayWhatTheBitsDo(t *testing.T) {
	b := newBench(t, 2, "", "")
	names := variableNames(b.model.Spec)
	var bits []string
	for _, meaning := range b.vector.Meanings(names) {
		bits = append(bits, fmt.Sprintf("IF %s THEN 1 ELSE IF %s THEN 0 ELSE 2", meaning.True, meaning.False))
	}
	shapes := strings.Join(b.layout.Shapes(names), ` /\ `)
	b = newBench(t, 2, fmt.Sprintf("Bits == <<%s>>\nFits == %s\n", strings.Join(bits, ", "), shapes), "INVARIANTS Bits Fits")
	for _, state := range b.states {
		decoded, described := b.vector.Decode(state), b.model.Spec.Invariants
		if got, err := b.interpreter.Value(described[0].Expr, decoded, nil); err != nil || got.String() != tuple(state) {
			t.Fatalf("in %v the bits are %v, and their meanings %v (%v)", decoded, state, got, err)
		}
		if fits, err := b.interpreter.Holds(described[1].Expr, decoded, nil); !fits {
			t.Fatalf("%v does not satisfy %s (%v)", decoded, shapes, err)
		}
	}
}

func tuple(state system.State) string {
	return "<<" + strings.ReplaceAll(strings.Trim(fmt.Sprint(state), "[]"), " ", ", ") + ">>"
}

func TestGuessedLayouts(t *testing.T) {
	for _, c := range []struct {
		name, init, next, want string
		escapes                bool
	}{
		{"guarded counter", "x = 0", `x < 3 /\ x' = x + 1`, `x \in {0, 1, 2, 3}`, false},
		{"endless counter", "x = 0", "x' = x + 1", `x \in {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}`, true},
		{"wide range", `x \in 0..100`, "x' = x", `x \in (0..127)`, false},
		{"any natural", `x \in Nat`, "x' = x + 1", `x \in Int`, false},
		{"message pool", "x = {}", `\E n \in 1..2 : x' = x \cup {[n |-> n]}`, `x \in (SUBSET {[n |-> 1], [n |-> 2]})`, false},
		{"tuple", `x = <<0, "a">>`, `x' = <<1, "a">>`, `x \in ({0, 1} \X {"a"})`, false},
		{"queue", "x = <<>>", `x = <<>> /\ x' = Append(x, "a")`, `x \in (UNION {[1..d_1 -> {"a"}] : d_1 \in 0..1})`, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := load(t, "EXTENDS Integers, Sequences\nVARIABLE x\nInit == "+c.init+"\nNext == "+c.next, "")
			encoding := encode(t, m, encoded.Options{})
			if got := encoding.Shape()[0]; got != c.want || encoding.Escape.IsFalse() == c.escapes {
				t.Errorf("got %s with escape %v, want %s", got, encoding.Escape, c.want)
			}
		})
	}
}

func TestWideningAdmitsTheStateThatEscaped(t *testing.T) {
	m := load(t, "EXTENDS Integers\nVARIABLE x\nInit == x = 0\nNext == x' = x + 1", "")
	encoding := encode(t, m, encoded.Options{})
	trace := system.Trace{Steps: make([]system.Move, 10)}
	escaped := encoding.Escaped(trace)
	if len(encoding.System.States(trace)) != 10 || !escaped.Equal(value.State{value.Int(10)}) {
		t.Fatalf("the tenth step escapes to %v", escaped)
	}
	wider, grew := encoding.Layout.Widen([]value.State{escaped})
	encoding = encode(t, m, encoded.Options{Layout: wider})
	if states := encoding.System.States(trace); !grew || len(states) != 11 || !encoding.Decode(states[10]).Equal(escaped) {
		t.Errorf("after widening the trace has the states %v", states)
	}
	if _, grew := wider.Widen([]value.State{escaped}); grew {
		t.Error("the layout grew for a state that it holds")
	}
}

func TestUnchangedVariablesAreNotWritten(t *testing.T) {
	m := load(t, `VARIABLES f, g
Init == f \in [{"a", "b"} -> BOOLEAN] /\ g \in BOOLEAN
Next == f' = [f EXCEPT !["a"] = g] /\ UNCHANGED g`, "")
	if writes := encode(t, m, encoded.Options{}).System.Actions[0].Writes; len(writes) != 1 {
		t.Errorf("the action writes %v, want only f.a", writes)
	}
}

func TestWhatCannotBeEncodedIsNamed(t *testing.T) {
	const header = "EXTENDS Integers, FiniteSets\nVARIABLE x\nRECURSIVE Endless(_)\nEndless(n) == Endless(n + 1)\nInit == x = 0\nNext == x' = "
	for expression, want := range map[string]string{
		`Cardinality({s \in SUBSET (1..64) : x \in s})`: "at most 200000 can be listed",
		`CHOOSE n \in Nat : n > x`:                      "infinite",
		`Endless(x)`:                                    "limit of 10000 calls",
	} {
		encoding, err := Model(t.Context(), load(t, header+expression, ""), encoded.Options{})
		if err == nil && !encoding.Escape.IsFalse() {
			err = encoding.Refusals
		}
		if !isUnsupported(err) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "M.tla:") {
			t.Errorf("%s gives %v, want a refusal that says %q", expression, err, want)
		}
	}
}

func TestALayoutIsClosedUnderItsSymmetry(t *testing.T) {
	m := load(t, "CONSTANTS A, B, C\nVARIABLE x\nInit == x = {<<A, B>>}\nNext == x' = x", "CONSTANTS A = A B = B C = C")
	names := m.Spec.Names
	encoding := encode(t, m, encoded.Options{Symmetric: [][]value.Value{{names.Model("A"), names.Model("B"), names.Model("C")}}})
	if got, want := encoding.Shape()[0], `x \in (SUBSET {<<A, B>>, <<A, C>>, <<B, A>>, <<B, C>>, <<C, A>>, <<C, B>>})`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
