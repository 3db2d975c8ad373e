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
// finds a way to fire a few given actions in milliseconds, where the whole violation is beyond it. So once
// the main chain is too hard, it is asked for such ways, and probes of a few layers go on from their
// ends. A probe is easy because its first state is known.

// Waypoints is the name under which Task.Without switches the probes off.
const Waypoints = "waypoints"

const (
	// A probe has one layer, and each further one with this chance.
	nextLayer = 0.2
	// withOther is the chance that a way is to pass one more milestone than the far one and the landmarks.
	withOther = 0.3
	// waysPerWalk is the effort for ways, as a multiple of that for probes from the ends of random walks.
	waysPerWalk = 3
	probeEffort = 20_000_000
	wayEffort   = 50_000_000
)

// A milestone is the actions of one name. A trace passes it if one of them changes the state.
type milestone struct {
	actions []int
	// distance is the length of the shortest way that is known to pass it, or 0.
	distance int
	// missedWith is the layers that the main chain had when it was last asked for a first way.
	missedWith int
}

// A scout finds ways past milestones, and probes from them.
type scout struct {
	*search
	random     *rand.Rand
	milestones []*milestone
	// landmarks are, for each goal, milestones that every trace to it passes.
	landmarks [][]*milestone
	// walkCredit is the effort that walks may spend before the next way.
	walkCredit int
	// probed is the most layers that have been tried from each state.
	probed map[uint64]int
}

func newScout(s *search) *scout {
	sc := &scout{search: s, random: rand.New(rand.NewPCG(s.circuit.Task.Seed, 0)), probed: map[uint64]int{}}
	byName := map[string]*milestone{}
	for i, action := range s.circuit.System.Actions {
		if byName[action.Name] == nil {
			byName[action.Name] = &milestone{}
			sc.milestones = append(sc.milestones, byName[action.Name])
		}
		byName[action.Name].actions = append(byName[action.Name].actions, i)
	}
	return sc
}

// actionOrder is that of the text for the first copy of the engine, since authors tend to list actions as
// they happen. The others take the actions of one name together and shuffled, and start with any name.
func (s *scout) actionOrder() (order []int) {
	first := s.random.IntN(max(1, len(s.milestones)))
	for _, m := range slices.Concat(s.milestones[first:], s.milestones[:first]) {
		for _, i := range s.random.Perm(len(m.actions)) {
			order = append(order, m.actions[i])
		}
	}
	if s.circuit.Task.Seed == 0 {
		slices.Sort(order)
	}
	return order
}

// work probes until the search has spent that much.
func (s *scout) work(until int) (err error) {
	if s.landmarks == nil {
		err = s.findLandmarks()
	}
	for err == nil && s.spent < until && len(s.openGoals()) > 0 {
		before := s.spent
		unsurveyed := slices.IndexFunc(s.milestones, func(m *milestone) bool { return !m.isPassed() && m.missedWith < s.main.layers })
		switch {
		case s.walkCredit > 0 || unsurveyed < 0 && !slices.ContainsFunc(s.milestones, (*milestone).isPassed):
			err = s.tryWalk()
			s.walkCredit -= s.spent - before
			continue
		case unsurveyed >= 0:
			m := s.milestones[unsurveyed]
			m.missedWith = s.main.layers
			_, err = s.findWay([]*milestone{m}, []term.Term{s.main.changesBy(m.actions)})
		default:
			err = s.tryWay()
		}
		s.walkCredit += (s.spent - before) / waysPerWalk
	}
	return err
}

func (m *milestone) isPassed() bool { return m.distance > 0 }

// findWay returns a short trace that passes the milestones, or nil.
func (s *scout) findWay(wanted []*milestone, assumptions []term.Term) (*system.Trace, error) {
	c := s.main
	// A solver starts from its last model, so ways would grow ever longer unless that takes no step.
	if _, err := s.solve(c, wayEffort, c.idle()...); err != nil {
		return nil, ignoreBudget(err)
	}
	if found, err := s.solve(c, wayEffort, assumptions...); !found {
		return nil, ignoreBudget(err)
	}
	trace := c.trace(c.u.Solver.Valuation())
	for _, m := range wanted {
		if way, ok := s.passing(trace, m); ok && (!m.isPassed() || way.Length() < m.distance) {
			m.distance = way.Length()
		}
	}
	if way, ok := s.passing(trace, wanted...); ok {
		return &way, nil
	}
	return nil, nil
}

// passing drops the steps that are not needed to pass the milestones.
func (s *scout) passing(trace system.Trace, wanted ...*milestone) (system.Trace, bool) {
	return s.simulator.DropSteps(trace, func(from system.State, moves []system.Move) ([]system.Move, bool) {
		made, _ := s.simulator.Run(system.Goal{}, from, moves)
		last := 0
		for _, m := range wanted {
			at := slices.IndexFunc(made, func(move system.Move) bool {
				_, found := slices.BinarySearch(m.actions, move.Action)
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

// draw picks a milestone with a chance that grows as this power of its distance.
func (s *scout) draw(power float64) (drawn *milestone) {
	total := 0.0
	for _, m := range s.milestones {
		weight := math.Pow(float64(m.distance), power)
		if total += weight; s.random.Float64()*total < weight {
			drawn = m
		}
	}
	return drawn
}

// tryWay probes from a way past a far milestone, some landmarks of a goal and perhaps another milestone. Only
// some of the actions of the first are offered, so that the solver does not give the same way again.
func (s *scout) tryWay() error {
	wanted := []*milestone{s.draw(3)}
	if s.random.Float64() < withOther {
		wanted = append(wanted, s.draw(1))
	}
	if goals := slices.DeleteFunc(s.openGoals(), func(goal int) bool { return s.landmarks[goal] == nil }); len(goals) > 0 {
		// Those that are nearer are the likelier to belong before the far milestone.
		limit := float64(wanted[0].distance) * s.random.Float64() * 1.5
		for _, m := range s.landmarks[goals[s.random.IntN(len(goals))]] {
			if m.isPassed() && float64(m.distance) < limit && !slices.Contains(wanted, m) {
				wanted = append(wanted, m)
			}
		}
	}
	var assumptions []term.Term
	for i, m := range wanted {
		some := slices.DeleteFunc(slices.Clone(m.actions), func(int) bool { return i == 0 && len(m.actions) > 2 && s.random.IntN(3) == 0 })
		assumptions = append(assumptions, s.main.changesBy(some))
	}
	way, err := s.findWay(wanted, assumptions)
	if way == nil {
		return err
	}
	return s.probe(*way)
}

func (s *scout) probe(way system.Trace) error {
	last := s.simulator.After(way)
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
	c := chainAfter(u, way, last)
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
