package layout

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Stored is a value as writes to a Vector's Vars. They mean something only where Overflow is false.
type Stored struct {
	Writes []system.Write // ascending
	// Overflow is the condition that the value does not fit the layout.
	Overflow term.Term
}

type storer struct {
	*Vector
	Stored
	// complete asks for a write of every variable, changed or not.
	complete bool
}

// Store gives a variable a new value. Parts that are the vector's own values are not written.
func (a *Vector) Store(variable int, v *sym.Value) Stored {
	s := storer{Vector: a}
	s.store(a.cells[variable], v, term.True)
	slices.SortFunc(s.Writes, func(x, y system.Write) int { return x.Var - y.Var })
	return s.Stored
}

func (s *storer) write(variable int, t term.Term) {
	if t != s.Vars[variable] || s.complete {
		s.Writes = append(s.Writes, system.Write{Var: variable, Value: t})
	}
}

func (s *storer) overflow(conditions ...term.Term) {
	s.Overflow = s.b.Graph.Or(s.Overflow, s.b.Graph.All(conditions...))
}

func (s *storer) store(c *cell, v *sym.Value, active term.Term) {
	if v == c.value && active == c.active && !s.complete {
		return
	}
	s.b.Watch()
	conditions := s.storeAtoms(c, v, active)
	for k, part := range c.parts {
		if part != nil {
			holds := kind(k).holds(s.b, v)
			conditions = append(conditions, holds)
			part.store(s, v, s.b.Graph.And(active, holds))
		} else if kind(k) != integers {
			s.overflow(active, kind(k).holds(s.b, v))
		}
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
		} else if c.parts[integers] == nil || atom.Value.Const.Kind() != value.KindInt {
			s.overflow(active, atom.When)
		}
	}
	if v.IntWhen != term.False && c.parts[integers] == nil {
		fits := term.False
		for i, atom := range c.atoms {
			if atom.Kind() == value.KindInt {
				conditions[i] = s.b.Same(v, s.b.Of(atom))
				fits = s.b.Graph.Or(fits, conditions[i])
			}
		}
		s.overflow(active, v.IntWhen, fits.Not())
	}
	return conditions
}

// members lists v, which is a set where active holds.
func (s *storer) members(v *sym.Value, active term.Term) (members sym.Table) {
	s.b.Under(active, func() { members = s.b.List(v.Set) })
	return members
}
