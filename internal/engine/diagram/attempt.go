package diagram

import (
	"errors"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/engine"
)

// An attempt is the search in one order of the variables.
type attempt struct {
	*problem
	*machine
	// targets is nil for a goal that is not searched.
	targets []*target
	rings   *rings
	// judged counts the levels of rings that have been judged.
	judged int
	// history holds states inside the constraint, and complete says that it holds all.
	history  *history
	complete bool
	backward backward
	// obstacle says why a goal was left open.
	obstacle error
}

// attempt reports whether it has changed the order, and should be called again.
func (p *problem) attempt(s *space) (bool, error) {
	a := &attempt{problem: p, targets: make([]*target, len(p.task.Goals))}
	if !s.try(p.buildSteps, func() { a.machine = newMachine(s) }) {
		if p.previous == nil {
			return false, errTooLarge
		}
		p.order, p.previous, p.buildSteps = p.previous, nil, p.tuning.buildSteps
		return true, nil
	}
	// Sifting does not see the actions, and may choose an order in which they are far larger.
	p.buildSteps = min(p.tuning.buildSteps, 1<<18+4*s.Steps())
	a.aim()
	graph := walker{a.Manager, a.stateLevels, a.step}
	a.history, a.rings = &history{graph, []bdd.Node{a.And(a.initial, a.inside)}}, graph.rings(a.initial)
	region := a.Region()
	for slice := p.tuning.firstSlice; len(a.openSafety()) > 0 || a.wantsLassos(); slice += slice / 2 {
		a.advance(slice)
		region.Collect(append(append(a.rings.roots(), bdd.Roots(a.history.stages)...), &a.backward.doomed)...)
		if a.isOutrun() {
			return false, errTooLarge
		}
		if a.reorder() {
			return true, nil
		}
		if a.wantsLassos() && a.complete {
			a.findLassos()
			a.liveness = false
		}
	}
	return false, a.obstacle
}

// try reports whether work ended within that many steps.
func (s *space) try(steps int64, work func()) bool {
	err := s.Try(steps, work)
	if err != nil && !errors.Is(err, bdd.ErrSteps) {
		s.Stop(err)
	}
	return err == nil
}

func (p *problem) wantsLassos() bool { return p.liveness && len(p.board.OpenLiveness(p.task)) > 0 }

// advance gives a slice of work to saturation and to the breadth-first search, as far as each is of use.
// Only the latter settles a goal that is reachable, and it may settle sooner one that is wanted to a small depth.
func (a *attempt) advance(slice int64) {
	saturates := a.task.Uses(Saturation)
	if !saturates || slices.ContainsFunc(a.openSafety(), func(goal int) bool { return a.reachable[goal] || a.board.Entry(goal).Horizon < engine.Unlimited }) {
		a.deepen(slice)
	}
	if saturates && !a.complete && (a.wantsLassos() || slices.ContainsFunc(a.openSafety(), func(goal int) bool { return !a.reachable[goal] })) {
		reached, complete := a.Saturate(a.history.reached(), a.inside, a.all, bdd.Forward, slice)
		a.history.add(reached)
		a.complete = complete
		a.judgeEach(a.judgeReached)
	}
	a.list()
	if a.regresses() {
		if invariant := a.regress(slice / 2); invariant != bdd.False && a.wantsLassos() {
			a.proveWithin(invariant)
		}
	}
}

// deepen goes on with the breadth-first search for about that many steps.
func (a *attempt) deepen(steps int64) {
	deadline := a.Steps() + steps
	a.rings.growWhile(func() bool {
		if a.judged == a.rings.depth() {
			a.judgeEach(a.judgeLevel)
			a.judged++
		}
		return a.Steps() < deadline && (len(a.openSafety()) > 0 || !a.task.Uses(Saturation))
	})
	if a.rings.frontier() == bdd.False {
		a.history.add(a.And(a.rings.seen, a.inside))
		a.complete = true
		for _, goal := range a.openSafety() {
			a.board.Prove(goal, nil, a.name)
		}
	}
}

// list counts the states so far.
func (a *attempt) list() {
	found := a.history.reached()
	if !a.complete && a.rings.depth() > 0 {
		found = a.Or(found, a.And(a.rings.seen, a.inside))
	}
	listing := engine.Listing{States: math.MaxInt64}
	if count := a.Count(found, a.stateLevels); count.IsInt64() {
		listing = engine.Listing{States: count.Int64(), Complete: a.complete}
	}
	// After a change of order the count starts again.
	if listing.States >= a.listed {
		if a.listed = listing.States; a.task.Listed != nil {
			a.task.Listed(listing)
		}
	}
}

// isOutrun reports that the states so far have each cost more than they would in a table.
func (a *attempt) isOutrun() bool {
	steps := a.spent + a.Steps()
	return !a.complete && steps > a.tuning.trialSteps && steps/a.tuning.stepsPerState > a.listed
}
