package layout

import (
	"sync"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Vector is one state of a layout, as fresh variables of a graph. A position that is absent holds
// its first alternative, with all other bits false, so that it has one assignment.
type Vector struct {
	b     *sym.Builder
	cells []*cell

	// Vars are the Booleans and integers of the state.
	Vars []term.Term
	// OneHot lists groups of Vars, by index, of which exactly one is true.
	OneHot [][]int
	// Words lists the digits of each binary number, by index, least significant first.
	Words [][]int
	// Values are the state variables.
	Values []*sym.Value
}

// A cell is a shape with its variables, which it names by their index.
type cell struct {
	atoms  []value.Value
	parts  [kinds]cellPart
	value  *sym.Value
	active term.Term // that the position exists
	// selector chooses among the atoms and then the parts, in their order.
	selector selector
}

// A selector has no variable for one alternative, one for two, and else one for each.
type selector struct{ first, size int }

// Allocate makes the variables of one state.
func (l *Layout) Allocate(b *sym.Builder) *Vector {
	a := &Vector{b: b}
	for _, s := range l.shapes {
		c := a.cell(s, term.True)
		a.cells, a.Values = append(a.cells, c), append(a.Values, c.value)
	}
	return a
}

func (a *Vector) add(variable term.Term) int {
	a.Vars = append(a.Vars, variable)
	return len(a.Vars) - 1
}

func (a *Vector) selector(size int) (selector, []term.Term) {
	chosen, conditions := selector{len(a.Vars), size}, a.b.Graph.OneHot(size)
	switch {
	case size == 2:
		a.add(conditions[1])
	case size > 2:
		group := make([]int, size)
		for i, condition := range conditions {
			group[i] = a.add(condition)
		}
		a.OneHot = append(a.OneHot, group)
	}
	return chosen, conditions
}

func (a *Vector) cell(s *shape, active term.Term) *cell {
	a.b.Watch()
	c := &cell{atoms: s.atoms, active: active}
	var conditions []term.Term
	c.selector, conditions = a.selector(s.alternatives())
	var parts sym.Parts
	for i, atom := range s.atoms {
		parts.Atoms = append(parts.Atoms, sym.Choice{When: conditions[i], Value: a.b.Of(atom)})
	}
	conditions = conditions[len(s.atoms):]
	for k, f := range s.present() {
		c.parts[k] = f.allocate(a, conditions[0], a.b.Graph.And(active, conditions[0]), &parts)
		conditions = conditions[1:]
	}
	c.value = a.b.Make(parts)
	return c
}

// Decode gives an assignment of Vars its meaning.
func (a *Vector) Decode(state system.State) value.State {
	decoded := make(value.State, len(a.cells))
	for i, c := range a.cells {
		decoded[i] = c.decode(state)
	}
	return decoded
}

func (s selector) chosen(state system.State) int {
	if s.size == 2 {
		return int(state[s.first])
	}
	for i := 1; i < s.size; i++ {
		if state[s.first+i] != 0 {
			return i
		}
	}
	return 0
}

func (c *cell) decode(state system.State) value.Value {
	chosen := c.selector.chosen(state)
	if chosen < len(c.atoms) {
		return c.atoms[chosen]
	}
	for _, part := range c.parts {
		if part != nil {
			if chosen == len(c.atoms) {
				return part.decode(state)
			}
			chosen--
		}
	}
	// No value is ever stored in a position that has no alternative.
	return value.SortedSet(nil)
}

// Encoder returns the inverse of Decode, which reports whether the state fits. That is safe for concurrent use.
func (l *Layout) Encoder(names *value.Names) func(value.State) (system.State, bool) {
	var mutex sync.Mutex
	var a *Vector
	return func(state value.State) (system.State, bool) {
		mutex.Lock()
		defer mutex.Unlock()
		if a == nil {
			a = l.Allocate(sym.NewBuilder(names, func() {}))
		}
		return a.encode(state)
	}
}

// encode stores known values, whose writes are constants.
func (a *Vector) encode(state value.State) (system.State, bool) {
	assignment, valuation := make(system.State, len(a.Vars)), a.b.Graph.Valuation(map[term.Term]int64{})
	for variable, v := range state {
		s := storer{Vector: a, complete: true}
		if s.store(a.cells[variable], a.b.Of(v), term.True); s.Overflow != term.False {
			return nil, false
		}
		for _, write := range s.Writes {
			assignment[write.Var] = valuation.Of(write.Value)
		}
	}
	return assignment, true
}
