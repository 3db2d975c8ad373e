package diagram

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/engine"
)

// An attempt is the search in one order of the variables.
type attempt struct {
	*problem
	*machine
	// space is the machine's. It is there before the machine is.
	space *space
	order []block
	// region holds all that the searches make.
	region bdd.Region
	// buildSteps is what the machine took to make, slice what each search gets next, and states counts those found.
	buildSteps, slice, states int64
	// targets is nil for a goal that is not searched.
	targets []*target
	rings   *rings
	// checked counts the levels of rings that have been checked for the goals.
	checked int
	// history holds states inside the constraint, and complete says that it holds all.
	history  *history
	complete bool
	backward backward
	// gaveUp says why a goal was left open.
	gaveUp error
}

// begin translates the system, in at most that many steps, and the goals.
func (a *attempt) begin(buildSteps int64) {
	if !a.space.try(buildSteps, func() { a.machine = newMachine(a.space) }) {
		a.space.Stop(errTooLarge)
	}
	a.buildSteps, a.targets, a.slice = a.Steps(), make([]*target, len(a.task.Goals)), a.tuning.firstSlice
	a.translateGoals()
	graph := stateGraph{a.Manager, a.stateLevels, a.step}
	a.history, a.rings = &history{graph, []bdd.Node{a.And(a.initial, a.inside)}}, graph.rings(a.initial)
	a.region = a.Region()
}

// do runs some of the attempt's work within what is left of the engine's steps.
func (a *attempt) do(work func()) error {
	before := a.space.Steps()
	defer func() { a.spent += a.space.Steps() - before }()
	return a.space.Try(a.maxSteps-a.spent, work)
}

func (a *attempt) isWanted() bool { return len(a.openSafety()) > 0 || a.wantsLassos() }

// proceed does the next slice of work.
func (a *attempt) proceed() {
	a.advance(a.slice)
	a.slice += a.slice / 2
	a.region.Collect(append(append(a.rings.roots(), bdd.Roots(a.history.stages)...), &a.backward.reaching)...)
	if a.wantsLassos() && a.complete {
		a.findLassos()
		a.liveness = false
	}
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
		a.checkEach(a.checkReached)
	}
	a.countStates()
	if a.wantsBackward() {
		if invariant := a.searchBackward(slice / 2); invariant != bdd.False && a.wantsLassos() {
			a.proveWithin(invariant)
		}
	}
}

// deepen goes on with the breadth-first search for about that many steps.
func (a *attempt) deepen(steps int64) {
	deadline := a.Steps() + steps
	a.rings.growWhile(func() bool {
		if a.checked == a.rings.depth() {
			a.checkEach(a.checkLevel)
			a.checked++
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

// countStates counts the states so far.
func (a *attempt) countStates() {
	found := a.history.reached()
	if !a.complete && a.rings.depth() > 0 {
		found = a.Or(found, a.And(a.rings.seen, a.inside))
	}
	listing := engine.Listing{States: math.MaxInt64}
	if count := a.Count(found, a.stateLevels); count.IsInt64() {
		listing = engine.Listing{States: count.Int64(), Complete: a.complete}
	}
	// In another order the count starts again.
	if a.states = listing.States; a.states >= a.listed {
		if a.listed = listing.States; a.task.Listed != nil {
			a.task.Listed(listing)
		}
	}
}

// isSlowerThanListing reports that the states so far have each cost more than they would in a table.
func (a *attempt) isSlowerThanListing() bool {
	return !a.complete && a.spent > a.tuning.trialSteps && a.spent/a.tuning.stepsPerState > a.listed
}
