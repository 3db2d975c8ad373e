package chain

import (
	"errors"
	"hash/maphash"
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
	nextLayer = 0.4
	// mostMilestones is how many a way passes at most.
	mostMilestones = 3
	probeEffort    = 30_000_000
	wayEffort      = 50_000_000
)

// A milestone is the actions of one name. A trace passes it if one of them changes the state.
type milestone struct {
	actions []int
	// distance is the length of the shortest way that is known to pass it, or 0.
	distance int
}

// A scout finds ways past milestones, and probes from them.
type scout struct {
	*search
	random     *rand.Rand
	milestones []*milestone
	// probed is the most layers that have been tried from each state.
	probed map[uint64]int
	seed   maphash.Seed
}

func newScout(s *search) *scout {
	sc := &scout{search: s, random: rand.New(rand.NewPCG(s.circuit.Task.Seed, 0)), probed: map[uint64]int{}, seed: maphash.MakeSeed()}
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

// work probes until the search has spent that much.
func (s *scout) work(until int) error {
	err := s.survey(s.main)
	for err == nil && s.spent < until && len(s.openGoals()) > 0 && slices.ContainsFunc(s.milestones, (*milestone).isPassed) {
		err = s.tryWay()
	}
	return err
}

func (m *milestone) isPassed() bool { return m.distance > 0 }

// survey finds a first way past as many milestones as it readily can, and probes from each.
func (s *scout) survey(c *chain) error {
	for _, m := range s.milestones {
		if m.isPassed() {
			continue
		}
		if _, err := s.findWay(c, []*milestone{m}, []term.Term{c.changesBy(m.actions)}); err != nil {
			return err
		}
	}
	return nil
}

// findWay returns a short trace that passes the milestones, or nil.
func (s *scout) findWay(c *chain, wanted []*milestone, assumptions []term.Term) (*system.Trace, error) {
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
	return s.simulator.dropSteps(trace, func(from system.State, moves []system.Move) ([]system.Move, bool) {
		made, _ := s.simulator.run(system.Goal{}, from, moves)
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

// tryWay probes from a way past a far milestone and up to two others. Only some of the actions of each
// are offered, so that the solver does not give the same way again.
func (s *scout) tryWay() error {
	wanted := []*milestone{s.draw(3)}
	for range s.random.IntN(mostMilestones) {
		wanted = append(wanted, s.draw(1))
	}
	var assumptions []term.Term
	for _, m := range wanted {
		some := slices.DeleteFunc(slices.Clone(m.actions), func(int) bool { return len(m.actions) > 2 && s.random.IntN(3) == 0 })
		assumptions = append(assumptions, s.main.changesBy(some))
	}
	way, err := s.findWay(s.main, wanted, assumptions)
	if way == nil {
		return err
	}
	return s.probe(*way)
}

func (s *scout) probe(way system.Trace) error {
	last := s.simulator.after(way)
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	for _, v := range last {
		maphash.WriteComparable(&hash, v)
	}
	layers, tried := 1, s.probed[hash.Sum64()]
	for s.random.Float64() < nextLayer && layers < s.main.layers {
		layers++
	}
	if layers <= tried {
		return nil
	}
	s.probed[hash.Sum64()] = layers
	u := s.circuit.Unroll(s.ctx)
	defer u.Close()
	c := chainAfter(u, way, last)
	for c.layers < layers {
		if err := s.addLayer(c); err != nil {
			return err
		}
		if err := s.attemptAny(c); err != nil {
			return ignoreBudget(err)
		}
	}
	return nil
}

// attemptAny asks about all goals at once, since a probe seldom reaches any.
func (s *scout) attemptAny(c *chain) error {
	goals, some := s.openGoals(), term.False
	for _, index := range goals {
		goal := s.circuit.Task.Goals[index].Safety
		some = c.u.Graph.Any(some, c.end.Of(goal.State), c.end.Fires(goal.Steps))
	}
	found, err := s.solve(c, probeEffort, some)
	for i := 0; found && ignoreBudget(err) == nil && i < len(goals); i++ {
		err = s.attempt(c, goals[i], probeEffort)
	}
	return err
}

func ignoreBudget(err error) error {
	if errors.Is(err, solver.ErrBudget) {
		return nil
	}
	return err
}
