package check

import "testing"

// The outcomes are TLC's.
func TestAFunctionWhoseValuesAreActions(t *testing.T) {
	const definitions = `Add[n \in 1..2] == x' = x + n /\ y' = y
Both[m, n \in 0..3] == IF m = n THEN FALSE ELSE x' = m /\ y' = n
Scaled(k) == [n \in 1..2 |-> x' = x + k * n /\ UNCHANGED y]
Kept[n \in 0..3] == x' = (x + 1) % 4 /\ y' = n'
Small == x < 3
Behind == x = 0 \/ y = x - 1
`
	for _, row := range []struct{ next, invariant, want string }{
		{`x < 4 /\ \E n \in 1..2 : Add[n]`, "Small", "12 after 2"},
		{`Both[3, 1] \/ Both[2, 2]`, "Small", "12 after 1"},
		{`x < 4 /\ Scaled(3)[1]`, "Small", "12 after 1"},
		{`LET A[n \in {1}] == x' = (x + n) % 4 /\ y' = y IN A[1]`, "Small", "12 after 3"},
		{`[<<m, n>> \in {<<2, 0>>} |-> x' = m /\ y' = n][2, 0]`, "Small", "0"},
		{`Kept[x]`, "Behind", "0"},
		{`Add[3]`, "Small", "75 after 1"},
	} {
		for _, engine := range []string{"explore", "bmc"} {
			r := runOperators(t, zeros+definitions+"Next == "+row.next, "INVARIANT "+row.invariant, Options{Depth: 5, Engine: engine})
			if got := outcome(r); got != row.want {
				t.Errorf("%s in %s: got %s, want %s", row.next, engine, got, row.want)
			}
		}
	}
}
