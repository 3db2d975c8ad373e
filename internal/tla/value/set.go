package value

import "slices"

// Set is a finite set, with its elements in ascending order.
type Set struct {
	elements []Value
	hash     uint64
}

// NewSet sorts the elements and drops repeats. It takes the slice over.
func NewSet(elements ...Value) *Set {
	slices.SortFunc(elements, Compare)
	return SortedSet(slices.CompactFunc(elements, Equal))
}

// SortedSet is NewSet for elements that are already strictly ascending.
func SortedSet(elements []Value) *Set {
	return &Set{elements, hashAll(uint64(KindSet), elements)}
}

// Kind implements Value.
func (*Set) Kind() Kind { return KindSet }

// Hash implements Value.
func (s *Set) Hash() uint64 { return s.hash }

// Len is the number of elements.
func (s *Set) Len() int { return len(s.elements) }

// Elements lists the elements in ascending order. The caller must not change the slice.
func (s *Set) Elements() []Value { return s.elements }

// Index is the position of v among the elements.
func (s *Set) Index(v Value) (int, bool) {
	// Pointers and hashes are so quick to compare that a short scan beats a search.
	if len(s.elements) <= 32 {
		switch v := v.(type) {
		case *Func:
			for i, element := range s.elements {
				if f, ok := element.(*Func); ok && f.hash == v.hash && Equal(f, v) {
					return i, true
				}
			}
			return 0, false
		case Int:
			for i, element := range s.elements {
				if n, ok := element.(Int); ok && n == v {
					return i, true
				}
			}
			return 0, false
		case *String:
			return scan(s.elements, v)
		case *Model:
			return scan(s.elements, v)
		}
	}
	return slices.BinarySearchFunc(s.elements, v, Compare)
}

func scan[P *String | *Model](elements []Value, wanted P) (int, bool) {
	for i, element := range elements {
		if p, ok := element.(P); ok && p == wanted {
			return i, true
		}
	}
	return 0, false
}

// Has reports whether v is an element.
func (s *Set) Has(v Value) bool {
	_, found := s.Index(v)
	return found
}
