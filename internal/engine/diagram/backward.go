package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/engine"
)

// A backward search finds the states from which some safety goal can be reached. If no initial state
// is one, the others are an inductive invariant. Users' invariants are often close to inductive
// together, and then this ends long before the reachable states are known.
type backward struct {
	// goals includes those that are already proved, since they strengthen the others. It is nil until the search has begun.
	goals []int
	// states holds the goals' own states.
	states []bdd.Node
	// doomed holds the states so far. They are inside the constraint.
	doomed bdd.Node
	ended  bool
}

// smallDiagram is a number of nodes at which a backward search is worth going on with, however small the reached states are.
const smallDiagram = 1 << 15

// regresses reports whether the backward search is still of promise.
func (a *attempt) regresses() bool {
	return a.task.Uses(Backward) && !a.complete && !a.backward.ended && a.Size(a.backward.doomed) <= max(smallDiagram, a.Size(a.history.reached()))
}

// regress goes on with the backward search for about that many steps. It returns the invariant, or False.
func (a *attempt) regress(steps int64) bdd.Node {
	b := &a.backward
	if b.goals == nil && !a.try(steps, a.beginBackward) || b.ended {
		return bdd.False
	}
	var closed bool
	b.doomed, closed = a.Saturate(b.doomed, a.inside, a.all, bdd.Backward, steps)
	if a.Meets(b.doomed, a.history.reached()) {
		b.doomed, b.ended = bdd.False, true
	}
	if !closed || b.ended {
		return bdd.False
	}
	// A state outside the constraint has no successors, but may meet a goal.
	invariant, bad := a.And(a.inside, b.doomed.Not()), bdd.False
	if a.met(b.states, a.inside.Not()) != bdd.False {
		outside := a.And(a.step(invariant, bdd.Forward), a.inside.Not())
		for _, part := range b.states {
			bad = a.Or(bad, a.And(outside, part))
		}
	}
	if bad != bdd.False {
		b.doomed = a.Or(b.doomed, a.step(bad, bdd.Backward))
		return bdd.False
	}
	for _, goal := range b.goals {
		a.board.Prove(goal, nil, a.name)
	}
	b.ended = true
	return invariant
}

func (a *attempt) beginBackward() {
	var b backward
	safe := a.inside
	for goal, g := range a.targets {
		if entry := a.board.Entry(goal); g == nil || !g.translated || a.reachable[goal] || !entry.Open() && entry.SafeTo < engine.Unlimited {
			continue
		}
		b.goals, b.states = append(b.goals, goal), append(b.states, g.states...)
		for _, part := range slices.Concat(g.states, g.steps) {
			safe = a.And(safe, part.Not())
		}
	}
	b.doomed, b.ended = a.And(a.inside, safe.Not()), len(b.goals) == 0 || a.met(b.states, a.initial) != bdd.False
	a.backward = b
}
