package temporal_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const preamble = `EXTENDS Integers
VARIABLE x
Init == x = 0
Step(n) == x' = n
Next == \E n \in 0..2 : Step(n)
Safe == Init /\ [][Next]_x
Often(P) == []<>P
Both(F(_)) == F(1) /\ F(2)
RECURSIVE Upto(_)
Upto(n) == IF n = 0 THEN TRUE ELSE <>(x = n) /\ Upto(n - 1)
`

const counter = `---- MODULE Counter ----
EXTENDS Integers
VARIABLE c
Spec == c = 0 /\ [][c' = c + 1]_c /\ WF_c(c' = c + 1)
====`

func decompose(t *testing.T, definitions, config string) (*model.Model, error) {
	t.Helper()
	return temporal.Decompose(t.Context(), spectest.Load(t, preamble+definitions, config+" CHECK_DEADLOCK FALSE", counter))
}

func show(f *model.Formula) string {
	if f.Connective == ltl.Atom {
		return [...]string{"const", "state", "action"}[f.Atom.Level] + " " + f.Text
	}
	args := make([]string, len(f.Args))
	for i, arg := range f.Args {
		args[i] = show(arg)
	}
	return fmt.Sprintf("%s(%s)", [...]string{"", "not", "and", "or", "always", "once", "wf", "sf"}[f.Connective], strings.Join(args, ", "))
}

func TestPropertiesComeApart(t *testing.T) {
	for formula, want := range map[string]string{
		`[](x < 3)`:                                      "invariant",
		`x = 0`:                                          "action-property",
		`[][x' > x]_x`:                                   "action-property",
		`\A n \in 1..2 : [](x # n)`:                      "invariant",
		`Safe /\ [](x < 3) /\ <>(x = 1)`:                 "invariant; action-property; once(state x = 1)",
		`(x = 1) ~> (x = 2)`:                             "always(or(not(state x = 1), once(state x = 2)))",
		`Often(x = 1)`:                                   "always(once(state x = 1))",
		`<>[][x' > x]_x`:                                 "once(always(action [x' > x]_x))",
		`\E n \in 1..2 : <>(x = n)`:                      "or(once(state x = 1), once(state x = 2))",
		`\E n \in {} : <>(x = n)`:                        "or()",
		`\A n \in {} : <>(x = n)`:                        "and()",
		`\A m, n \in 1..2 : m < n => <>(x = m + n)`:      "once(state x = 1 + 2)",
		`\E <<m, n>> \in {<<1, 2>>} : <>(x = m + n)`:     "once(state x = 1 + 2)",
		`Both(LAMBDA n : <>(x = n))`:                     "and(once(state x = 1), once(state x = 2))",
		`LET At(n) == x = n IN <>At(1)`:                  "once(state At(1))",
		`LET Soon(n) == <>(x = n) IN Soon(1) \/ Soon(2)`: "or(once(state x = 1), once(state x = 2))",
		`Upto(2)`:                                "and(once(state x = 2), once(state x = 1))",
		`IF x = 0 THEN <>(x = 1) ELSE <>(x = 2)`: "or(and(state x = 0, once(state x = 1)), and(not(state x = 0), once(state x = 2)))",
		`SF_x(Step(1))`:                          "sf(state ENABLED <<Step(1)>>_x, action <<Step(1)>>_x)",
		`LET C == INSTANCE Counter WITH c <- 2 * x IN C!Spec`: "action-property; wf(state ENABLED <<c' = c + 1>>_c, action <<c' = c + 1>>_c)",
	} {
		m, err := decompose(t, "P == "+formula, "SPECIFICATION Safe PROPERTY P")
		if err != nil {
			t.Errorf("%s: %v", formula, err)
			continue
		}
		var parts []string
		for _, p := range m.Properties[:len(m.Properties)-1] {
			if parts = append(parts, string(p.Kind)); p.Formula != nil {
				parts[len(parts)-1] = show(p.Formula)
			}
		}
		if got := strings.Join(parts, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", formula, got, want)
		}
	}
}

