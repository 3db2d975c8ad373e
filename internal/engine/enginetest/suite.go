package enginetest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/solver"
)

// Suite compares an engine with the Oracle on random tasks.
type Suite struct {
	Engine engine.Engine
	Shape  Shape
	Seeds  int
	// Proves says that the engine settles goals of unlimited depth.
	Proves bool
	// AnyTrace says that the engine settles only goals of unlimited depth, and not with the shortest trace.
	AnyTrace bool

	// Solver and Without are passed on in the task.
	Solver  string
	Without []string
}

// RunVariants runs the suite on each solver, and without each of the optimisations.
func (s Suite) RunVariants(t *testing.T, optimisations ...string) {
	t.Helper()
	for _, name := range []string{"", solver.CaDiCaL, solver.Z3} {
		variant := s
		variant.Solver = name
		if name == solver.Z3 {
			variant.Seeds /= 4 // a Z3 context takes longer to make than these tasks take to solve
		}
		t.Run(cmp.Or(name, "best solver"), variant.Run)
	}
	for _, name := range optimisations {
		variant := s
		variant.Without = []string{name}
		t.Run("without "+name, variant.Run)
	}
	t.Run("cancelled", s.runCancelled)
}

// Run requires every goal to be settled, and everything on the board to be true.
func (s Suite) Run(t *testing.T) {
	t.Helper()
	for seed := range s.Seeds {
		task := Random(uint64(seed), s.Shape)
		task.Solver, task.Without = s.Solver, s.Without
		oracle, depths, shortest := NewOracle(task.System), s.depths(task, seed), seed%2 == 0 && !s.AnyTrace
		board := engine.NewBoard(depths, shortest)
		if err := s.Engine(t.Context(), task, board); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, entry := range board.Entries() {
			if fault := oracle.fault(task.Goals[i], entry, depths[i], shortest); fault != "" {
				t.Fatalf("seed %d, goal %d, depth %d: %s: %+v, trace %+v", seed, i, depths[i], fault, entry, entry.Trace)
			}
		}
	}
}

func (s Suite) depths(task engine.Task, seed int) []int {
	depths := make([]int, len(task.Goals))
	for i := range depths {
		switch depths[i] = (seed + 3*i) % 10; {
		case s.AnyTrace || s.Proves && (seed+i)%3 != 0:
			depths[i] = engine.Unlimited
		case s.Shape.Lassos:
			depths[i] = min(depths[i], LassoDepth)
		}
	}
	return depths
}

// runCancelled ends the context at one of the engine's pauses. What is on the board then must be true.
func (s Suite) runCancelled(t *testing.T) {
	t.Helper()
	for seed := range s.Seeds {
		ctx, cancel := context.WithCancel(t.Context())
		task, pauses := Random(uint64(seed), s.Shape), 0
		task.Workers, task.Pause = 1, func() {
			if pauses++; pauses > 3*seed {
				cancel()
			}
		}
		oracle, board := NewOracle(task.System), engine.NewBoard(s.depths(task, seed), true)
		err := s.Engine(ctx, task, board)
		cancel()
		for i, entry := range board.Entries() {
			if fault := oracle.Falsehood(task.Goals[i], entry); fault != "" || err != nil {
				t.Fatalf("seed %d, goal %d: %s, %v: %+v", seed, i, fault, err, entry)
			}
		}
	}
}

// Falsehood says what is untrue in an entry, if anything is.
func (o *Oracle) Falsehood(goal engine.Goal, entry engine.Entry) string {
	switch distance := o.Distance(goal); {
	case distance <= entry.SafeTo && distance != engine.Unlimited:
		return fmt.Sprint("it is reached in ", distance)
	case goal.Lasso != nil && entry.SafeTo == engine.Unlimited && o.HasLasso(goal.Lasso):
		return "it has a long lasso"
	case entry.Trace != nil && !o.Reaches(*entry.Trace, goal):
		return "the trace does not reach it"
	}
	for _, state := range o.States {
		for _, clause := range entry.Invariant {
			if !slices.ContainsFunc(clause, o.system.Valuation(state, o.system.Starts[0], nil).Holds) {
				return fmt.Sprint("the invariant fails in ", state)
			}
		}
	}
	return ""
}

func (o *Oracle) fault(goal engine.Goal, entry engine.Entry, depth int, shortest bool) string {
	switch distance := o.Distance(goal); {
	case entry.Open():
		return "it is still open"
	case entry.Trace == nil && distance <= depth && distance != engine.Unlimited:
		return fmt.Sprint("the trace of ", distance, " steps was missed")
	case entry.Trace != nil && goal.Lasso != nil && !o.HasLasso(goal.Lasso):
		return "the oracle has no lasso"
	case entry.Trace != nil && goal.Lasso != nil && distance == engine.Unlimited && len(entry.Trace.Steps) > LassoDepth:
	case entry.Trace != nil && shortest && len(entry.Trace.Steps) != distance:
		return fmt.Sprint("the shortest trace has ", distance, " steps")
	}
	return o.Falsehood(goal, entry)
}
