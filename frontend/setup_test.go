package frontend_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestAConfigLeavesTheWithOfAnInstanceAlone(t *testing.T) {
	const limits = "---- MODULE Limits ----\nEXTENDS Naturals\nCONSTANTS Cap, Scale(_)\nMost == Scale(Cap)\n===="
	const root = `EXTENDS Limits
Ten == 10
Same(n) == n
Tight == INSTANCE Limits WITH Cap <- 2, Scale <- LAMBDA n : 3 * n
Alike == INSTANCE Limits
Each(k) == INSTANCE Limits WITH Cap <- k + 1`
	for _, setup := range []struct {
		config    string
		constants []string
	}{
		{"Cap = 10 Scale <- Same", nil},
		{"Cap <- Ten Scale <- Same Cap = 7", nil},
		{"Cap = [Limits] 10 Scale(10) = 10 Scale(4) = 2 + 2", nil},
		{"Cap = 10 Cap = [Limits] 7 Scale <- [Limits] Same", nil},
		{"Cap = 7", []string{"Cap=10", "Scale=LAMBDA n : n"}},
	} {
		request := spectest.Write(t, root, "CONSTANTS "+setup.config, limits)
		request.Constants, request.Extra = setup.constants, []string{"Most", "Tight!Most", "Alike!Most", "Each(3)!Most"}
		if got := values(t, load(t, request)); got != "10 6 10 4" {
			t.Errorf("%v: got %s", setup, got)
		}
	}
}

