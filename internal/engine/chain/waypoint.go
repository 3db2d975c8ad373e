package chain

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver"
)

// Protocols go wrong after a long and unlikely prefix: a commit, say, and then a rare repair. A solver
// finds a prefix that fires a few given actions in milliseconds, where the whole violation is beyond it. So
// once the main chain is too hard, it is asked for such prefixes. The last state of one is a waypoint, and a
// probe is a chain of a few layers from there. A probe is easy because its first state is known.

// Waypoints is the name under which Task.Without switches the probes off.
const Waypoints = "waypoints"

// A subgoal is the actions of one name. A trace achieves it if one of them changes the state.
type subgoal struct {
	actions []int
	// distance is the length of the shortest prefix that is known to achieve it, or 0.
	distance int
	// triedAt is the layers that the main chain had when it was last asked for a first prefix.
	triedAt int
}

// A waypointSearch finds prefixes that achieve subgoals, and probes from their ends.
type waypointSearch struct {
	*search
	random   *rand.Rand
	subgoals []*subgoal
	// landmarks are, for each goal, subgoals that every trace to it achieves.
	landmarks [][]*subgoal
	// walkCredit is the effort that walks may spend before the solver is asked for the next prefix.
	walkCredit int
	// probed is the most layers that have been tried from each state.
	probed map[uint64]int
}

func newWaypointSearch(s *search) *waypointSearch {
	w := &waypointSearch{search: s, random: rand.New(rand.NewPCG(s.circuit.Task.Seed, 0)), probed: map[uint64]int{}}
	byName := map[string]*subgoal{}
	for i, action := range s.circuit.System.Actions {
		if byName[action.Name] == nil {
			byName[action.Name] = &subgoal{}
			w.subgoals = append(w.subgoals, byName[action.Name])
		}
		byName[action.Name].actions = append(byName[action.Name].actions, i)
	}
	return w
}

// actionOrder is that of the text for the first copy of the engine, since authors tend to list actions as
// they happen. The others take the actions of one name together and shuffled, and start with any name.
func (s *waypointSearch) actionOrder() (order []int) {
	first := s.random.IntN(max(1, len(s.subgoals)))
	for _, g := range slices.Concat(s.subgoals[first:], s.subgoals[:first]) {
		for _, i := range s.random.Perm(len(g.actions)) {
			order = append(order, g.actions[i])
		}
	}
	if s.circuit.Task.Seed == 0 {
		slices.Sort(order)
	}
	return order
}

// probeUntil probes until the search has spent that much.
func (s *waypointSearch) probeUntil(until int) (err error) {
	if s.landmarks == nil {
		err = s.findLandmarks()
	}
	for err == nil && s.spent < until && len(s.openGoals()) > 0 {
		before := s.spent
		untried := slices.IndexFunc(s.subgoals, func(g *subgoal) bool { return !g.isAchieved() && g.triedAt < s.main.layers })
		switch {
		case s.walkCredit > 0 || untried < 0 && !slices.ContainsFunc(s.subgoals, (*subgoal).isAchieved):
			err = s.tryWalk()
			s.walkCredit -= s.spent - before
			continue
		case untried >= 0:
			g := s.subgoals[untried]
			g.triedAt = s.main.layers
			_, err = s.findPrefix([]*subgoal{g}, []term.Term{s.main.changesBy(g.actions)})
		default:
			err = s.tryPrefix()
		}
		s.walkCredit += (s.spent - before) / prefixesPerWalk
	}
	return err
}

func (g *subgoal) isAchieved() bool { return g.distance > 0 }

