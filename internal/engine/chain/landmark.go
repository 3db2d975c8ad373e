package chain

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A relaxation over-approximates the reachable states by the values that each Boolean can take on its own.
type relaxation struct {
	system *system.System
	// can holds, for each term, whether it may be true.
	can []bool
}

// evaluate works out each gate from the state variables. Inputs and comparisons may be anything.
func (r *relaxation) evaluate() {
	for i := 1; i < len(r.can)/2; i++ {
		if t, n := term.At(i), r.system.Graph.Node(term.At(i)); n.Op == term.OpAnd {
			r.can[t], r.can[t.Not()] = r.can[n.A] && r.can[n.B], r.can[n.A.Not()] || r.can[n.B.Not()]
		}
	}
}

// take adds what the action may write, and reports whether that is anything new.
func (r *relaxation) take(action system.Action) (grew bool) {
	if !r.can[action.Guard] {
		return false
	}
	for _, write := range action.Writes {
		now := r.system.Vars[write.Var].Now
		for _, sign := range [...]term.Term{0, 1} {
			if r.can[write.Value^sign] && !r.can[now^sign] {
				r.can[now^sign], grew = true, true
			}
		}
	}
	return grew
}

// relax finds the values that are reached without the actions, which ascend.
func relax(sys *system.System, without []int, yield func() error) (*relaxation, error) {
	r := &relaxation{sys, slices.Repeat([]bool{true}, 2*sys.Graph.Len())}
	r.can[term.False] = false
	r.evaluate()
	for _, v := range sys.Vars {
		r.can[v.Now], r.can[v.Now.Not()] = false, false
	}
	for _, start := range sys.Starts {
		r.take(start)
	}
	for grew := true; grew; {
		if err := yield(); err != nil {
			return nil, err
		}
		grew = false
		r.evaluate()
		for i, action := range sys.Actions {
			if _, skipped := slices.BinarySearch(without, i); !skipped {
				grew = r.take(action) || grew
			}
		}
	}
	return r, nil
}

func (r *relaxation) reaches(goal system.Goal) bool {
	return r.can[goal.State] || slices.ContainsFunc(goal.Steps, func(t system.Trigger) bool { return r.can[t.When] })
}

// findLandmarks lists, for each goal, the subgoals without which it plainly cannot be reached
// (Hoffmann, Porteous and Sebastia, "Ordered Landmarks in Planning", 2004).
func (s *waypointSearch) findLandmarks() error {
	task := s.circuit.Task
	s.landmarks = make([][]*subgoal, len(task.Goals))
	for _, g := range s.subgoals {
		r, err := relax(task.System, g.actions, s.main.u.Yield)
		if err != nil {
			return err
		}
		for i, goal := range task.Goals {
			if !r.reaches(goal.Safety) {
				s.landmarks[i] = append(s.landmarks[i], g)
			}
		}
	}
	return nil
}