func TestValuesAndSymbolsOfAConfig(t *testing.T) {
	const root = "EXTENDS Naturals\nCONSTANTS N, S, _ ++ _\nℕ ≜ Nat\nFew == 0..1\nFirst(a, b) == a"
	for config, want := range map[string]string{
		`N = -3 S = N..-2 ++ <- +`:                         `-3 {-3, -2} 3 TRUE`,
		`S = <<m, "s", N>> N = [f |-> {}] ++ <- First`:     `[f |-> {}] <<m, "s", [f |-> {}]>> 1 TRUE`,
		`++(1, 2) = -1 N = N S = {z, y} \cup {x} ℕ <- Few`: `N {z, y, x} -1 FALSE`,
	} {
		request := spectest.Write(t, root, "CONSTANTS "+config)
		request.Extra = strings.Split(`N; S; 1 ++ 2; 2 \in ℕ`, "; ")
		if got := values(t, load(t, request)); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestTheValueOfAConstantIsConstant(t *testing.T) {
	const root = "CONSTANT N\nVARIABLE x\nNow == x\nInit == x = 0\nNext == x' = N"
	for config, want := range map[string]string{
		"N <- Now":    "<Now> the value of the constant `N` must be a constant, but this is a state expression",
		"N = <<x>>":   "<<<x>>> the value of a constant must be a constant",
		"N = <<N>>":   "the value of `N` depends on itself",
		"N = Nope(1)": "<Nope> `Nope` is not defined",
	} {
		expectFault(t, spectest.Write(t, root, "INIT Init NEXT Next CONSTANT "+config), source.BadConfig, want)
	}
}

func TestRecursiveOperatorsTakeOperators(t *testing.T) {
	request := spectest.Write(t, `EXTENDS Naturals
RECURSIVE Odd(_, _), Even(_, _)
Even(F(_), n) == IF n = 0 THEN 0 ELSE Odd(F, n - 1)
Odd(F(_), n) == F(n) + Even(LAMBDA k : 2 * F(k), n - 1)
Inner == LET RECURSIVE A(_, _), B(_, _)
             A(n, F(_)) == IF n = 0 THEN 1 ELSE B(n, F)
             B(n, F(_)) == F(A(n - 1, F))
         IN  A(3, LAMBDA k : 2 * k)`, "")
	request.Extra = []string{"Even(LAMBDA k : k, 4)", "Inner"}
	if got := values(t, load(t, request)); got != "5 8" {
		t.Errorf("got %s", got)
	}
}

func TestAUsersNameHidesOneOfACommunityModule(t *testing.T) {
	const own = "---- MODULE Own ----\nEXTENDS SequencesExt\nMax(S) == 7\n===="
	request := spectest.Write(t, "EXTENDS Graphs, Own\nCONSTANT Roots\nRange == {Last : Last \\in {Len(<<0>>)}}", "CONSTANT Roots = 2", own)
	request.Extra = []string{"Max({1})", "Roots", "Range", "ToBag(<<5>>)"}
	if got := values(t, load(t, request)); got != "7 2 {1} (5 :> 1)" {
		t.Errorf("got %s", got)
	}
	expectFault(t, spectest.Write(t, "EXTENDS SequencesExt, Sequences\nLen(s) == 0", ""), source.BadModule, "`Len` is already defined")
}

// Inside the instance Differs is enabled, and outside it is not.
func TestAnActionPassedIntoItsOwnInstanceIsRefused(t *testing.T) {
	const pair = "---- MODULE Pair ----\nVARIABLES u, v\nDiffers == u' = 0 /\\ v' = 1\nCan(A) == ENABLED A\n===="
	request := spectest.Write(t, "VARIABLE x\nI == INSTANCE Pair WITH u <- x, v <- x\nInit == x = 0\nNext == x' = x", "", pair)
	request.Extra = []string{"I!Can(Next)", "I!Can(I!Differs)"}
	spec := load(t, request)
	interpreter, state := eval.New(t.Context(), spec), value.State{value.Int(0)}
	if holds, err := interpreter.Holds(spec.Extra[0].Expr, state, nil); !holds {
		t.Errorf("Next is disabled: %v", err)
	}
	_, err := interpreter.Holds(spec.Extra[1].Expr, state, nil)
	if fault, ok := errors.AsType[*source.Diagnostic](err); !ok || fault.Class != source.Unsupported {
		t.Errorf("got %v", err)
	}
}

func TestAVariableOfTwoExtendedModulesIsOne(t *testing.T) {
	const (
		left  = "---- MODULE Left ----\nVARIABLE x\nZero == x' = 0\n===="
		right = "---- MODULE Right ----\nVARIABLE x\nOne == x' = 1\n===="
		both  = "---- MODULE Both ----\nEXTENDS Left, Right\nCan == ENABLED (Zero /\\ One)\n===="
	)
	request := spectest.Write(t, "EXTENDS Both\nI == INSTANCE Both\nInit == x = 0\nNext == Zero", "", left, right, both)
	request.Extra = []string{"Can", "I!Can"}
	spec := load(t, request)
	if len(spec.Variables) != 1 {
		t.Fatalf("there are %d variables", len(spec.Variables))
	}
	for _, extra := range spec.Extra {
		if holds, err := eval.New(t.Context(), spec).Holds(extra.Expr, value.State{value.Int(0)}, nil); holds || err != nil {
			t.Errorf("%s is %t: %v", extra.Name, holds, err)
		}
	}
}

func TestAReplacementLeavesOtherStandardOperatorsAlone(t *testing.T) {
	request := spectest.Write(t, "EXTENDS Sequences, TLC\nFirst(a, b) == a\nOne(s) == 1", "CONSTANTS Append <- First Len <- One @@ <- First")
	request.Extra = []string{"Append(3, 4)", "SelectSeq(<<1, 2>>, LAMBDA e : TRUE)", "Permutations({1, 2})"}
	if got := values(t, load(t, request)); got != "3 <<1, 2>> {<<1, 2>>, <<2, 1>>}" {
		t.Errorf("got %s", got)
	}
}

func TestAnEntryForAModuleLeavesOtherInstancesAlone(t *testing.T) {
	const (
		base = "---- MODULE Base ----\nCONSTANT K\nOp == K\nUse == Op\n===="
		four = "---- MODULE Four ----\nINSTANCE Base WITH K <- 4\n===="
		root = "EXTENDS Four\nI == INSTANCE Base WITH K <- 1\nJ == INSTANCE Four\nNine == 9"
	)
	for config, want := range map[string]string{
		"Op <- [Base] Nine": "9 9 9 9 9",
		"Op <- [Four] Nine": "9 4 1 1 9",
		"I!Op = [Test] 9":   "4 4 9 1 4",
	} {
		request := spectest.Write(t, root, "CONSTANT "+config, base, four)
		request.Extra = []string{"Op", "Use", "I!Op", "I!Use", "J!Op"}
		if got := values(t, load(t, request)); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestAnEntryForAModuleDoesNotReplaceWhatASettingNames(t *testing.T) {
	const root = "VARIABLE x\nInit == x = 0\nNext == x' = x\nInv == x = 1\nUses == Inv\nZero == x = 0\nOther == x = x"
	spec := spectest.Load(t, root, "INIT Init NEXT Next INVARIANTS Inv Uses Other CONSTANT Inv <- [Test] Zero Other <- Inv")
	for i, want := range []bool{false, true, false} {
		if holds, err := eval.New(t.Context(), spec).Holds(spec.Invariants[i].Expr, value.State{value.Int(0)}, nil); holds != want || err != nil {
			t.Errorf("%s is %t: %v", spec.Invariants[i].Name, holds, err)
		}
	}
}