func TestSpecificationComesApart(t *testing.T) {
	m, err := decompose(t, `Spec == Safe /\ x < 1 /\ \A n \in 1..2 : WF_x(Step(n)) /\ Often(x = n)`, "SPECIFICATION Spec")
	if err != nil {
		t.Fatal(err)
	}
	var fairness []string
	for _, f := range m.Fairness {
		fairness = append(fairness, f.Text)
	}
	got := fmt.Sprint(len(m.Init.Args), " ", m.Next.Def.Name, " ", strings.Join(fairness, "; "))
	if want := "2 Next WF_x(Step(1)); []<>P; WF_x(Step(2)); []<>P"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	const asSpec, asProperty = "SPECIFICATION F", "SPECIFICATION Safe PROPERTY F"
	for _, c := range []struct {
		formula, config, message string
		class                    source.Class
	}{
		{`[][Next]_x`, asSpec, "no initial predicate", source.BadConfig},
		{`Init /\ WF_x(Next)`, asSpec, "no conjunct [][Next]_vars", source.BadConfig},
		{`Safe /\ [][x' > 0]_x`, asSpec, "more than one", source.Unsupported},
		{`Safe /\ [](x < 2)`, asSpec, "conjunct []P", source.Unsupported},
		{`Next`, asProperty, "this is an action", source.BadConfig},
		{`\A n \in 0..x : <>(x = n)`, asProperty, "only over a constant set", source.Unsupported},
		{`\EE y : <>(x = y)`, asProperty, "cannot be checked", source.Unsupported},
		{`Upto(-1)`, asProperty, "nests more than", source.Unsupported},
		{`\A m, n \in 1..1000 : <>(x = m + n)`, asProperty, "instances", source.Unsupported},
	} {
		_, err := decompose(t, "F == "+c.formula, c.config)
		d, ok := errors.AsType[*source.Diagnostic](err)
		if !ok || d.Class != c.class || !strings.Contains(d.Message, c.message) || d.Span.Line() == 0 {
			t.Errorf("%s: got %v, want %q", c.formula, err, c.message)
		}
	}
}

// Unfolding the recursion puts one copy of \A i inside another, so that i is both free and bound in the outer \E.
func TestAnArgumentMayBindANameThatIsFreeBesideIt(t *testing.T) {
	m, err := decompose(t, `RECURSIVE Nest(_, _)
Nest(n, P) == IF n = 0 THEN []P ELSE Nest(n - 1, \A i \in 1..1000 : \E j \in {x} : P /\ (n = 2 \/ i + j < 900))
Prop == Nest(2, x = 0)`, "SPECIFICATION Safe PROPERTY Prop")
	if err != nil {
		t.Fatal(err)
	}
	atom := ltl.Atoms(m.Properties[0].Formula)[0]
	if holds, err := eval.New(t.Context(), m.Spec).Holds(atom, value.State{value.Int(0)}, nil); holds || err != nil {
		t.Errorf("got %t and %v, but the formula is false for i = 900", holds, err)
	}
}

// A search delays or caches a formula without effects, and would then read the wrong level.
func TestAFormulaHasTheEffectsOfItsArguments(t *testing.T) {
	for _, c := range []struct{ body, call string }{
		{`Box(P) == [](P \/ x = 9)`, `Box(TLCGet("level") # 3)`},
		{`Box(P) == [](LET Q == P IN Q \/ x = 9)`, `Box(TLCGet("level") # 3)`},
		{`Box(P) == LET Q == P IN [](Q \/ x = 9)`, `Box(TLCGet("level") # 3)`},
		{`Box(F(_)) == [](F(3) \/ x = 9)`, `Box(LAMBDA n : TLCGet("level") # n)`},
	} {
		m, err := decompose(t, "INSTANCE TLC\n"+c.body+"\nProp == "+c.call, "SPECIFICATION Safe PROPERTY Prop")
		if err != nil {
			t.Fatal(err)
		}
		m.Properties[0].Always.Visit(func(e *model.Expr) {
			if e.Op == model.Or && e.Effects != model.ReadsLevel {
				t.Errorf("%s: the disjunction has the effects %b", c.body, e.Effects)
			}
		})
	}
}

// With too low a level, a definition would be cached as a constant, or tested where it has to assign.
func TestARecursiveLetHasTheLevelOfItsArguments(t *testing.T) {
	for _, definitions := range []string{
		`Box(P) == [](x >= 0 /\ LET RECURSIVE F(_), G(_) F(n) == G(n) G(n) == IF n = 0 THEN P ELSE F(n - 1) IN F(1))
Prop == Box(x = 0)`,
		`Box(A) == []ENABLED LET RECURSIVE F(_) F(n) == IF n = 0 THEN A ELSE F(n - 1) IN F(1)
Prop == Box(x = 0 /\ x' = 1)`,
	} {
		m, err := decompose(t, definitions, "SPECIFICATION Safe PROPERTY Prop")
		if err != nil {
			t.Fatal(err)
		}
		in := eval.New(t.Context(), m.Spec)
		for x := range value.Int(2) {
			if holds, err := in.Holds(m.Properties[0].Always, value.State{x}, nil); holds != (x == 0) || err != nil {
				t.Errorf("%s: got %t and %v for x = %d", definitions, holds, err, x)
			}
		}
	}
}
