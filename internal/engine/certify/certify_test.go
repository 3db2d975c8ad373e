package certify_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/certify"
)

func TestWrongCertificatesAreRejected(t *testing.T) {
	// The first step sets x, the second y, and nothing sets z.
	g := term.NewGraph()
	x, y, z := g.Var(), g.Var(), g.Var()
	sys := &system.System{
		Graph: g, Constraint: term.True,
		Vars:    []system.Var{{Now: x, Next: g.Var()}, {Now: y, Next: g.Var()}, {Now: z, Next: g.Var()}},
		Starts:  []system.Action{{Guard: term.True, Writes: []system.Write{{Var: 0}, {Var: 1}, {Var: 2}}}},
		Actions: []system.Action{{Guard: term.True, Writes: []system.Write{{Var: 0, Value: term.True}, {Var: 1, Value: x}}}},
	}
	invariant := func(lemma, goal term.Term) func(*certify.Checker) error {
		return func(c *certify.Checker) error {
			return cmp.Or(c.Invariant([]engine.Clause{{lemma}}), c.Excludes(system.Goal{State: goal}))
		}
	}
	frames := func(lemma term.Term, depth int, goal system.Goal) func(*certify.Checker) error {
		levels := make([][]engine.Clause, depth+1)
		levels[depth] = []engine.Clause{{lemma}}
		return func(c *certify.Checker) error { return c.Frames(levels, []certify.Pass{{Goal: goal, Depth: depth}}) }
	}
	for i, c := range []struct {
		check func(*certify.Checker) error
		want  string
	}{
		{invariant(z.Not(), z), "<nil>"},
		{invariant(x, x), "do not hold initially"},
		{invariant(x.Not(), x), "are not inductive"},
		{invariant(z.Not(), x), "do not exclude their goal"},
		{frames(y.Not(), 1, system.Goal{State: y, Steps: []system.Trigger{{When: x}}}), "<nil>"},
		{frames(y, 1, system.Goal{State: y.Not()}), "do not hold initially"},
		{frames(y.Not(), 2, system.Goal{State: y}), "are not inductive"},
		{frames(y.Not(), 1, system.Goal{State: x}), "do not exclude their goal"},
		{frames(z.Not(), 2, system.Goal{Steps: []system.Trigger{{When: x}}}), "do not exclude their goal"},
	} {
		checker, err := certify.New(t.Context(), engine.Task{System: sys})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(c.check(checker)); !strings.HasSuffix(got, c.want) {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
		checker.Close()
	}
}
