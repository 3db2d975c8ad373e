package layout

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Stored is a value as writes to a Frame's Vars. They mean something only where Miss is false.
type Stored struct {
	Writes []system.Write // ascending
	// Miss is the condition that the value does not fit the layout.
	Miss term.Term
}

type storer struct {
	*Frame
	Stored
}

// Store gives a variable a new value. Parts that are the frame's own values are not written.
func (f *Frame) Store(variable int, v *sym.Value) Stored {
	s := storer{Frame: f}
	s.store(f.cells[variable], v, term.True)
	slices.SortFunc(s.Writes, func(x, y system.Write) int { return x.Var - y.Var })
	return s.Stored
}

func (s *storer) write(variable int, t term.Term) {
	if t != s.Vars[variable] {
		s.Writes = append(s.Writes, system.Write{Var: variable, Value: t})
	}
}

func (s *storer) miss(conditions ...term.Term) {
	s.Miss = s.b.Graph.Or(s.Miss, s.b.Graph.All(conditions...))
}

func (s *storer) store(c *cell, v *sym.Value, active term.Term) {
	if v == c.value && active == c.active {
		return
	}
	s.b.Watch()
	g, conditions := s.b.Graph, s.storeAtoms(c, v, active)
	if c.word != nil {
		conditions = append(conditions, s.b.IsInteger(v))
		s.storeWord(c, v, g.And(active, s.b.IsInteger(v)))
	}
	if c.set != nil {
		conditions = append(conditions, v.SetWhen)
		s.storeSet(c, v, g.And(active, v.SetWhen))
	} else {
		s.miss(active, v.SetWhen)
	}
	if c.fn != nil {
		conditions = append(conditions, v.FuncWhen)
		s.storeFunction(c, v, g.And(active, v.FuncWhen))
	} else {
		s.miss(active, v.FuncWhen)
	}
	s.choose(c.selector, conditions, active)
}

func (s *storer) choose(chosen selector, conditions []term.Term, active term.Term) {
	switch g := s.b.Graph; {
	case chosen.size == 2:
		s.write(chosen.first, g.And(active, conditions[1]))
	case chosen.size > 2:
		s.write(chosen.first, g.Implies(active, conditions[0]))
		for i := 1; i < chosen.size; i++ {
			s.write(chosen.first+i, g.And(active, conditions[i]))
		}
	}
}

// storeAtoms returns, for each atom of the cell, the condition that v is that atom.
func (s *storer) storeAtoms(c *cell, v *sym.Value, active term.Term) []term.Term {
	conditions := make([]term.Term, len(c.atoms), c.selector.size)
	for _, atom := range v.Atoms {
		if i, found := slices.BinarySearchFunc(c.atoms, atom.Value.Const, value.Compare); found {
			conditions[i] = atom.When
		} else if c.word == nil || atom.Value.Const.Kind() != value.KindInt {
			s.miss(active, atom.When)
		}
	}
	if v.IntWhen != term.False && c.word == nil {
		fits := term.False
		for i, atom := range c.atoms {
			if atom.Kind() == value.KindInt {
				conditions[i] = s.b.Same(v, s.b.Of(atom))
				fits = s.b.Graph.Or(fits, conditions[i])
			}
		}
		s.miss(active, v.IntWhen, fits.Not())
	}
	return conditions
}

func (s *storer) storeWord(c *cell, v *sym.Value, active term.Term) {
	g, numbers, n := s.b.Graph, s.b.Numbers, s.b.AsInteger(v)
	if c.word.unbounded {
		s.write(c.digits[0], g.If(active, numbers.Term(n), g.Number(0)))
		return
	}
	s.miss(active, numbers.Between(n, c.word.lo, c.word.hi).Not())
	n = numbers.Bound(n, c.word.lo, c.word.hi)
	for i, digit := range c.digits {
		s.write(digit, g.And(active, n.Bit(i)))
	}
}

func (s *storer) storeSet(c *cell, v *sym.Value, active term.Term) {
	var members sym.Table
	s.b.Under(active, func() { members = s.b.List(v.Set) })
	rows, outside := s.b.Align(members, c.members.keys)
	s.miss(active, outside)
	for i, bit := range c.members.bits {
		s.write(bit, s.b.Graph.And(active, rows[i].When))
	}
}

func (s *storer) storeFunction(c *cell, v *sym.Value, active term.Term) {
	if c.length != nil {
		s.storeSequence(c, v, active)
		return
	}
	rows, outside := s.b.Align(v.Func, c.entries.keys)
	s.miss(active, outside)
	for i, bit := range c.entries.bits {
		entry, present := rows[i], active
		if bit == absent {
			s.miss(active, entry.When.Not())
		} else {
			present = s.b.Graph.And(active, entry.When)
			s.write(bit, present)
		}
		s.store(c.children[i], entry.Value, present)
	}
}

func (s *storer) storeSequence(c *cell, v *sym.Value, active term.Term) {
	var elements []sym.Choice
	isSequence := term.True
	s.b.Under(active, func() { elements, isSequence = s.b.Elements(v) })
	s.miss(active, isSequence.Not())
	s.store(c.length, s.b.Length(elements), active)
	for i, child := range c.children {
		if i < len(elements) {
			s.store(child, elements[i].Value, s.b.Graph.And(active, elements[i].When))
		} else {
			s.store(child, s.b.Undefined(), term.False)
		}
	}
}
