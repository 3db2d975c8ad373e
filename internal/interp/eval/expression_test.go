package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const prelude = "EXTENDS Integers, Sequences, FiniteSets, TLC\n"

// load resolves an expression over the variables u, v and w.
func load(t *testing.T, expression string) (*model.Spec, *model.Expr) {
	t.Helper()
	spec := spectest.Load(t, prelude+"CONSTANTS m, n, A_x, A_y, B_x\nVARIABLES u, v, w\nInit == u = 0\nNext == "+expression,
		"INIT Init NEXT Next CONSTANTS m = m n = n A_x = A_x A_y = A_y B_x = B_x")
	return spec, spec.Next
}

func describe(v value.Value, err error) string {
	d, ok := errors.AsType[*source.Diagnostic](err)
	switch {
	case !ok:
		return fmt.Sprint(v)
	case d.Class == source.Unsupported:
		return "unsupported " + d.Message
	}
	return "error " + d.Message
}

func TestExpressions(t *testing.T) {
	table, err := os.ReadFile("testdata/expressions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		text, want, _ := strings.Cut(strings.TrimSpace(line), " --> ")
		spec, e := load(t, text)
		got := describe(eval.New(t.Context(), spec).Value(e, nil, nil))
		class, part, _ := strings.Cut(want, " ")
		if fault := class == "error" || class == "unsupported"; fault && strings.HasPrefix(got, class) && strings.Contains(got, part) {
			continue
		}
		if got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestDeepRecursionThatEnds(t *testing.T) {
	spec, e := load(t, "LET RECURSIVE F(_, _) F(k, sum) == IF k = 0 THEN sum ELSE F(k - 1, sum + 1) IN F(20000, 0)")
	if got := describe(eval.New(t.Context(), spec).Value(e, nil, nil)); got != "20000" {
		t.Errorf("got %s", got)
	}
}

func TestPrimesReachIntoNames(t *testing.T) {
	now, next := value.State{value.Int(1), value.Int(2), value.Int(3)}, value.State{value.Int(10), value.Int(20), value.Int(3)}
	for text, want := range map[string]string{
		"LET d == u + v IN <<d, d', d>>":                             "<<3, 30, 3>>",
		"LET Both(a) == <<a', a>> IN Both(u)":                        "<<10, 1>>",
		"LET f[k \\in Nat] == k + u IN <<f[1], f'[1], f[u']>>":       "<<2, 11, 11>>",
		"LET S == {k \\in Nat : k > u} IN <<5 \\in S, 5 \\in S'>>":   "<<TRUE, FALSE>>",
		"<<UNCHANGED w, UNCHANGED <<u, w>>, UNCHANGED (v \\div u)>>": "<<TRUE, FALSE, TRUE>>",
		"<<ENABLED (u' = u + 1 /\\ u' > 5), u'>>":                    "<<FALSE, 10>>",
		"(ENABLED (u' = u + 1 /\\ u' > 5))'":                         "TRUE",
		"<<[u' = u]_w, <<u' > u>>_w, <<u' > u>>_v>>":                 "<<TRUE, FALSE, TRUE>>",
	} {
		spec, e := load(t, text)
		if got := describe(eval.New(t.Context(), spec).Value(e, now, next)); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

// A lazy set must have the members, the size and the order of its own listing.
func TestLazySetsAgreeWithTheirListings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var numbers func(depth int) string
	numbers = func(depth int) string {
		if depth == 0 {
			low := random.IntN(4) - 2
			return fmt.Sprintf("((%d)..(%d))", low, low+random.IntN(4)-1)
		}
		filter := fmt.Sprintf(`{k%[1]d \in %%s : k%[1]d + 1 \in %%s}`, depth)
		forms := []string{`(%s \cup %s)`, `(%s \cap %s)`, `(%s \ %s)`, filter, `(UNION {%s, %s})`}
		return fmt.Sprintf(forms[random.IntN(len(forms))], numbers(depth-1), numbers(random.IntN(depth)))
	}
	forms := []string{`%s \cup %s`, `SUBSET (%s \ %s)`, `%s \X %s`, `[a : %s, b : %s]`, `[%s \cap 0..1 -> %s]`, `(SUBSET %s) \ (SUBSET %s)`}
	for range 200 {
		form := forms[random.IntN(len(forms))]
		set, other := fmt.Sprintf(form, numbers(2), numbers(1)), fmt.Sprintf(form, numbers(1), numbers(1))
		spec, e := load(t, fmt.Sprintf(`LET L == {x : x \in %[1]s} IN /\ \A x \in L \cup {y : y \in %[2]s} : (x \in %[1]s) = (x \in L)
			/\ Cardinality(%[1]s) = Cardinality(L) /\ (%[1]s) = L`, set, other))
		if holds, err := eval.New(t.Context(), spec).Holds(e, nil, nil); !holds {
			t.Fatalf("%s against %s: %v", set, other, err)
		}
	}
}

// An interpreter that has run long enough to remember values must answer as a fresh one does.
func TestRememberedValuesStayRight(t *testing.T) {
	for _, text := range []string{
		`LET Count(S, low) == Cardinality({k \in S : k > low}) IN <<Count(1..9, u), Count(0..v, w), Count(1..9, u)'>>`,
		`LET d == u + 1 IN {k + d' - d : k \in 1..v}`,
		`LET Can(a) == ENABLED (u' = 1 /\ \A k \in 1..9 : a > k - 7) IN <<Can(u' + v), Can(u' + w)>>`,
		`LET Big(F(_)) == \E k \in 1..9 : F(k) > 9 IN <<Big(LAMBDA k : k + u), Big(LAMBDA k : k + v)>>`,
		`LET Safe(a) == \A k \in 1..9 : u = 0 \/ a > 1 IN Safe(3 \div u)`,
		`\A k \in 1..9 : 6 \div (u + v) > 0`,
		`LET RECURSIVE F(_) F(k) == IF k = 0 THEN w ELSE CHOOSE r \in 0..20 : r > F(k - 1) IN F(u % 3)`,
	} {
		spec, e := load(t, text)
		warm, random := eval.New(t.Context(), spec), rand.New(rand.NewPCG(2, 2))
		draw := func() value.State {
			return value.State{value.Int(random.IntN(4)), value.Int(random.IntN(4)), value.Int(random.IntN(4))}
		}
		for range 3000 {
			now, next := draw(), draw()
			if got, want := describe(warm.Value(e, now, next)), describe(eval.New(t.Context(), spec).Value(e, now, next)); got != want {
				t.Fatalf("%s on %v, %v is %s, want %s", text, now, next, got, want)
			}
		}
	}
}

func TestCancellation(t *testing.T) {
	spec, e := load(t, `\A a, b, c \in 1..100000 : a + b + c > 0`)
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := eval.New(ctx, spec).Holds(e, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStrict(t *testing.T) {
	for _, c := range []struct {
		op   model.Op
		args []value.Value
		want string
	}{
		{model.Range, []value.Value{value.Int(-1), value.Int(1)}, "{-1, 0, 1}"},
		{model.PowerSet, []value.Value{value.NewSet(value.Int(1))}, "{{}, {1}}"},
		{model.Less, []value.Value{value.Int(1), value.Int(2)}, "TRUE"},
		{model.Range, []value.Value{value.Int(1), value.Int(1 << 30)}, ""},
		{model.Divide, []value.Value{value.Int(1), value.Int(0)}, ""},
		{model.Naturals, nil, ""},
	} {
		got, ok := eval.Strict(value.NewNames(), c.op, c.args)
		if ok != (c.want != "") || ok && got.String() != c.want {
			t.Errorf("operator %d on %v is %v, %t; want %q", c.op, c.args, got, ok, c.want)
		}
	}
}
