package diagram

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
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
}

// attempt reports whether it has changed the order, and should be called again.
func (p *problem) attempt(s *space) (bool, error) {
	a := &attempt{problem: p, targets: make([]*target, len(p.task.Goals))}
	if err := s.Try(p.tuning.buildSteps, func() { a.machine = newMachine(s) }); err != nil {
		return false, err
	}
	skipped := a.aim()
	if skipped != nil && !errors.Is(skipped, bdd.ErrSteps) {
		return false, skipped
	}
	graph := walker{a.Manager, a.stateLevels, a.step}
	a.history, a.rings = &history{graph, []bdd.Node{a.And(a.initial, a.inside)}}, graph.rings(a.initial)
	region := a.Region()
	for slice := p.tuning.firstSlice; len(a.openSafety()) > 0 || a.wantsLassos(); slice += slice / 2 {
		a.advance(slice)
		region.Collect(append(a.rings.roots(), pointers(a.history.stages)...)...)
		if a.reorder() {
			return true, nil
		}
		if a.wantsLassos() && a.complete {
			skipped, a.liveness = cmp.Or(a.findLassos(), skipped), false
		}
	}
	return false, skipped
}

// aim translates the safety goals. It leaves out those that are too large, and then returns bdd.ErrSteps.
func (a *attempt) aim() (skipped error) {
	if !a.safety {
		return nil
	}
	for _, goal := range a.board.OpenSafety(a.task) {
		safety, region := a.task.Goals[goal].Safety, a.Region()
		err := a.Try(a.tuning.buildSteps, func() {
			if move, fires := a.fire(nil, a.system.Starts, safety.Starts); fires {
				a.board.Reach(goal, system.Trace{Start: move}, a.name)
			} else {
				a.targets[goal] = a.newTarget(safety)
			}
		})
		if errors.Is(err, bdd.ErrSteps) {
			skipped = err
			region.Collect()
		} else if err != nil {
			return err
		}
	}
	return skipped
}

func (a *attempt) openSafety() []int {
	return slices.DeleteFunc(a.board.OpenSafety(a.task), func(goal int) bool { return a.targets[goal] == nil })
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
		a.judgeReached()
		a.list()
	}
}

// deepen goes on with the breadth-first search for about that many steps.
func (a *attempt) deepen(steps int64) {
	deadline := a.Steps() + steps
	a.rings.growWhile(func() bool {
		if a.judged == a.rings.depth() {
			for _, goal := range a.openSafety() {
				a.judgeLevel(goal)
			}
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
		a.list()
	}
}

func (a *attempt) list() {
	if a.task.Listed == nil {
		return
	}
	listing := engine.Listing{States: math.MaxInt64}
	if count := a.Count(a.history.reached(), a.stateLevels); count.IsInt64() {
		listing = engine.Listing{States: count.Int64(), Complete: a.complete}
	}
	a.task.Listed(listing)
}

// maxSiftedWidth is the most bits of a block that is sifted: it has an arc for each value.
const maxSiftedWidth = 10

// reorder sifts the states so far if their diagram has grown enough, and reports whether it changed the order.
func (a *attempt) reorder() bool {
	if !a.task.Uses(Sifting) || !a.wantsLassos() && len(a.openSafety()) == 0 {
		return false
	}
	sample := a.history.reached()
	size := a.Size(sample)
	if seen := a.Size(a.rings.seen); seen > size {
		sample, size = a.rings.seen, seen
	}
	if size < a.tuning.siftAt {
		return false
	}
	var places []int
	var sifted [][]bdd.Level
	var wide []bdd.Level
	for i, b := range a.order {
		var levels []bdd.Level
		for _, f := range b {
			levels = append(levels, a.levels[f]...)
		}
		if len(levels) > maxSiftedWidth {
			wide = append(wide, levels...)
		} else {
			places, sifted = append(places, i), append(sifted, levels)
		}
	}
	order, before, after := a.Sift(a.Exists(a.Cube(wide), sample), sifted, 1<<22+a.Steps())
	if a.tuning.siftAt = 3 * size; 3*after > 2*before {
		return false
	}
	a.tuning.siftAt = 2 * size
	old := slices.Clone(a.order)
	for i, place := range places {
		a.order[place] = old[places[order[i]]]
	}
	return true
}

// findLassos settles the open liveness goals, from the complete set of states.
func (a *attempt) findLassos() error {
	var formulas []*system.Formula
	for _, goal := range a.board.OpenLiveness(a.task) {
		formulas = append(formulas, a.task.Goals[goal].Lasso)
	}
	if len(formulas) == 0 {
		return nil
	}
	atoms := a.predicates(ltl.Atoms(formulas...))
	var skipped error
	for _, goal := range a.board.OpenLiveness(a.task) {
		proved := true
		for _, c := range ltl.Cases(a.task.Goals[goal].Lasso) {
			if !a.board.Entry(goal).Open() {
				proved = false
				break
			}
			region := a.Region()
			var l *loops
			if p := a.newProduct(c, atoms); p != nil {
				l = p.loops()
			}
			if l == nil {
				proved, skipped = false, errTooLarge
			} else if states, loop := l.find(a.history, a.tuning); states != nil {
				trace := a.trace(states)
				trace.Loop, proved = &system.Loop{To: loop, Move: a.moveBetween(states[len(states)-1], states[loop])}, false
				a.board.Reach(goal, trace, a.name)
			}
			region.Collect()
		}
		if proved {
			a.board.Prove(goal, nil, a.name)
		}
	}
	return skipped
}
