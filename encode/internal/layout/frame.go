package layout

import (
	"math/bits"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Frame is one state of a layout, as fresh variables of a graph. Each state has one assignment:
// a position that is absent holds its first alternative, with all other bits false.
type Frame struct {
	b     *sym.Builder
	cells []*cell

	// Vars are the Booleans and integers of the state.
	Vars []term.Term
	// OneHot lists groups of Vars, by index, of which exactly one is true.
	OneHot [][]int
	// Values are the state variables.
	Values []*sym.Value
}

// A cell is a shape with its variables, which it names by their index.
type cell struct {
	*shape
	value  *sym.Value
	active term.Term // that the position exists

	// selector chooses among the atoms, the word, the set and the function, in that order.
	selector selector
	digits   []int
	members  slots
	entries  slots
	length   *cell // of a sequence, whose entries then have no bits of their own
	children []*cell
}

// A selector has no variable for one alternative, one for two, and else one for each.
type selector struct{ first, size int }

// slots are the rows of a table.
type slots struct {
	keys sym.Table
	bits []int // absent where the row has no bit
}

const absent = -1

// Frame allocates a state.
func (l *Layout) Frame(b *sym.Builder) *Frame {
	f := &Frame{b: b}
	for _, s := range l.shapes {
		c := f.cell(s, term.True)
		f.cells, f.Values = append(f.cells, c), append(f.Values, c.value)
	}
	return f
}

func (f *Frame) add(variable term.Term) int {
	f.Vars = append(f.Vars, variable)
	return len(f.Vars) - 1
}

func (s *shape) alternatives() int {
	n := len(s.atoms)
	for _, present := range []bool{s.word != nil, s.set != nil, s.fn != nil} {
		if present {
			n++
		}
	}
	return n
}

func (f *Frame) selector(size int) (selector, []term.Term) {
	chosen, conditions := selector{len(f.Vars), size}, f.b.Graph.OneHot(size)
	switch {
	case size == 2:
		f.add(conditions[1])
	case size > 2:
		group := make([]int, size)
		for i, condition := range conditions {
			group[i] = f.add(condition)
		}
		f.OneHot = append(f.OneHot, group)
	}
	return chosen, conditions
}

func (f *Frame) cell(s *shape, active term.Term) *cell {
	c := &cell{shape: s, active: active}
	var conditions []term.Term
	c.selector, conditions = f.selector(s.alternatives())
	next := func() (condition term.Term) {
		condition, conditions = conditions[0], conditions[1:]
		return condition
	}
	var parts sym.Parts
	for _, atom := range s.atoms {
		parts.Atoms = append(parts.Atoms, sym.Choice{When: next(), Value: f.b.Of(atom)})
	}
	if s.word != nil {
		parts.IntWhen, parts.Int = next(), f.word(c)
	}
	if s.set != nil {
		var members sym.Table
		c.members, members = f.slots(s.set)
		parts.SetWhen, parts.Set = next(), f.b.Members(members).Set
	}
	if s.fn != nil {
		parts.FuncWhen = next()
		parts.Func = f.function(c, f.b.Graph.And(active, parts.FuncWhen))
	}
	c.value = f.b.Make(parts)
	return c
}

func (f *Frame) word(c *cell) number.Int {
	if c.word.unbounded {
		c.digits = []int{f.add(f.b.Graph.IntVar())}
		return number.Unbounded(f.Vars[c.digits[0]])
	}
	digits := make([]term.Term, bits.Len64(uint64(c.word.hi-c.word.lo)))
	for i := range digits {
		digits[i] = f.b.Graph.Var()
		c.digits = append(c.digits, f.add(digits[i]))
	}
	return number.FromBits(digits, c.word.lo, c.word.hi)
}

// slots also returns the rows, each present where its bit is set.
func (f *Frame) slots(t *table) (slots, sym.Table) {
	s := slots{make(sym.Table, len(t.rows)), make([]int, len(t.rows))}
	rows := make(sym.Table, len(t.rows))
	for i, r := range t.rows {
		s.keys[i], s.bits[i] = sym.Entry{When: term.True, Key: f.b.Of(r.key)}, absent
		if rows[i] = s.keys[i]; r.optional && !t.sequence {
			rows[i].When = f.b.Graph.Var()
			s.bits[i] = f.add(rows[i].When)
		}
	}
	return s, rows
}

func (f *Frame) function(c *cell, active term.Term) (rows sym.Table) {
	c.entries, rows = f.slots(c.fn)
	if c.fn.sequence {
		lengths := &shape{}
		for n := c.fn.shortest(); n <= len(rows); n++ {
			lengths.atoms = append(lengths.atoms, value.Int(n))
		}
		c.length = f.cell(lengths, active)
		for i := range rows {
			rows[i].When = f.b.LessEqual(rows[i].Key, c.length.value)
		}
	}
	for i, r := range c.fn.rows {
		child := f.cell(r.child, f.b.Graph.And(active, rows[i].When))
		c.children, rows[i].Value = append(c.children, child), child.value
	}
	return rows
}

// Decode gives an assignment of Vars its meaning.
func (f *Frame) Decode(state system.State) value.State {
	decoded := make(value.State, len(f.cells))
	for i, c := range f.cells {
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
	switch {
	case chosen < len(c.atoms):
		return c.atoms[chosen]
	case c.word != nil && chosen == len(c.atoms):
		var n int64
		for i, digit := range c.digits {
			n |= state[digit] << i
		}
		if !c.word.unbounded && n > c.word.hi {
			n += 2 * c.word.lo
		}
		return value.Int(n)
	case c.fn != nil && chosen == c.selector.size-1:
		return c.decodeFunction(state)
	}
	var members []value.Value
	for i, bit := range c.members.bits {
		if state[bit] != 0 {
			members = append(members, c.set.rows[i].key)
		}
	}
	return value.SortedSet(members)
}

func (c *cell) decodeFunction(state system.State) value.Value {
	n := len(c.children)
	if c.length != nil {
		n = c.fn.shortest() + c.length.selector.chosen(state)
	}
	var keys, values []value.Value
	for i, bit := range c.entries.bits[:n] {
		if bit == absent || state[bit] != 0 {
			keys, values = append(keys, c.fn.rows[i].key), append(values, c.children[i].decode(state))
		}
	}
	return value.NewFunc(value.SortedSet(keys), values)
}
