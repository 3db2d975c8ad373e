package chain

import "github.com/fathom/fathom/internal/circuit/system"

func (s *waypointSearch) randomMove(actions []system.Action, index int) system.Move {
	move := system.Move{Action: index}
	for range actions[index].Inputs {
		move.Inputs = append(move.Inputs, s.random.Int64N(2))
	}
	return move
}

// tryWalk probes from the end of a random walk of the system, which leaves a third of the horizon to the probe.
func (s *waypointSearch) tryWalk() error {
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

// walk favours the distant subgoals, with a bias for each that lasts for the walk.
func (s *waypointSearch) walk(start system.Move, length int) system.Trace {
	sys, trace := s.circuit.System, system.Trace{Start: start}
	s.simulator.After(trace)
	weights := make([]float64, len(s.subgoals))
	for i, g := range s.subgoals {
		weights[i] = s.random.ExpFloat64() * s.random.ExpFloat64() * float64(1+g.distance)
	}
	for tries := 0; tries < 2*length && trace.Length() < length && s.simulator.Holds(sys.Constraint); tries++ {
		var chosen system.Move
		total := 0.0
		for i, g := range s.subgoals {
			if move, ok := s.anyEnabled(g); ok {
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

func (s *waypointSearch) anyEnabled(g *subgoal) (system.Move, bool) {
	actions, first := s.circuit.System.Actions, s.random.IntN(len(g.actions))
	for i := range g.actions {
		if move := s.randomMove(actions, g.actions[(first+i)%len(g.actions)]); s.simulator.Enabled(actions, move) {
			return move, true
		}
	}
	return system.Move{}, false
}
