package ic3

import (
	"context"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/enginetest"
	"github.com/fathom/fathom/solver"
)

// The random systems need too few lemmas to be seeded at the usual time.
func TestEarlySeedingAgreesWithOracle(t *testing.T) {
	early := func(ctx context.Context, task engine.Task, board *engine.Board) error {
		return run(ctx, task, board, 2)
	}
	enginetest.Suite{Engine: early, Seeds: 100, Proves: true, Solver: solver.Repair}.Run(t)
}

func TestCheckerRejectsWrongInvariants(t *testing.T) {
	g := term.NewGraph()
	x, y := g.Var(), g.Var()
	sys := &system.System{
		Graph: g, Constraint: term.True,
		Vars:    []system.Var{{Now: x, Next: g.Var()}, {Now: y, Next: g.Var()}},
		Starts:  []system.Action{{Guard: term.True, Writes: []system.Write{{Var: 0}, {Var: 1}}}},
		Actions: []system.Action{{Guard: term.True, Writes: []system.Write{{Var: 0, Value: term.True}}}},
	}
	for want, wrong := range map[string]cube{
		"does not hold initially":   {literalOf(0, false)},
		"is not inductive":          {literalOf(0, true)},
		"does not exclude its goal": {literalOf(1, true)},
	} {
		c := checker{task: engine.Task{System: sys}}
		if err := c.check(t.Context(), []cube{wrong}, system.Goal{State: x}); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want that it %s", err, want)
		}
		c.close()
	}
}
