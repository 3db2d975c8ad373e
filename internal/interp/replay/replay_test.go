package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const module = `EXTENDS Integers, TLC
VARIABLE x
Init == x = 0
\* Moves up.
Up(k) == x < 4 /\ x' = x + k
Step == x = 0 /\ x' = 1
Reset == x = 2 /\ x' = 0
Next == (\E k \in 1..2 : Up(k)) \/ Step \/ Reset
Risky == Next \/ (x = 1 /\ Assert(FALSE, "one") /\ x' = x)
Leap == \E k \in Nat : x' = x + 2 * k
Differs(k) == x # k
Inv == x >= 0 /\ \A k \in {3, 9} : k > 0 => Differs(k)
Partial == 1 \div (x - 1) < 5
Low == x < 2
Rises == [][x' > x]_x
Weak == Init /\ [][Next]_x /\ WF_x(Reset) /\ WF_x(Up(2) /\ x = 2)
Strong == Init /\ [][Next]_x /\ SF_x(Up(2) /\ x = 2)
Arrives == x = 2 ~> x = 4
`

func summary(trace *behaviour.Trace, err error) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, action := range trace.Actions {
		parts = append(parts, action.Name+value.Join(action.Args))
	}
	for _, reason := range trace.Reasons {
		parts = append(parts, fmt.Sprintf("| %s %v", reason.Span.Text(), reason.Bindings))
	}
	if trace.Error != nil {
		parts = append(parts, "| "+trace.Error.Message)
	}
	if loop := trace.Loop; loop != nil {
		parts = append(parts, fmt.Sprintf("| %s %v %v", loop.Action.Name, loop.Never, loop.Fairness))
	}
	return strings.Join(parts, " ")
}

func TestConfirm(t *testing.T) {
	const plain, refused = "INIT Init NEXT Next ", "the trace does not replay at step "
	const why = "| Differs(k) [{k 3}] | x # k [{k 3} {x 3}]"
	for _, c := range []struct {
		config     string
		states     []int
		claim      replay.Claim
		lastAction string
		want       string
	}{
		{config: plain + "INVARIANT Inv", states: []int{0, 1, 3}, want: "Up1 Up2 " + why},
		{config: plain + "INVARIANT Inv", states: []int{0, 1, 3, 4}, claim: replay.Claim{Actions: []string{"Step"}}, want: "Step Up2 " + why},
		{config: plain + "INVARIANT Inv", states: []int{2, 3}, claim: replay.Claim{Induction: true}, want: "Up1 " + why},
		{config: plain + "INVARIANT Inv", states: []int{2, 3}, want: refused + "0: the first state does not satisfy the initial predicate"},
		{config: plain + "INVARIANT Inv", states: []int{0, 3}, want: refused + "1: no action leads to this state from the one before"},
		{config: plain + "INVARIANT Inv", states: []int{0, 1}, want: refused + "1: Inv is not violated"},
		{config: plain + "INVARIANT Inv", states: []int{0, 1, 3}, lastAction: "Step", want: refused + "2: the violation of Inv does not end with Step"},
		{config: plain + "INVARIANT Inv CONSTRAINT Low", states: []int{0, 1, 3}, want: "Up1 Up2 " + why},
		{config: plain + "INVARIANT Inv CONSTRAINT Low", states: []int{0, 2, 3}, want: refused + "1: the behaviour goes on although a constraint ends it here"},
		{config: plain + "PROPERTY Rises", states: []int{0, 2, 0}, want: "Up2 Reset | x' > x [{x' 0} {x 2}]"},
		{config: plain, states: []int{0, 2, 4}, want: "Up2 Up2"},
		{config: plain, states: []int{0, 2}, want: refused + "1: deadlock is not violated"},
		{config: "INIT Init NEXT Risky CHECK_DEADLOCK FALSE", states: []int{0, 1}, want: "Up1 Risky | Assert fails: one"},
		{config: "INIT Init NEXT Risky CHECK_DEADLOCK FALSE", states: []int{0, 2}, want: refused + "2: there is no evaluation error"},
		{config: "INIT Init NEXT Leap INVARIANT Low", states: []int{0, 14}, claim: replay.Claim{Witnesses: []value.Value{value.Int(7)}}, want: "Leap | x < 2 [{x 14}]"},
		{config: "SPECIFICATION Weak PROPERTY Arrives", states: []int{0, 2},
			want: `Up2 | Reset [x = 2 is true in state 1. x = 4 never holds from state 1 on.] [{WF_x(Reset) true 1} {WF_x(Up(2) /\ x = 2) false 0}]`},
		{config: "SPECIFICATION Strong PROPERTY Arrives", states: []int{0, 2}, want: refused + `1: the lasso does not satisfy SF_x(Up(2) /\ x = 2)`},
		{config: "SPECIFICATION Weak PROPERTY Arrives", states: []int{0, 1}, want: refused + "2: no action leads to this state from the one before"},
		{config: "SPECIFICATION Weak PROPERTY Arrives", states: []int{0, 2, 4}, claim: replay.Claim{Loop: 2}, want: refused + "2: the lasso satisfies Arrives"},
		{config: "SPECIFICATION Weak PROPERTY Arrives", states: []int{0}, claim: replay.Claim{Loop: 3}, want: refused + "0: the loop returns to state 3, which does not exist"},
	} {
		m := spectest.Model(t, module, c.config)
		c.claim.Property = m.Properties[0]
		c.claim.Property.LastAction = c.lastAction
		for _, x := range c.states {
			c.claim.States = append(c.claim.States, value.State{value.Int(x)})
		}
		if got := summary(replay.Confirm(t.Context(), m, c.claim)); got != c.want {
			t.Errorf("%s on %v:\n got %s\nwant %s", c.config, c.states, got, c.want)
		}
	}
}

func TestErrorInAnInvariantEndsAtItsState(t *testing.T) {
	m := spectest.Model(t, module, "INIT Init NEXT Next INVARIANT Partial")
	trace, err := replay.Confirm(t.Context(), m, replay.Claim{Property: m.Properties[2], States: []value.State{{value.Int(0)}, {value.Int(1)}}})
	if got := summary(trace, err); got != "Up1 | division of 1 by 0" || len(trace.States) != 2 || trace.Actions[0].Comment != "Moves up." {
		t.Errorf("got %s, in %+v", got, trace)
	}
}
