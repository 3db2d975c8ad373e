package layout

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// A position with more integers than this holds them in binary.
const maxIntegerAtoms = 16

// A shape is the set of values that one position of the state can hold: a variable, or an entry of
// a function in one.
type shape struct {
	atoms []value.Value // ascending scalars; none is an integer if word is set
	word  *word
	set   *table
	fn    *table

	// spent counts the rounds in which symbolic passes have added integers or keys. It stops a
	// counter or a queue that nothing local bounds.
	spent spending
}

// A word is the integers lo..hi, where hi+1 is a power of two and lo is zero or -hi-1.
type word struct {
	lo, hi    int64
	unbounded bool
}

// A table is the possible members of a set, or the possible keys of a function.
type table struct {
	rows []row // ascending
	// sequence says that every function seen has the domain 1..n.
	sequence bool
}

type row struct {
	key      value.Value
	optional bool
	child    *shape // nil in a set
}

func (s *shape) clone() *shape {
	if s == nil {
		return nil
	}
	return &shape{slices.Clone(s.atoms), s.word, s.set.clone(), s.fn.clone(), s.spent}
}

func (t *table) clone() *table {
	if t == nil {
		return nil
	}
	rows := slices.Clone(t.rows)
	for i := range rows {
		rows[i].child = rows[i].child.clone()
	}
	return &table{rows, t.sequence}
}

func (t *table) find(key value.Value) (int, bool) {
	return slices.BinarySearchFunc(t.rows, key, func(r row, key value.Value) int { return value.Compare(r.key, key) })
}

// ensure returns the row with the key, and whether it is new.
func (t *table) ensure(key value.Value) (*row, bool) {
	i, found := t.find(key)
	if !found {
		t.rows = slices.Insert(t.rows, i, row{key: key, optional: true})
	}
	return &t.rows[i], !found
}

// add makes room for v, and reports whether there was none. A guess that has proved too small may go on.
func (s *shape) add(v value.Value) (grew bool) {
	size := s.size()
	defer func() {
		if s.size() != size {
			s.spent = spending{}
		}
	}()
	switch v := v.(type) {
	case *value.Set:
		if grew = s.set == nil; grew {
			s.set = &table{}
		}
		for _, element := range v.Elements() {
			_, added := s.set.ensure(element)
			grew = grew || added
		}
		return grew
	case *value.Func:
		return s.addFunction(v)
	default:
		return s.addAtom(v)
	}
}

// size counts the atoms and keys of the position itself.
func (s *shape) size() int {
	size := len(s.atoms)
	for _, t := range [...]*table{s.set, s.fn} {
		if t != nil {
			size += len(t.rows)
		}
	}
	return size
}

func (s *shape) addFunction(f *value.Func) (grew bool) {
	first := s.fn == nil
	if first {
		s.fn = &table{sequence: true}
	}
	grew = first || s.fn.sequence && !f.IsSequence()
	s.fn.sequence = s.fn.sequence && f.IsSequence()
	for i, result := range f.Values() {
		r, added := s.fn.ensure(f.Key(i))
		if added {
			r.child, r.optional = &shape{}, !first
		}
		grew = r.child.add(result) || grew
	}
	if len(s.fn.rows) == f.Len() {
		return grew
	}
	for i, r := range s.fn.rows {
		if _, present := f.Index(r.key); !present && !r.optional {
			s.fn.rows[i].optional, grew = true, true
		}
	}
	return grew
}

func (s *shape) holdsAtom(v value.Value) bool {
	if n, ok := v.(value.Int); ok && s.word != nil {
		return s.word.unbounded || s.word.lo <= int64(n) && int64(n) <= s.word.hi
	}
	_, found := slices.BinarySearchFunc(s.atoms, v, value.Compare)
	return found
}

func (s *shape) addAtom(v value.Value) bool {
	if s.holdsAtom(v) {
		return false
	}
	if n, ok := v.(value.Int); ok && (s.word != nil || len(s.integers()) == maxIntegerAtoms) {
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

func wordAround(lo, hi int64) word {
	w := word{hi: min(int64(1)<<bits.Len64(uint64(max(hi, ^lo, 1)))-1, math.MaxInt32)}
	if lo < 0 {
		w.lo = ^w.hi
	}
	return w
}

func (s *shape) addWord(w word) bool {
	bounds := append(s.integers(), w.lo, w.hi)
	unbounded := w.unbounded
	if s.word != nil {
		bounds, unbounded = append(bounds, s.word.lo, s.word.hi), unbounded || s.word.unbounded
	}
	joined := word{unbounded: true}
	if !unbounded {
		joined = wordAround(slices.Min(bounds), slices.Max(bounds))
	}
	grew := s.word == nil || *s.word != joined
	s.word = &joined
	s.atoms = slices.DeleteFunc(s.atoms, func(atom value.Value) bool { return atom.Kind() == value.KindInt })
	return grew
}

// merge makes room for all that other holds.
func (s *shape) merge(other *shape) {
	if other.word != nil {
		s.addWord(*other.word)
	}
	for _, atom := range other.atoms {
		s.addAtom(atom)
	}
	s.set, s.fn, s.spent = s.set.merged(other.set), s.fn.merged(other.fn), s.spent.merged(other.spent)
}

func (t *table) merged(other *table) *table {
	if t == nil {
		return other.clone()
	}
	if other == nil {
		return t
	}
	t.sequence = t.sequence && other.sequence
	for i, r := range t.rows {
		if _, shared := other.find(r.key); !shared {
			t.rows[i].optional = true
		}
	}
	for _, theirs := range other.rows {
		ours, added := t.ensure(theirs.key)
		ours.optional = ours.optional || theirs.optional
		if added {
			ours.child = theirs.child.clone()
		} else if ours.child != nil {
			ours.child.merge(theirs.child)
		}
	}
	return t
}

// isCollection picks out queues and maps, whose entries are alike, from records and fixed tuples.
func (t *table) isCollection() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.optional && r.key.Kind() != value.KindString })
}

// generalise lets each entry of a collection hold what any of them does.
func (s *shape) generalise() {
	if s.fn == nil {
		return
	}
	if !s.fn.isCollection() {
		for _, r := range s.fn.rows {
			r.child.generalise()
		}
		return
	}
	common := s.fn.anyChild()
	common.generalise()
	for i := range s.fn.rows {
		s.fn.rows[i].child = common.clone()
	}
}

func (t *table) anyChild() *shape {
	common := &shape{}
	for _, r := range t.rows {
		common.merge(r.child)
	}
	return common
}

// shortest is the least length of a sequence.
func (t *table) shortest() int {
	if i := slices.IndexFunc(t.rows, func(r row) bool { return r.optional }); i >= 0 {
		return i
	}
	return len(t.rows)
}
