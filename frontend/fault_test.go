package frontend_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// expectFault checks the first diagnostic, written as `text at the place` message hint.
func expectFault(t *testing.T, request frontend.Request, class source.Class, want string) {
	t.Helper()
	_, err := frontend.Load(request)
	faults, ok := errors.AsType[source.Diagnostics](err)
	if !ok {
		t.Errorf("got %v, want %s", err, want)
		return
	}
	got := fmt.Sprintf("<%s> %s | %s", faults[0].Span.Text(), faults[0].Message, faults[0].Hint)
	for part := range strings.SplitSeq(want, "...") {
		if !strings.Contains(got, part) || faults[0].Class != class {
			t.Errorf("got class %d, %s\nwant %s", faults[0].Class, got, want)
		}
	}
}

func TestFaultsOfModules(t *testing.T) {
	for module, want := range map[string]string{
		"Counter == 1\nA == Conuter":                  "<Conuter> `Conuter` is not defined | Did you mean `Counter`?",
		"A == B\nB == 1":                              "<B>...on line 3 must come before",
		"A(n) == A(n)":                                "<A>...declare it RECURSIVE",
		"A == Len(<<>>)":                              "<Len>...Add Sequences to EXTENDS.",
		"EXTENDS Naturals\nA == -1":                   "<->...Add Integers to EXTENDS.",
		"EXTENDS Common\nA == Hidden":                 "<Hidden> `Hidden` is not defined",
		"EXTENDS Sequnces":                            "<Sequnces> cannot find module Sequnces | Did you mean `Sequences`?",
		"EXTENDS Test":                                "cycle: Test -> Test",
		"A == 1\nA == 2":                              "<A> `A` is already defined",
		"A(n) == \\E n \\in {} : n":                   "<n> `n` is already defined",
		"TRUE == 1":                                   "built into TLA+",
		"A(n) == n\nB == A(1, 2)":                     "<A(1, 2)> `A` takes 1 argument, but is given 2",
		"A(F(_)) == F(1)\nB == A(2)":                  "<2> expected an operator that takes 1 argument",
		"A == LAMBDA n : n":                           "a LAMBDA can only be given",
		"A == @":                                      "<@>...EXCEPT",
		"A == [a |-> 1, a |-> 2]":                     "<a> the field `a` is given twice",
		"A == \\E m \\in {}, n \\in m : TRUE":         "<m> `m` is not defined",
		"A == 2147483648":                             "does not fit in 32 bits",
		"RECURSIVE A(_)":                              "<A>...never defined",
		"RECURSIVE A(_)\nA == 1":                      "declared RECURSIVE with 1 argument",
		"INSTANCE Inner":                              "<Inner> this INSTANCE gives no value to `K`",
		"INSTANCE Inner WITH K <- 1, L <- 2":          "<L> module Inner has no constant or variable `L`",
		"I == INSTANCE Inner WITH K <- 1\nA == I":     "<I> `I` is a module",
		"I == INSTANCE Inner WITH K <- 1\nA == I!Siz": "Did you mean `I!Size`?",
		"THEOREM ASSUME NEW n PROVE m":                "<m> `m` is not defined",

		"VARIABLE x\nA == x''":                             "<x'> an action cannot be primed",
		"VARIABLE x\nP(e) == e'\nA == P(x')":               "<x'> an action cannot be passed to `P`, which primes it",
		"VARIABLE x\nP(e) == LET d == e IN d'\nA == P(x')": "<x'> an action cannot be passed to `P`, which primes it",
		"VARIABLE x\nA == [](x' = x)":                      "<x' = x>...Write [][A]_vars.",
		"VARIABLE x\nA == x' = x /\\ []x":                  "<x' = x> an action cannot be combined with a temporal formula",
		"VARIABLE x\nA == ENABLED ([]x)":                   "a temporal formula cannot be the operand of ENABLED",
		"VARIABLE x\nASSUME x = 1":                         "<x = 1> an assumption must be a constant",
		"\\* " + strings.Repeat("padding ", 1<<20):         "larger than the limit of 8 MiB",
	} {
		expectFault(t, spectest.Write(t, module, "", inner, common), source.BadModule, want)
	}
}

