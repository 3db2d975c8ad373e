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
	// reaching holds the states so far from which a goal is reached. They are inside the constraint.
	reaching bdd.Node
	ended    bool
}

// wantsBackward reports whether the backward search is worth going on with.
func (a *attempt) wantsBackward() bool {
	return a.task.Uses(Backward) && !a.complete && !a.backward.ended && a.Size(a.backward.reaching) <= max(smallDiagram, a.Size(a.history.reached()))
}

// searchBackward goes on with the backward search for about that many steps. It returns the invariant, or False.
func (a *attempt) searchBackward(steps int64) bdd.Node {
	b := &a.backward
	if b.goals == nil && !a.try(steps, a.beginBackward) || b.ended {
		return bdd.False
	}
	var closed bool
	b.reaching, closed = a.Saturate(b.reaching, a.inside, a.all, bdd.Backward, steps)
	if a.Meets(b.reaching, a.history.reached()) {
		b.reaching, b.ended = bdd.False, true
	}
	if !closed || b.ended {
		return bdd.False
	}
	// A state outside the constraint has no successors, but may meet a goal.
	invariant, bad := a.And(a.inside, b.reaching.Not()), bdd.False
	if a.met(b.states, a.inside.Not()) != bdd.False {
		outside := a.And(a.step(invariant, bdd.Forward), a.inside.Not())
		for _, part := range b.states {
			bad = a.Or(bad, a.And(outside, part))
		}
	}
	if bad != bdd.False {
		b.reaching = a.Or(b.reaching, a.step(bad, bdd.Backward))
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
	b.reaching, b.ended = a.And(a.inside, safe.Not()), len(b.goals) == 0 || a.met(b.states, a.initial) != bdd.False
	a.backward = b
}
