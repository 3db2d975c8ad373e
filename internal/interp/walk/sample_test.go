package walk_test

import (
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t testing.TB, module, config string) *model.Model {
	t.Helper()
	return spectest.Model(t, "EXTENDS Integers, Sequences, FiniteSets, TLC\n"+module, config)
}

func TestSamplesStopAtTheConstraintAndAtErrors(t *testing.T) {
	m := load(t, `VARIABLE x
Init == x = 0
Next == x' = x + 1 \/ x' = x + 2 \/ (x = 3 /\ x' = 1 \div 0)
Low == x < 4`, "INIT Init NEXT Next CONSTRAINT Low")
	var got []value.Int
	for _, state := range walk.Sample(t.Context(), m, walk.Sampling{Length: 20, Budget: 1000}) {
		got = append(got, state[0].(value.Int))
	}
	if slices.Sort(got); !slices.Equal(got, []value.Int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("got %v", got)
	}
}

func TestSamplesOfADoublingValueStaySmall(t *testing.T) {
	m := load(t, "VARIABLE s\nInit == s = <<1>>\nNext == s' = s \\o s", "")
	if got := len(walk.Sample(t.Context(), m, walk.Sampling{Length: 50, Budget: 1000})); got != 13 {
		t.Errorf("got %d samples", got)
	}
}
