package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const helpers = `VARIABLES x, y
vars == <<x, y>>
Set(v, e) == v' = e
Put(v, e) == v = e
Then(A, B) == A /\ B
Keep(v) == UNCHANGED v
Id(v) == v
Add(k) == Set(x, x + k) /\ Keep(y)
RECURSIVE Down(_)
Down(k) == IF k = 0 THEN y' = 0 ELSE (y' = k \/ Down(k - 1))
`

func loadAction(t *testing.T, init, next string) *model.Spec {
	t.Helper()
	return spectest.Load(t, prelude+helpers+"Init == "+init+"\nNext == "+next, "INIT Init NEXT Next")
}

// list writes each branch as Action(args):state, or with ! for an error.
func list(search func(yield func(eval.Step) bool) error) string {
	var branches []string
	err := search(func(step eval.Step) bool {
		action, outcome := step.Action(), "!"
		if step.Error == nil {
			outcome = value.Join(step.State)
		}
		branches = append(branches, fmt.Sprintf("%s(%s):%s", action.Name, value.Join(action.Args), outcome))
		return true
	})
	if err != nil {
		return describe(nil, err)
	}
	return strings.Join(branches, " ")
}

func TestSuccessors(t *testing.T) {
	for next, want := range map[string]string{
		`\E k \in 1..2 : Add(k)`:                                       "Add(1):2, 2 Add(2):3, 2",
		`x' \subseteq {7} /\ y' = y`:                                   "Next():{}, 2 Next():{7}, 2",
		`(Add(1) \/ Add(2)) \cdot (x' = 2 * x /\ y' = x)`:              "Next():4, 2 Next():6, 3",
		`y' = 2 /\ (Add(1) \cdot Add(1) \cdot Add(1)) /\ x' = x + 3`:   "Next():4, 2",
		`x' \in 1..4 /\ y' = y /\ ~(Add(1) \cdot (Add(0) \/ Add(1)))`:  "Next():1, 2 Next():4, 2",
		`(x' \in 0..1 /\ y' = y) \cdot (x' = 5 /\ y' = 1 \div x)`:      "Next():! Next():5, 1",
		`(Set(x, x + 1) \cdot Set(x, 2 * x)) /\ y' = x`:                "Next():4, 1",
		`(x' = 1) \cdot Add(1)`:                                        "Next():!",
		`x' = 0 /\ y' = 0 /\ ENABLED (Add(1) \cdot (x = 2 /\ Add(1)))`: "Next():0, 0",
		`Add(1) /\ TRUE`: "Next():2, 2",
		`LET Go == Add(1) /\ TRUE IN Go \/ UNCHANGED vars`:       "Go():2, 2 Next():1, 2",
		`x' \in 1..3 /\ x' # 2 /\ y' = x' * 2`:                   "Next():1, 2 Next():3, 6",
		`x' = 5 /\ UNCHANGED vars`:                               "",
		`Put(x', 7) /\ Then(y' \in 1..2, y' > 1)`:                "Next():7, 2",
		`Id(x)' = 7 /\ Id(y') \in {3}`:                           "Next():7, 3",
		`x' = 0 /\ Down(2)`:                                      "Next():0, 2 Next():0, 1 Next():0, 0",
		`\A k \in 1..2 : IF k = 1 THEN x' \in 3..4 ELSE y' = x'`: "Next():3, 3 Next():4, 4",
		`(x > 5 => x' = 0) /\ (x < 5 => x' = 9) /\ y' = y`:       "Next():9, 2",
		`LET d == x' + 1 IN x' \in 1..2 /\ y' = d`:               "Next():1, 2 Next():2, 3",
		`(x > 0 \/ y > 0) /\ Add(1)`:                             "Next():2, 2",
		`<<x' \in 1..2 /\ y' = y>>_x`:                            "Next():2, 2",
		`[Add(1)]_vars`:                                          "Next():2, 2 Next():1, 2",
		`~ENABLED (Add(1) /\ x' > 5) /\ Add(2)`:                  "Next():3, 2",
		`x' = 1`:                                                 "Next():!",
		`y' = x' /\ x' = 1`:                                      "Next():!",
		`Add(1) \/ Add(1 \div 0) \/ Add(3)`:                      "Add(1):2, 2 Add():! Add(3):4, 2",
		`x' \in 0..1 /\ y' = 1 \div x'`:                          "Next():! Next():1, 1",
		`(x = 1 \/ 1 \div 0 = 1) /\ Add(1)`:                      "Next():! Next():2, 2",
		`Add(1) /\ (x = 1 \/ 1 \div 0 = 1)`:                      "Next():2, 2",
		`\E k \in Nat : Add(k)`:                                  "unsupported cannot list the infinite set Nat",
	} {
		spec := loadAction(t, "x = 0", next)
		in := eval.New(t.Context(), spec)
		for range 2 {
			got := list(func(yield func(eval.Step) bool) error {
				return in.Successors(spec.Next, value.State{value.Int(1), value.Int(2)}, yield)
			})
			if got != want {
				t.Errorf("%s gives %q, want %q", next, got, want)
			}
		}
	}
}

