package ltl_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/ltl"
)

// The engines' tests compare the meaning of cases with an oracle. This one is about what they cost.
func TestCasesLeaveLittleToTheTableau(t *testing.T) {
	type formula = *ltl.Formula[string]
	p, q := ltl.Of("p"), ltl.Of("q")
	always := func(f formula) formula { return ltl.Apply(ltl.Always, f) }
	eventually := func(f formula) formula { return ltl.Apply(ltl.Eventually, f) }
	implies := func(f, g formula) formula { return ltl.Apply(ltl.Or, ltl.Apply(ltl.Not, f), g) }
	leadsTo := always(implies(p, eventually(q)))
	fairness := []formula{ltl.Apply(ltl.WeakFair, p, q), ltl.Apply(ltl.StrongFair, q, p)}
	for name, c := range map[string]struct {
		property formula
		// want has, for each case, its invariants, persistent formulas, conditions and temporal operators.
		want []string
	}{
		"<>p":            {eventually(p), []string{"1 0 2 0"}},
		"[]<>p":          {always(eventually(p)), []string{"0 1 2 0"}},
		"p ~> q, twice":  {ltl.Apply(ltl.And, leadsTo, leadsTo), []string{"0 0 2 2", "0 0 2 2"}},
		"[](p => <>[]q)": {always(implies(p, eventually(always(q)))), []string{"0 0 3 1"}},
		"SF":             {fairness[1], []string{"0 1 3 0"}},
	} {
		var got []string
		for _, k := range ltl.Cases(ltl.Violation(c.property, fairness)) {
			got = append(got, fmt.Sprint(len(k.Invariants), len(k.Persistent), len(k.Conditions), len(ltl.Subformulas(k.General, ltl.Always, ltl.Eventually))))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
