package infer

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/sample"
)

// A vocabulary collects distinct atoms in the graph of a system.
type vocabulary struct {
	*system.System
	atoms    []Atom
	seen     map[term.Term]bool
	integers []term.Term
}

// atomsOf adds terms to the system's graph: its Booleans, goals and own comparisons, the comparisons
// among its integers, and the linear equations that hold in the samples.
func atomsOf(task engine.Task, samples *sample.Set) []Atom {
	v := &vocabulary{System: task.System, seen: map[term.Term]bool{term.False: true}}
	for _, variable := range v.Vars {
		if v.Graph.IsInteger(variable.Now) {
			v.integers = append(v.integers, variable.Now)
		} else {
			v.add(variable.Now, 1)
		}
	}
	own, constants := v.ownComparisons()
	v.addRelations(samples)
	for i, x := range v.integers {
		for _, y := range slices.Concat(constants, v.integers[max(0, i-maxCompared):i]) {
			v.compare(x, y, 1)
			v.add(v.Graph.Arithmetic(term.OpEqual, x, y), 1)
		}
	}
	for _, comparison := range own {
		v.add(comparison, 1)
	}
	for _, goal := range task.Goals {
		v.add(goal.Safety.State, 2)
	}
	if len(v.integers) <= maxSummed {
		v.addSums(constants)
	}
	return v.atoms
}

func (v *vocabulary) add(t term.Term, weight int) {
	if !v.seen[t.Plain()] {
		v.seen[t.Plain()], v.atoms = true, append(v.atoms, Atom{t, [2]int{weight, weight}})
	}
}

func (v *vocabulary) compare(x, y term.Term, weight int) {
	v.add(v.Graph.Arithmetic(term.OpLessEqual, x, y), weight)
	v.add(v.Graph.Arithmetic(term.OpLessEqual, y, x), weight)
}

// ownComparisons lists the comparisons of the system that read only the state, and the numbers that they compare with.
func (v *vocabulary) ownComparisons() (comparisons, constants []term.Term) {
	var free []term.Term
	for i := range v.Graph.Len() {
		t := term.At(i)
		if op := v.Graph.Node(t).Op; op == term.OpVar && !v.seen[t] || op == term.OpIntVar && !slices.Contains(v.integers, t) {
			free = append(free, t)
		}
	}
	constants = []term.Term{v.Graph.Number(0)}
	support := v.Graph.Support(free)
	for i := 0; i < v.Graph.Len() && len(comparisons) < maxCompared*maxCompared; i++ {
		n := v.Graph.Node(term.At(i))
		if n.Op != term.OpLessEqual && n.Op != term.OpEqual || support.Reads(term.At(i)) {
			continue
		}
		comparisons = append(comparisons, term.At(i))
		for _, side := range []term.Term{n.A, n.B} {
			if v.Graph.Node(side).Op == term.OpNumber && len(constants) < maxConstants && !slices.Contains(constants, side) {
				constants = append(constants, side)
			}
		}
	}
	return comparisons, constants
}

func (v *vocabulary) addSums(constants []term.Term) {
	plus := func(x, y term.Term) term.Term { return v.Graph.Arithmetic(term.OpAdd, x, y) }
	for i, x := range v.integers {
		for j, y := range v.integers {
			if i != j {
				v.add(v.Graph.Arithmetic(term.OpLessEqual, x, plus(y, v.Graph.Number(1))), 2)
			}
			for _, z := range slices.Concat(v.integers, constants) {
				if j < i && z != x && z != y {
					v.compare(plus(x, y), z, 3)
				}
			}
		}
	}
}

// addRelations counts a Boolean as 0 or 1, unless there are too many.
func (v *vocabulary) addRelations(samples *sample.Set) {
	var related []int
	for i, variable := range v.Vars {
		if len(related) < maxRelated && (len(v.Vars) <= maxRelated || v.Graph.IsInteger(variable.Now)) {
			related = append(related, i)
		}
	}
	basis, point := AllRelations(len(related)), make([]int64, len(related))
	for i := 0; i < samples.Len() && len(basis) > 0; i++ {
		state := samples.State(i)
		for k, variable := range related {
			point[k] = state[variable]
		}
		basis = basis.Add(point)
	}
	g := v.Graph
	for _, relation := range basis {
		sum, hasInteger := g.Number(relation[len(related)]), false
		for k, variable := range related {
			switch x := v.Vars[variable].Now; {
			case relation[k] == 0:
			case g.IsInteger(x):
				sum, hasInteger = g.Arithmetic(term.OpAdd, sum, g.Arithmetic(term.OpMultiply, g.Number(relation[k]), x)), true
			default:
				sum = g.Arithmetic(term.OpAdd, sum, g.If(x, g.Number(relation[k]), g.Number(0)))
			}
		}
		if hasInteger {
			v.add(g.Arithmetic(term.OpEqual, sum, g.Number(0)), 1)
		}
	}
}
