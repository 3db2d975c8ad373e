package layout

import (
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// A position with more integers than this holds them in binary.
const maxIntegerAtoms = 16

// A shape is the set of values that one position of the state can hold: a variable, or an entry of
// a function in one.
type shape struct {
	atoms []value.Value // ascending scalars; none is an integer if there is a form for integers
	forms [kinds]form

	// spent counts the rounds in which symbolic passes have added integers or keys. It stops a
	// counter or a queue that nothing local bounds.
	spent spending
	// guessed says that no sample has had a value here.
	guessed bool
}

func emptyShapes(n int) []*shape {
	shapes := make([]*shape, n)
	for i := range shapes {
		shapes[i] = &shape{}
	}
	return shapes
}

func mappedShapes(shapes []*shape, rename renaming) []*shape {
	copies := make([]*shape, len(shapes))
	for i, s := range shapes {
		copies[i] = s.mapped(rename)
	}
	return copies
}

func (s *shape) clone() *shape { return s.mapped(nil) }

func (s *shape) mapped(rename renaming) *shape {
	if s == nil {
		return nil
	}
	copied := &shape{atoms: slices.Clone(s.atoms), spent: s.spent, guessed: s.guessed}
	if rename != nil {
		for i, atom := range s.atoms {
			copied.atoms[i] = rename(atom)
		}
		slices.SortFunc(copied.atoms, value.Compare)
	}
	for k, f := range s.present() {
		copied.forms[k] = f.mapped(rename)
	}
	return copied
}

// present yields the forms that the shape has.
func (s *shape) present() iter.Seq2[kind, form] {
	return func(yield func(kind, form) bool) {
		for k, f := range s.forms {
			if f != nil && !yield(kind(k), f) {
				return
			}
		}
	}
}

func (s *shape) alternatives() int {
	n := len(s.atoms)
	for range s.present() {
		n++
	}
	return n
}

// size counts the atoms and keys of the position itself.
func (s *shape) size() int {
	size := len(s.atoms)
	for _, f := range s.present() {
		size += f.size()
	}
	return size
}

// ensure returns the form for sets or for functions, and whether it is new.
func (s *shape) ensure(k kind) (form, bool) {
	missing := s.forms[k] == nil
	if missing && k == sets {
		s.forms[k] = &bitSet{}
	} else if missing {
		s.forms[k] = &entries{sequence: true}
	}
	return s.forms[k], missing
}

// add makes room for v, and reports whether there was none. That renews the position's allowances.
func (s *shape) add(v value.Value) (grew bool) {
	size := s.size()
	switch v.Kind() {
	case value.KindSet:
		f, isNew := s.ensure(sets)
		grew = f.add(v) || isNew
	case value.KindFunc:
		f, isNew := s.ensure(functions)
		grew = f.add(v) || isNew
	default:
		grew = s.addAtom(v)
	}
	if grew && s.size() != size {
		s.spent = spending{}
	}
	return grew
}

func (s *shape) holdsAtom(v value.Value) bool {
	if n, ok := v.(value.Int); ok && s.word() != nil {
		return s.word().holds(int64(n))
	}
	_, found := slices.BinarySearchFunc(s.atoms, v, value.Compare)
	return found
}

func (s *shape) addAtom(v value.Value) bool {
	if s.holdsAtom(v) {
		return false
	}
	if n, ok := v.(value.Int); ok && (s.word() != nil || len(s.integers()) == maxIntegerAtoms) {
		return s.addWord(wordAround(int64(n), int64(n)))
	}
	i, _ := slices.BinarySearchFunc(s.atoms, v, value.Compare)
	s.atoms = slices.Insert(s.atoms, i, v)
	return true
}

func (s *shape) integers() []int64 {
	var integers []int64
	for _, atom := range s.atoms {
		if n, ok := atom.(value.Int); ok {
			integers = append(integers, int64(n))
		}
	}
	return integers
}

func (s *shape) word() *word {
	w, _ := s.forms[integers].(*word)
	return w
}

// addWord makes room for w, and moves the integer atoms into the word.
func (s *shape) addWord(w word) bool {
	old := s.word()
	if old != nil {
		w.merged(old)
	}
	for _, n := range s.integers() {
		w.add(value.Int(n))
	}
	s.forms[integers] = &w
	s.atoms = slices.DeleteFunc(s.atoms, func(atom value.Value) bool { return atom.Kind() == value.KindInt })
	return old == nil || *old != w
}

// merge makes room for all that other holds.
func (s *shape) merge(other *shape) {
	s.guessed = other.guessed && (s.guessed || s.alternatives() == 0)
	if w := other.word(); w != nil {
		s.addWord(*w)
	}
	for _, atom := range other.atoms {
		s.addAtom(atom)
	}
	for k, f := range other.present() {
		if s.forms[k] == nil {
			s.forms[k] = f.mapped(nil)
		} else {
			s.forms[k] = s.forms[k].merged(f)
		}
	}
	s.spent = s.spent.merged(other.spent)
}

func (s *shape) generalise() {
	for _, f := range s.present() {
		f.generalise()
	}
}
