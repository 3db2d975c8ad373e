package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A condition is a Streett pair. A loop through one of the raising states must go through one of the
// meeting states, or take one of the meeting steps.
type condition struct {
	raising, meeting bdd.Node
	steps            edges
}

// fairLoops is what a loop of a product must do.
type fairLoops struct {
	*product
	// allowed holds the steps that it may take.
	allowed    edges
	conditions []condition
}

// newFairLoops returns nil if the case has too many operators, or a condition that is raised by steps and not by states.
func (m *machine) newFairLoops(c ltl.Case[term.Term], atoms map[term.Term]*predicate) *fairLoops {
	p := m.newProduct(c, atoms)
	if p == nil {
		return nil
	}
	l, holds := &fairLoops{product: p, allowed: p.restrict(p.keeping, p.each(p.Persistent)...)}, p.tableau(promiseLevel)
	// These come first, because they rule out the many states in which a <> is still put off.
	for i, f := range p.operators {
		if f.Connective == ltl.Eventually {
			l.add(bdd.True, p.promise(i).not(), holds(f.Args[0]))
		}
	}
	for _, c := range p.Conditions {
		raises, ways := predicate{state: bdd.True}, []*system.Formula{c.Then}
		if c.If != nil {
			raises = holds(c.If)
		}
		if raises.moves != nil {
			return nil
		}
		if c.Then.Connective == ltl.Or {
			ways = c.Then.Args
		}
		l.add(raises.state, p.each(ways)...)
	}
	return l
}

// add takes the ways in which a condition can be met.
func (l *fairLoops) add(raising bdd.Node, ways ...predicate) {
	c, steps := condition{raising: raising}, predicate{moves: make([]bdd.Node, len(l.moves)+1)}
	for _, way := range ways {
		if way.moves == nil {
			c.meeting = l.Or(c.meeting, way.state)
		} else {
			steps = l.either(steps, way)
		}
	}
	c.steps = l.restrict(l.allowed, steps)
	l.conditions = append(l.conditions, c)
}

// stuttering keeps the states in which it is fair to stay for ever.
func (l *fairLoops) stuttering(set bdd.Node) bdd.Node {
	set = l.And(set, l.allowed.stutters())
	for _, c := range l.conditions {
		set = l.And(set, l.Or(c.raising.Not(), l.Or(c.meeting, c.steps.stutters())))
	}
	return set
}

// hull shrinks a set, and keeps every fair loop in it that has more than one state (Emerson and Lei, 1986).
//
// In the result every state has a predecessor besides itself, and every raising state can be reached
// from where its condition is met. So a component that no other leads to is fair, and the result is
// empty only if there is no such loop.
func (l *fairLoops) hull(set bdd.Node) bdd.Node {
	region := l.Region()
	for before := bdd.False; set != before && set != bdd.False; {
		before = set
		for _, c := range l.conditions {
			if l.Meets(set, c.raising) {
				met := l.And(set, l.Or(c.meeting, l.follow(set, c.steps, bdd.Forward)))
				set = l.And(set, l.Or(c.raising.Not(), l.Closure(met, set, l.allowed.changing, bdd.Forward)))
				region.Collect(&set, &before)
			}
		}
		for untrimmed := bdd.False; set != untrimmed; region.Collect(&set, &before, &untrimmed) {
			untrimmed = set
			set = l.And(set, l.Successors(set, l.allowed.changing, bdd.Forward))
			set = l.And(set, l.Successors(set, l.allowed.changing, bdd.Backward))
		}
	}
	return set
}

// find returns the states of a lasso, and the index of the one that follows the last; or nil.
func (l *fairLoops) find(stems *history, shortestSteps int64) ([]system.State, int) {
	candidates := l.And(stems.reached(), l.allowed.from)
	if stutters := l.stuttering(candidates); stutters != bdd.False {
		path := stems.shortPathTo(stutters, shortestSteps)
		return system.EarliestLoop(l.decodeAll(path), len(path)-1)
	}
	for set := l.hull(candidates); set != bdd.False; {
		stem := stems.shortPathTo(set, shortestSteps)
		entry := stem[len(stem)-1]
		ancestors := l.Closure(entry, set, l.allowed.changing, bdd.Backward)
		component := l.Closure(entry, ancestors, l.allowed.changing, bdd.Forward)
		switch set = l.hull(component); set {
		case component:
			return system.EarliestLoop(l.decodeAll(slices.Concat(stem[:len(stem)-1], l.around(entry, component))), len(stem)-1)
		case bdd.False:
			if set = l.hull(l.And(ancestors, component.Not())); set == bdd.False {
				panic("the hull of the fair loops holds none")
			}
		}
	}
	return nil, 0
}

// around returns the states of a fair loop in a fair component, from the entry on. It walks to each
// unmet condition in turn.
func (l *fairLoops) around(entry, component bdd.Node) []bdd.Node {
	walk := []bdd.Node{entry}
	inside := stateGraph{l.Manager, l.variables, func(set bdd.Node, d bdd.Direction) bdd.Node {
		return l.And(component, l.Successors(set, l.allowed.changing, d))
	}}
	walkTo := func(target bdd.Node) { walk = append(walk, inside.rings(walk[len(walk)-1]).pathTo(target)[1:]...) }
	for {
		switch i := slices.IndexFunc(l.conditions, func(c condition) bool { return l.isUnmet(c, walk) }); {
		case i >= 0:
			c := l.conditions[i]
			if walkTo(l.And(component, l.Or(c.meeting, l.follow(component, c.steps, bdd.Backward)))); !l.Meets(walk[len(walk)-1], c.meeting) {
				walk = append(walk, inside.one(l.And(component, l.follow(walk[len(walk)-1], c.steps, bdd.Forward))))
			}
		case len(walk) == 1:
			walkTo(inside.step(entry, bdd.Backward))
			walk = append(walk, entry)
		case walk[len(walk)-1] != entry:
			walkTo(entry)
		default:
			return walk[:len(walk)-1]
		}
	}
}

func (l *fairLoops) isUnmet(c condition, walk []bdd.Node) bool {
	raised := false
	for i, state := range walk {
		if l.Meets(state, c.meeting) || i > 0 && l.Meets(state, l.follow(walk[i-1], c.steps, bdd.Forward)) {
			return false
		}
		raised = raised || l.Meets(state, c.raising)
	}
	return raised
}