// findPrefix returns a short trace that achieves the subgoals, or nil.
func (s *waypointSearch) findPrefix(wanted []*subgoal, assumptions []term.Term) (*system.Trace, error) {
	c := s.main
	// A solver starts from its last model, so prefixes would grow ever longer unless that takes no step.
	if _, err := s.solve(c, prefixEffort, c.idle()...); err != nil {
		return nil, ignoreBudget(err)
	}
	if found, err := s.solve(c, prefixEffort, assumptions...); !found {
		return nil, ignoreBudget(err)
	}
	trace := c.trace(c.u.Solver.Valuation())
	for _, g := range wanted {
		if prefix, ok := s.achieving(trace, g); ok && (!g.isAchieved() || prefix.Length() < g.distance) {
			g.distance = prefix.Length()
		}
	}
	if prefix, ok := s.achieving(trace, wanted...); ok {
		return &prefix, nil
	}
	return nil, nil
}

// achieving drops the steps that are not needed to achieve the subgoals.
func (s *waypointSearch) achieving(trace system.Trace, wanted ...*subgoal) (system.Trace, bool) {
	return s.simulator.DropSteps(trace, func(from system.State, moves []system.Move) ([]system.Move, bool) {
		made, _ := s.simulator.Run(system.Goal{}, from, moves)
		last := 0
		for _, g := range wanted {
			at := slices.IndexFunc(made, func(move system.Move) bool {
				_, found := slices.BinarySearch(g.actions, move.Action)
				return found
			})
			if at < 0 {
				return nil, false
			}
			last = max(last, at)
		}
		return made[:last+1], true
	})
}

// draw picks a subgoal with a chance that grows as this power of its distance.
func (s *waypointSearch) draw(power float64) (drawn *subgoal) {
	total := 0.0
	for _, g := range s.subgoals {
		weight := math.Pow(float64(g.distance), power)
		if total += weight; s.random.Float64()*total < weight {
			drawn = g
		}
	}
	return drawn
}

// tryPrefix probes from a prefix that achieves a distant subgoal, some landmarks of a goal and perhaps another subgoal.
// Only some of the actions of the first are offered, so that the solver does not give the same prefix again.
func (s *waypointSearch) tryPrefix() error {
	wanted := []*subgoal{s.draw(3)}
	if s.random.Float64() < extraSubgoal {
		wanted = append(wanted, s.draw(1))
	}
	if goals := slices.DeleteFunc(s.openGoals(), func(goal int) bool { return s.landmarks[goal] == nil }); len(goals) > 0 {
		// Those that are nearer are the likelier to belong before the distant subgoal.
		limit := float64(wanted[0].distance) * s.random.Float64() * 1.5
		for _, g := range s.landmarks[goals[s.random.IntN(len(goals))]] {
			if g.isAchieved() && float64(g.distance) < limit && !slices.Contains(wanted, g) {
				wanted = append(wanted, g)
			}
		}
	}
	var assumptions []term.Term
	for i, g := range wanted {
		some := slices.DeleteFunc(slices.Clone(g.actions), func(int) bool { return i == 0 && len(g.actions) > 2 && s.random.IntN(3) == 0 })
		assumptions = append(assumptions, s.main.changesBy(some))
	}
	prefix, err := s.findPrefix(wanted, assumptions)
	if prefix == nil {
		return err
	}
	return s.probe(*prefix)
}

func (s *waypointSearch) probe(prefix system.Trace) error {
	last := s.simulator.After(prefix)
	hash := uint64(0)
	for _, v := range last {
		hash = (hash + uint64(v) + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	layers, tried := 1, s.probed[hash]
	for s.random.Float64() < nextLayer && layers <= s.main.layers {
		layers++
	}
	if layers <= tried {
		return nil
	}
	s.probed[hash] = layers
	u := s.circuit.Unroll()
	defer u.Close()
	c := chainAfter(u, prefix, last)
	for c.layers < layers && u.Graph.Len() < 2*largeChain {
		if err := s.addLayer(c); err != nil {
			return err
		}
		if err := s.attemptAny(c, s.openGoals(), probeEffort); err != nil {
			return ignoreBudget(err)
		}
	}
	return nil
}

func ignoreBudget(err error) error {
	if errors.Is(err, solver.ErrBudget) {
		return nil
	}
	return err
}
