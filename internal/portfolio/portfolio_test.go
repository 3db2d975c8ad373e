package portfolio

import (
	"fmt"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t *testing.T, spec, config string) *model.Model {
	t.Helper()
	m, err := temporal.Decompose(t.Context(), spectest.Load(t, spec, config))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The atom fails in one of two symmetric states. Which of them a search keeps is its own choice, so both are tried.
func TestAnOrderDependentErrorInATemporalFormulaIsFoundUnderSymmetry(t *testing.T) {
	for _, divisor := range []string{"Chosen", "(1 - Chosen)"} {
		m := load(t, fmt.Sprintf(`EXTENDS Integers
CONSTANT S
VARIABLES s, f
Init == s = {} /\ f = [x \in S |-> 0]
Next == s = {} /\ \E a, b \in S : a # b /\ s' = {a, b} /\ f' = [f EXCEPT ![a] = 1]
Spec == Init /\ [][Next]_<<s, f>>
Chosen == f[CHOOSE x \in s : TRUE]
P == []<>(s = {} \/ 1 \div %s = 1)`, divisor), "SPECIFICATION Spec CONSTANT S = {a, b} PROPERTY P CHECK_DEADLOCK FALSE")
		r, _ := Run(t.Context(), m, Options{SafetyDepth: engine.Unlimited, LivenessDepth: 5, Engine: sweep.Name, Workers: 1})
		if code := r.ExitCode(false); code != result.ExitEvaluation {
			t.Errorf("dividing by %s: exit code %d, with %s", divisor, code, statuses(r.Properties))
		}
	}
}
