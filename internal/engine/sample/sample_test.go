package sample_test

import (
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/internal/engine/sample"
)

func TestSamplesAreReachableAndCoverSmallSystems(t *testing.T) {
	found, reachable := 0, 0
	for seed := range uint64(40) {
		task := enginetest.Random(seed, enginetest.Shape{Integer: seed%2 == 0})
		sys, goal := task.System, task.Goals[0].Safety.State
		states := enginetest.NewOracle(sys).States
		set, err := sample.Walk(sys, 10_000, t.Context().Err)
		if err != nil {
			t.Fatal(err)
		}
		columns, _ := set.Columns([]term.Term{goal}, 0)
		for i := range set.Len() {
			state := set.State(i)
			if !slices.ContainsFunc(states, func(s system.State) bool { return slices.Equal(s, state) }) {
				t.Fatalf("seed %d: %v is not reachable", seed, state)
			}
			if want := sys.Valuation(state, system.Action{}, nil).Holds(goal); want != (columns[0][i/64]>>(i%64)&1 == 1) {
				t.Fatalf("seed %d: the column is wrong in %v", seed, state)
			}
		}
		found, reachable = found+set.Len(), reachable+len(states)
	}
	if found < reachable*9/10 {
		t.Errorf("found %d of %d states", found, reachable)
	}
}

func BenchmarkWalk(b *testing.B) {
	sys := enginetest.Random(2, enginetest.Shape{Integer: true}).System
	for b.Loop() {
		if _, err := sample.Walk(sys, 10_000, b.Context().Err); err != nil {
			b.Fatal(err)
		}
	}
}
