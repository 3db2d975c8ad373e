package diagram

import (
	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
)

// findLassos settles the open liveness goals, from the complete set of states.
func (a *attempt) findLassos() {
	a.refuteCases(func(goal int, l *fairLoops) bool {
		if l == nil {
			a.gaveUp = errTooLarge
			return false
		}
		states, loop := l.find(l.reach(a.history, a.tuning.firstSlice), a.tuning.shortestSteps)
		if states != nil {
			a.board.Reach(goal, a.trace(append(states, states[loop])).Closed(loop), a.name)
		}
		return states == nil
	})
}

// proveWithin proves the liveness goals that have no fair loop even among the states of an invariant.
// That can be far harder than among the reachable ones, so it gets as much work as has been done so far.
func (a *attempt) proveWithin(invariant bdd.Node) {
	a.try(a.Steps()+a.tuning.buildSteps, func() {
		a.refuteCases(func(_ int, l *fairLoops) bool {
			if l == nil {
				return false
			}
			candidates := a.And(l.reach(&history{a.history.stateGraph, []bdd.Node{invariant}}, a.tuning.firstSlice).reached(), l.allowed.from)
			return l.stuttering(candidates) == bdd.False && l.hull(candidates) == bdd.False
		})
	})
}

// refuteCases proves each open liveness goal of which all cases are refuted. The fairLoops are nil for a case that is too large.
func (a *attempt) refuteCases(refuted func(goal int, l *fairLoops) bool) {
	goals := a.board.OpenLiveness(a.task)
	formulas := make([]*system.Formula, len(goals))
	for i, goal := range goals {
		formulas[i] = a.task.Goals[goal].Lasso
	}
	atoms := a.predicates(ltl.Atoms(formulas...))
	for i, goal := range goals {
		proved := true
		for _, c := range ltl.Cases(formulas[i]) {
			region := a.Region()
			proved = a.board.Entry(goal).Open() && refuted(goal, a.newFairLoops(c, atoms)) && proved
			region.Collect()
		}
		if proved {
			a.board.Prove(goal, nil, a.name)
		}
	}
}
