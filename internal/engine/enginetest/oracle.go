package enginetest

import (
	"fmt"
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// LassoDepth is the most steps that an Oracle tries for a lasso.
const LassoDepth = 4

// Oracle knows the whole state graph of a small system.
type Oracle struct {
	// States are the reachable states in breadth-first order, those outside the constraint included.
	States []system.State
	// Depths are the fewest steps to each of the States.
	Depths []int

	system     *system.System
	successors [][]int
}

// NewOracle searches the system, whose inputs must be Boolean.
func NewOracle(sys *system.System) *Oracle {
	o, numbers := &Oracle{system: sys}, map[string]int{}
	visit := func(from system.State, actions []system.Action, depth int) []int {
		var targets []int
		for _, action := range actions {
			for inputs := range choices(action) {
				state, enabled := sys.Apply(from, action, inputs)
				if !enabled {
					continue
				}
				key := fmt.Sprint(state)
				if _, seen := numbers[key]; !seen {
					numbers[key] = len(o.States)
					o.States, o.Depths = append(o.States, state), append(o.Depths, depth)
				}
				targets = append(targets, numbers[key])
			}
		}
		return targets
	}
	visit(nil, sys.Starts, 0)
	for i := 0; i < len(o.States); i++ { //nolint:intrange // the list grows
		targets := []int{i}
		if o.holds(o.States[i], sys.Constraint) {
			targets = append(targets, visit(o.States[i], sys.Actions, o.Depths[i]+1)...)
		}
		slices.Sort(targets)
		o.successors = append(o.successors, slices.Compact(targets))
	}
	return o
}

func choices(action system.Action) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for choice := range int64(1) << len(action.Inputs) {
			inputs := make([]int64, len(action.Inputs))
			for i := range inputs {
				inputs[i] = choice >> i & 1
			}
			if !yield(inputs) {
				return
			}
		}
	}
}

func (o *Oracle) holds(state system.State, t term.Term) bool {
	return o.system.Valuation(state, system.Action{}, nil).Holds(t)
}

// Distance is the fewest steps that reach the goal, or engine.Unlimited. A lasso of more than
// LassoDepth steps is not found.
func (o *Oracle) Distance(goal engine.Goal) int {
	if goal.Lasso != nil {
		return o.lassoDistance(goal.Lasso)
	}
	if o.canFire(nil, o.system.Starts, goal.Safety.Starts) {
		return 0
	}
	distance := engine.Unlimited
	for i, state := range o.States {
		if o.holds(state, goal.Safety.State) {
			distance = min(distance, o.Depths[i])
		} else if o.holds(state, o.system.Constraint) && o.canFire(state, o.system.Actions, goal.Safety.Steps) {
			distance = min(distance, o.Depths[i]+1)
		}
	}
	return distance
}

func (o *Oracle) canFire(state system.State, actions []system.Action, triggers []system.Trigger) bool {
	for _, trigger := range triggers {
		for inputs := range choices(actions[trigger.Action]) {
			if o.system.Valuation(state, actions[trigger.Action], inputs).Holds(trigger.When) {
				return true
			}
		}
	}
	return false
}

func (o *Oracle) lassoDistance(formula *system.Formula) int {
	distance := engine.Unlimited
	var walk func(path []int, edges []term.Valuation)
	walk = func(path []int, edges []term.Valuation) {
		last, steps := path[len(path)-1], len(path)-1
		if steps > LassoDepth || steps >= distance || !o.holds(o.States[last], o.system.Constraint) {
			return
		}
		for _, next := range o.successors[last] {
			longer := append(edges, edge(o.system, o.States[last], o.States[next])) //nolint:gocritic // a stack
			for loop, earlier := range path {
				if earlier == next && (lasso{longer, loop}).holds(formula, 0) {
					distance = min(distance, steps)
				}
			}
			walk(append(path, next), longer)
		}
	}
	for i := 0; i < len(o.States) && o.Depths[i] == 0; i++ {
		walk([]int{i}, nil)
	}
	return distance
}

// Reaches reports whether the trace is a run of the system that ends in the goal.
func (o *Oracle) Reaches(trace system.Trace, goal engine.Goal) bool {
	states, steps := o.system.States(trace), len(trace.Steps)
	if len(states) < steps || !o.constrained(states[:steps]) {
		return false
	}
	if goal.Lasso != nil {
		return len(states) > steps && o.closes(trace, states, goal.Lasso)
	}
	if trace.Loop != nil || slices.ContainsFunc(trace.Steps, func(m system.Move) bool { return m.Action == system.Stutter }) {
		return false
	}
	if len(states) > steps && o.holds(states[steps], goal.Safety.State) {
		return true
	}
	if steps == 0 {
		return o.system.Fires(nil, trace.Start, goal.Safety.Starts)
	}
	return o.system.Fires(states[steps-1], trace.Steps[steps-1], goal.Safety.Steps)
}

func (o *Oracle) constrained(states []system.State) bool {
	return !slices.ContainsFunc(states, func(state system.State) bool { return !o.holds(state, o.system.Constraint) })
}

func (o *Oracle) closes(trace system.Trace, states []system.State, formula *system.Formula) bool {
	if trace.Loop == nil {
		return false
	}
	trace.Steps = append(slices.Clone(trace.Steps), trace.Loop.Move)
	closed := o.system.States(trace)
	if len(closed) <= len(states) || !slices.Equal(closed[len(states)], states[trace.Loop.To]) || !o.constrained(closed) {
		return false
	}
	l := lasso{loop: trace.Loop.To}
	for i, state := range states {
		l.edges = append(l.edges, edge(o.system, state, closed[i+1]))
	}
	return l.holds(formula, 0)
}
