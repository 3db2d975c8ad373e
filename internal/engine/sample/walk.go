package sample

import (
	"hash/maphash"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

const (
	walkLength = 12
	// Sampling ends after idleRounds rounds in a row that find nothing new, or after this much work, in gates.
	idleRounds = 8
	effort     = 60_000_000
	// An integer term costs as much as this many gates.
	integerCost = 30
)

// Walk collects about as many states as the limit, or fewer if there are no more to find or they cost
// too much. It calls poll between steps, and stops with its error. The graph must not grow afterwards.
func Walk(sys *system.System, limit int, poll func() error) (*Set, error) {
	s := &Set{lanes: newLanes(sys), poll: poll, seen: map[uint64]bool{}, seed: maphash.MakeSeed()}
	for i, v := range sys.Vars {
		if sys.Graph.IsInteger(v.Now) {
			s.integers = append(s.integers, i)
		} else {
			s.booleans = append(s.booleans, i)
		}
	}
	s.having = make([]reservoir, len(s.booleans))
	roots := []term.Term{sys.Constraint}
	for _, action := range slices.Concat(sys.Starts, sys.Actions) {
		roots = append(roots, action.Guard)
		for _, write := range action.Writes {
			roots = append(roots, write.Value)
		}
	}
	s.step = sys.Graph.Cone(roots...)
	for spent, idle := 0, 0; s.Len() < limit && spent < effort && idle < idleRounds; spent += s.RoundCost() {
		before, walking := s.Len(), uint64(0)
		if before > 0 {
			s.load(func(int) int { return s.pick() })
			walking = s.random.Uint64() | s.random.Uint64()
		}
		if err := s.round(walking, s.store); err != nil {
			return nil, err
		}
		if idle++; s.Len() > before {
			idle = 0
		}
	}
	return s, nil
}

// RoundCost is the work, in gates, of one round of walks.
func (s *Set) RoundCost() int {
	return walkLength * (len(s.step) + integerCost*s.integerTerms + 8*len(s.system.Vars) + 2*len(s.system.Actions) + 1000)
}

// pick chooses a state to walk on from.
func (s *Set) pick() int {
	if len(s.having) > 0 && s.random.IntN(2) == 0 {
		if r := &s.having[s.random.IntN(len(s.having))]; r.offered > 0 {
			return int(r.rows[s.random.IntN(min(r.offered, len(r.rows)))])
		}
	}
	return s.random.IntN(s.Len())
}

// round walks on in the lanes that hold a state, and from a start in the others. It calls visit with the lanes that have moved.
func (s *Set) round(walking uint64, visit func(moved uint64)) error {
	allowed := map[string]uint64{}
	for _, action := range s.system.Actions {
		if _, drawn := allowed[action.Name]; !drawn {
			allowed[action.Name] = s.random.Uint64() | s.random.Uint64()
		}
	}
	for range walkLength {
		if err := s.poll(); err != nil {
			return err
		}
		exact := ^s.evaluate(s.step)
		steps, stepped := s.choose(s.system.Actions, walking&exact&s.of(s.system.Constraint), allowed)
		starts, started := s.choose(s.system.Starts, exact&^walking, nil)
		s.take(append(steps, starts...))
		walking |= started
		visit(stepped | started)
	}
	return nil
}

// Reach walks for one round from some of the states, and adds those it meets in which all the terms hold.
func (s *Set) Reach(from []int, terms []term.Term) error {
	cone := s.system.Graph.Cone(terms...)
	s.load(func(int) int { return from[s.random.IntN(len(from))] })
	return s.round(^uint64(0), func(moved uint64) {
		s.evaluate(cone)
		for _, t := range terms {
			moved &= s.of(t)
		}
		if moved != 0 {
			s.store(moved)
		}
	})
}
