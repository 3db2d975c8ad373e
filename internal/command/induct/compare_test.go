package induct

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
	"github.com/fathom/fathom/solver"
)

// Each case encodes one spec and interprets another, as a faulty encoder would.
func TestComparisonCatchesAWrongEncoding(t *testing.T) {
	load := func(next, candidate string) *model.Model {
		text := "EXTENDS Integers\nVARIABLE x\nInit == x = 0\nNext == " + next + "\nInv == " + candidate
		m := spectest.Model(t, text, "INIT Init NEXT Next INVARIANT Inv")
		return m
	}
	const next, candidate = `x' \in {1, 2}`, `x \in 0..2`
	m := load(next, candidate)
	for _, c := range []struct{ next, candidate, want string }{
		{next, candidate, "<nil>"},
		{"x' = 1", candidate, "it lacks the step"},
		{`x' = 0 \/ x' = 1 \/ x' = 2`, candidate, "does not lead"},
		{next, `x \in {0}`, "it leaves out the state"},
	} {
		wrong := load(c.next, c.candidate)
		induction, err := encode.Induction(t.Context(), wrong, wrong.Spec.Invariants, nil)
		if err != nil {
			t.Fatal(err)
		}
		p := &prover{model: m, conjuncts: m.Spec.Invariants, induction: induction, solver: solver.New(t.Context(), induction.Graph, solver.Options{})}
		if got := fmt.Sprint(p.compareWithInterpreter(t.Context())); !strings.Contains(got, c.want) {
			t.Errorf("%s and %s: got %q, want %q", c.next, c.candidate, got, c.want)
		}
		p.solver.Close()
	}
}