func TestInitial(t *testing.T) {
	for init, want := range map[string]string{
		`LET d == x + 1 IN x \in 1..2 /\ Put(y, d)`: "Init():1, 2 Init():2, 3",
		`x = 1`:          "Init():!",
		`y = x /\ x = 1`: "Init():!",
	} {
		spec := loadAction(t, init, "UNCHANGED vars")
		got := list(func(yield func(eval.Step) bool) error { return eval.New(t.Context(), spec).Initial(spec.Init, yield) })
		if got != want {
			t.Errorf("%s gives %q, want %q", init, got, want)
		}
	}
}

func TestTowardsListsNoLargeSet(t *testing.T) {
	spec := loadAction(t, `x \in Nat /\ y \in 1..2000000000`, `\E k \in Int : Add(k)`)
	in, from, to := eval.New(t.Context(), spec), value.State{value.Int(7), value.Int(9)}, value.State{value.Int(2), value.Int(9)}
	if got := list(func(yield func(eval.Step) bool) error { return in.Towards(spec.Init, nil, from, yield) }); got != "Init():7, 9" {
		t.Errorf("Init gives %q", got)
	}
	in.Witnesses = []value.Value{value.Bool(true), value.Int(3), value.Int(-5)}
	var name string
	err := in.Towards(spec.Next, from, to, func(step eval.Step) bool {
		name = step.Name() + value.Join(step.Action().Args)
		return false
	})
	if err != nil || name != "Add-5" {
		t.Errorf("Next gives %q, %v", name, err)
	}
	in.Witnesses = in.Witnesses[:2]
	if got := list(func(yield func(eval.Step) bool) error { return in.Towards(spec.Next, from, to, yield) }); !strings.HasPrefix(got, "unsupported") {
		t.Errorf("without a fitting witness Next gives %q", got)
	}
}

func TestEnabledInsideAnInstanceChoosesItsOwnVariables(t *testing.T) {
	const inner = `---- MODULE Inner ----
EXTENDS Integers
VARIABLES a, b
Up == a < 5 /\ a' = a + 1 /\ a' > 3 /\ UNCHANGED b
Can == ENABLED <<Up>>_<<a, b>>
Flip == ENABLED <<b' \in 0..1 /\ b' > b /\ a' = a>>_b
====`
	spec := spectest.Load(t, prelude+`VARIABLES x, y
I(k) == INSTANCE Inner WITH a <- x + k, b <- x * y
J == INSTANCE Inner WITH a <- x, b <- 0
Init == x = 0
Next == <<I(1)!Can, I(2)!Can, I(4)!Can, J!Flip, ENABLED (x' = 2 /\ y' = 1 /\ I(2)!Up)>>`, "INIT Init NEXT Next", inner)
	got := describe(eval.New(t.Context(), spec).Value(spec.Next, value.State{value.Int(1), value.Int(2)}, nil))
	if want := "<<FALSE, TRUE, FALSE, TRUE, TRUE>>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The names of such an instance take its parameters as arguments.
func TestANameInAParameterisedInstanceCanBeAssigned(t *testing.T) {
	const inner = `---- MODULE Inner ----
VARIABLE a
alias == a
Go == alias' = 5
====`
	spec := spectest.Load(t, "VARIABLE x\nI(v) == INSTANCE Inner WITH a <- v\nInit == x = 0\nNext == I(x)!Go", "INIT Init NEXT Next", inner)
	got := list(func(yield func(eval.Step) bool) error {
		return eval.New(t.Context(), spec).Successors(spec.Next, value.State{value.Int(0)}, yield)
	})
	if !strings.HasSuffix(got, ":5") {
		t.Errorf("got %q", got)
	}
}
