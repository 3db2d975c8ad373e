package model_test

import (
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestActionNames(t *testing.T) {
	const definitions = `VARIABLE x
Init == x = 0
A == x' = 1
B(n) == x' = n
Either == A \/ B(2)
RECURSIVE Again(_)
Again(n) == B(n) \/ Again(n)
---- MODULE Inner ----
CONSTANT Step
Go == Step
====
I == INSTANCE Inner WITH Step <- x' = 3
Next == `
	for next, want := range map[string]string{
		`A \/ \E n \in {1} : B(n) \/ A`: "A B",
		`/\ Either`:                     "A B",
		`Either /\ TRUE`:                "Next",
		`x' = 0 \/ IF x THEN A ELSE A`:  "Next",
		`LET C == x' = 4 IN C \/ A`:     "C A",
		`Again(1)`:                      "Again",
		`I!Go`:                          "I!Go",
	} {
		if got := strings.Join(model.ActionNames(spectest.Load(t, definitions+next, "").Next), " "); got != want {
			t.Errorf("%s has the actions %s, want %s", next, got, want)
		}
	}
}
