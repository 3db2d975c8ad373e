package chain

import (
	"fmt"
	"testing"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// lock opens once each of some turns has been made. They are listed against their order, so that a layer holds only one.
func lock(turns int) engine.Task {
	g := term.NewGraph()
	sys := &system.System{Graph: g, Constraint: term.True, Starts: []system.Action{{Guard: term.True}}}
	for i := range turns + 2 {
		sys.Vars = append(sys.Vars, system.Var{Now: g.Var(), Next: g.Var()})
		sys.Starts[0].Writes = append(sys.Starts[0].Writes, system.Write{Var: i})
	}
	open := turns + 1
	sys.Actions = []system.Action{{Name: "idle", Guard: term.True}}
	for i := open; i >= 0; i-- {
		action := system.Action{Name: fmt.Sprint("turn", i), Guard: term.True, Writes: []system.Write{{Var: i, Value: term.True}}}
		if i > 0 {
			action.Guard = sys.Vars[i-1].Now
		}
		sys.Actions = append(sys.Actions, action)
	}
	return engine.Task{System: sys, Goals: []engine.Goal{{Safety: system.Goal{State: sys.Vars[open].Now}}}}
}

func TestProbesReachWhatTheMainChainIsTooShortFor(t *testing.T) {
	const turns = 6
	task := lock(turns)
	circuit, err := unroll.NewCircuit(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	u, initial := circuit.Unroll(), make(system.State, len(task.System.Vars))
	defer u.Close()
	s := newSearch(chainAfter(u, system.Trace{}, initial), engine.NewBoard([]int{20}, false), postponement{goal: -1})
	if err := s.addLayer(s.main); err != nil {
		t.Fatal(err)
	}
	if err := s.waypoints.probeUntil(1 << 30); err != nil {
		t.Fatal(err)
	}
	if first := s.waypoints.subgoals[turns+2]; first.distance != 1 {
		t.Errorf("the first turn is %d steps away", first.distance)
	}
	if trace := s.board.Entry(0).Trace; trace == nil || len(task.System.States(*trace)) != turns+3 {
		t.Errorf("the trace is %v, want one of %d steps", trace, turns+2)
	}
}

func TestLandmarksAreTheActionsThatAGoalNeeds(t *testing.T) {
	sys := lock(2).System
	for action, want := range []bool{true, false, false, false, false} {
		r, err := relax(sys, []int{action}, func() error { return nil })
		if got := r.reaches(system.Goal{State: sys.Vars[3].Now}); err != nil || got != want {
			t.Errorf("without %s the goal is in reach: %t (%v)", sys.Actions[action].Name, got, err)
		}
	}
}
