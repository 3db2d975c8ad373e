package chart

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// surveyed returns a chart's initial values and moves, sorted.
func surveyed(ctx context.Context, t *testing.T, module, view string, depth int) ([]string, *result.Result) {
	t.Helper()
	request := spectest.Write(t, "EXTENDS Integers\n"+module, "INIT Init NEXT Next")
	request.Extra = []string{view}
	m := spectest.ModelOf(t, request)
	r := Run(ctx, m, m.Spec.Extra[0].Expr, check.Options{Depth: depth})
	c := r.Chart
	var facts []string
	for _, node := range c.Nodes {
		if node.Initial {
			facts = append(facts, node.Value)
		}
	}
	for _, edge := range c.Edges {
		for _, action := range edge.Actions {
			facts = append(facts, c.Nodes[edge.From].Value+" "+action+" "+c.Nodes[edge.To].Value)
		}
	}
	return slices.Sorted(slices.Values(facts)), r
}

func TestSurveyAgreesWithListingTheStates(t *testing.T) {
	const states = 9
	random := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		module, depth := "VARIABLE x\nInit == x \\in {0, 1}\n", random.IntN(4)
		tables := map[string][]int{"A": random.Perm(states), "B": random.Perm(states), "C": random.Perm(states)}
		for name, table := range tables {
			module += fmt.Sprintf("%s == x' = <<%s>>[x + 1]\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(table), "[]"), " ", ", "))
		}
		want, reached := []string{"0", "1"}, []int{0, 1}
		for range depth {
			for _, x := range reached {
				for name, table := range tables {
					if reached = append(reached, table[x]); x%4 != table[x]%4 {
						want = append(want, fmt.Sprint(x%4, " ", name, " ", table[x]%4))
					}
				}
			}
		}
		slices.Sort(want)
		got, r := surveyed(t.Context(), t, module+"Next == A \\/ B \\/ C", "x % 4", depth)
		if want = slices.Compact(want); !slices.Equal(got, want) || r.Verdict() != result.VerdictOK {
			t.Errorf("depth %d of\n%s\ngot  %q, %s %v\nwant %q", depth, module, got, r.Verdict(), r.Diagnostics, want)
		}
	}
}

func TestMovesAreNamedAsStepsAre(t *testing.T) {
	got, _ := surveyed(t.Context(), t, `VARIABLE x
Init == x = 0
Set(n) == x = 0 /\ x' = n
Twin == x = 0 /\ x' = 1
Group(n) == LET Back(m) == x = m /\ x' = 0
                Either == Back(n) \/ (x = 2 /\ x' = 3)
            IN Set(n) \/ Either
Next == (\E n \in 1..2 : Group(n)) \/ Twin \/ (x = 3 /\ x' = 0)`, "x", 5)
	if want := []string{"0", "0 Set 1", "0 Set 2", "0 Twin 1", "1 Back 0", "2 Back 0", "2 Either 3", "3 Next 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAChartIsCompleteOnlyIfNoDepthAddsToIt(t *testing.T) {
	const late = "VARIABLE x\nInit == x = 0\nNext == x < 6 /\\ x' = x + 1"
	for depth, want := range map[int]string{4: "[FALSE] true", 9: "[FALSE FALSE Next TRUE] false"} {
		if facts, r := surveyed(t.Context(), t, late, "x = 6", depth); fmt.Sprint(facts, r.ChartIsBounded) != want {
			t.Errorf("depth %d: got %v %v, want %s", depth, facts, r.ChartIsBounded, want)
		}
	}
}

func TestASurveyGoesOnAfterASearchThatEndsEarly(t *testing.T) {
	const wide = "VARIABLE f\nInit == f = [i \\in 1..16 |-> i]\nNext == \\E i, j \\in 1..16 : f' = [f EXCEPT ![i] = (f[i] + f[j]) % 31]"
	if facts, r := surveyed(t.Context(), t, wide, "f[1] % 2", 20); len(facts) != 3 || r.Verdict() != result.VerdictOK {
		t.Errorf("got %q and %s", facts, r.Verdict())
	}
}

func TestAnIncompleteChartIsNotOK(t *testing.T) {
	const counter = "VARIABLE x\nInit == x = 0\nNext == x' = x + 1"
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, row := range []struct {
		ctx  context.Context
		view string
		want result.Verdict
	}{
		{cancelled, "x", result.VerdictUnknown},
		{t.Context(), "x'", result.VerdictInvalid},
		{t.Context(), `6 \div (2 - x)`, result.VerdictError},
	} {
		if _, r := surveyed(row.ctx, t, counter, row.view, 3); r.Verdict() != row.want {
			t.Errorf("%s: got %s %v, want %s", row.view, r.Verdict(), r.Diagnostics, row.want)
		}
	}
}
