package chain

import "github.com/fathom/fathom/internal/circuit/system"

const (
	// startTries is how often a walk tries random inputs for an initial state.
	startTries  = 64
	longestWalk = 100
)

func (s *scout) randomMove(actions []system.Action, index int) system.Move {
	move := system.Move{Action: index}
	for range actions[index].Inputs {
		move.Inputs = append(move.Inputs, s.random.Int64N(2))
	}
	return move
}

// tryWalk probes from the end of a random walk of the system, which leaves a third of the horizon to the probe.
func (s *scout) tryWalk() error {
	sys := s.circuit.System
	s.spent += answeredConflicts * sys.Graph.Len()
	if err := s.main.u.Yield(); err != nil {
		return err
	}
	for try := 0; try < startTries && len(sys.Starts) > 0; try++ {
		if start := s.randomMove(sys.Starts, s.random.IntN(len(sys.Starts))); s.simulator.Enabled(sys.Starts, start) {
			return s.probe(s.walk(start, (1+s.random.IntN(4))*min(s.horizon(), longestWalk)/6))
		}
	}
	return nil
}

// walk favours the far milestones, with a bias for each that lasts for the walk.
func (s *scout) walk(start system.Move, length int) system.Trace {
	sys, trace := s.circuit.System, system.Trace{Start: start}
	s.simulator.After(trace)
	weights := make([]float64, len(s.milestones))
	for i, m := range s.milestones {
		weights[i] = s.random.ExpFloat64() * s.random.ExpFloat64() * float64(1+m.distance)
	}
	for tries := 0; tries < 2*length && trace.Length() < length && s.simulator.Holds(sys.Constraint); tries++ {
		var chosen system.Move
		total := 0.0
		for i, m := range s.milestones {
			if move, ok := s.anyEnabled(m); ok {
				if total += weights[i]; s.random.Float64()*total <= weights[i] {
					chosen = move
				}
			}
		}
		s.spent += len(sys.Actions) * buildingConflicts / 10
		if total > 0 && s.simulator.Enabled(sys.Actions, chosen) && s.simulator.Write(sys.Actions[chosen.Action]) {
			trace.Steps = append(trace.Steps, chosen)
		}
	}
	return trace
}

func (s *scout) anyEnabled(m *milestone) (system.Move, bool) {
	actions, first := s.circuit.System.Actions, s.random.IntN(len(m.actions))
	for i := range m.actions {
		if move := s.randomMove(actions, m.actions[(first+i)%len(m.actions)]); s.simulator.Enabled(actions, move) {
			return move, true
		}
	}
	return system.Move{}, false
}