const counter = `CONSTANTS N, F(_)
VARIABLE x
Init == x = N
Next == x' = x
Spec == Init /\ [][Next]_x
Id(n) == n`

func TestFaultsOfConfigs(t *testing.T) {
	const fits = "CONSTANTS N = 1 F <- Id SPECIFICATION Spec "
	for config, want := range map[string]string{
		"CONSTANT F <- Id SPECIFICATION Spec": "<N> the constant `N` has no value",
		"CONSTANTS N = 1 F <- Id":             "nothing says which behaviours to check",
		"CONSTANTS N = 1 F <- Id INIT Init":   "only one of INIT and NEXT",
		fits + "INIT Init NEXT Next":          "a SPECIFICATION, and also INIT or NEXT",
		fits + "INVARIANT Inti":               "<Inti> module Test defines no `Inti` | Did you mean `Init`?",
		fits + "INVARIANT Init PROPERTIS":     "Did you mean `PROPERTIES`?",
		fits + "INVARIANT Id":                 "<Id> `Id` takes 1 argument",
		fits + "INVARIANT Next":               "INVARIANT Next must be a state expression, but this is an action",
		fits + "SYMMETRY Perms":               "<Perms> module Test defines no `Perms`",
		fits + "CONSTANT M <- Init":           "<M> the spec has no constant or definition `M`",
		fits + "CONSTANT Init <- Id":          "<Id> `Init` takes no arguments",
		fits + "CONSTANT Id <- F":             "`Id` is replaced by itself",
		fits + "CONSTANT x = 1":               "<x> `x` is neither a constant nor a definition",
		fits + "CONSTANT N = [Far] 1":         "<Far> the spec uses no module Far",
	} {
		expectFault(t, spectest.Write(t, counter, config), source.BadConfig, want)
	}
	for constant, want := range map[string]string{
		"N": "expected NAME=EXPR", "=1": "expected NAME=EXPR", "N=": "expected an expression", "M=1": "defines no `M`",
		"x=1": "`x` is a variable", "N=x": "must be a constant", "N=Len(1, 2)": "`Len` takes 1 argument", "N={N}": "depends on itself",
	} {
		request := spectest.Write(t, counter, fits)
		request.Constants = []string{constant}
		expectFault(t, request, source.BadConfig, want)
	}
	request := spectest.Write(t, counter, fits)
	request.Invariants = []string{"x = y"}
	expectFault(t, request, source.BadConfig, "<y> `y` is not defined")
	request.Config += "g"
	expectFault(t, request, source.BadConfig, "cannot read...no such file...Did you mean `Test.cfg`?")
	request.Libs = []string{request.Config}
	expectFault(t, request, source.BadModule, "cannot search the library folder")
}

func TestDoublingInstancesAreRefused(t *testing.T) {
	modules := []string{"---- MODULE M0 ----\nCONSTANT C\nA == C\n===="}
	for i := range 40 {
		modules = append(modules, fmt.Sprintf("---- MODULE M%d ----\nCONSTANT C\nL == INSTANCE M%d\nR == INSTANCE M%[2]d\n====", i+1, i))
	}
	expectFault(t, spectest.Write(t, "EXTENDS M40", "", modules...), source.BadModule, "the instances make more than")
}

func FuzzLoad(f *testing.F) {
	facts, err := os.ReadFile("testdata/facts/InstanceFacts.tla")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(facts), "CONSTANT Then <- Even Triple!Table = 1")
	f.Add(counter, "CONSTANTS N = {a} F(1) = 2 SPECIFICATION Spec INVARIANT Init")
	f.Add("EXTENDS Common\nI(k) == INSTANCE Inner WITH K <- k\nA == LET RECURSIVE R(_) R(n) == I(n)!Both IN R(1)", "CONSTANT Size <- [Inner] A")
	f.Fuzz(func(t *testing.T, module, config string) {
		spec, err := frontend.Load(spectest.Write(t, module, config, inner, common))
		if _, diagnosed := errors.AsType[source.Diagnostics](err); diagnosed == (spec != nil) {
			t.Fatalf("got %v and %v", spec, err)
		}
	})
}
