package lint_test

import (
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/lint"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestContradictions(t *testing.T) {
	const definitions = `VARIABLES x, y
all == <<x, <<y>>>>
Init == x = 0
Set(n) == x' = n
Next == `
	const unchanged, twice = "also leaves it unchanged", "assigns x twice"
	for next, want := range map[string]string{
		`x' = 1 /\ UNCHANGED all`:                                        unchanged,
		`UNCHANGED x /\ Set(1)`:                                          unchanged,
		`x' \in {1} /\ x' = x`:                                           unchanged,
		`(IF y THEN x' = 1 ELSE TRUE) /\ UNCHANGED x`:                    unchanged,
		`LET A == x' = 1 IN \E n \in {1} : A /\ (y \/ UNCHANGED x)`:      unchanged,
		`Set(1) /\ Set(2)`:                                               twice,
		`(CASE y -> x' = 1 [] OTHER -> x' = 2) /\ (y => x' = 3)`:         twice,
		`x' = 1 /\ UNCHANGED y`:                                          "",
		`x' = 1 \/ UNCHANGED x`:                                          "",
		`x' = 1 /\ x' = 1`:                                               "",
		`x' = x /\ UNCHANGED all`:                                        "",
		`x' = y /\ x' \in {1} /\ x' # 2`:                                 "",
		`x' \in {1, 2} /\ x' = 1`:                                        "",
		`(y => x' = 1) /\ (~y => UNCHANGED x)`:                           "",
		`ENABLED Set(1) /\ UNCHANGED x`:                                  "",
		`UNCHANGED x /\ IF x' = 1 THEN UNCHANGED y ELSE y' = (x' = "a")`: "",
	} {
		warnings := lint.Contradictions(&model.Model{Next: spectest.Load(t, definitions+next, "").Next})
		if len(warnings) != min(len(want), 1) || want != "" && !strings.Contains(warnings[0].Message, want) {
			t.Errorf("%s gives %v, want %q", next, warnings, want)
		}
	}
}
