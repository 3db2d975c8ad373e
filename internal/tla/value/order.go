package value

import (
	"cmp"
	"slices"
)

// Equal reports whether a and b are the same value. Values of different kinds are unequal.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case *Set:
		b, ok := b.(*Set)
		return ok && (a == b || a.hash == b.hash && slices.EqualFunc(a.elements, b.elements, Equal))
	case *Func:
		b, ok := b.(*Func)
		return ok && (a == b || a.hash == b.hash && compareDomains(a, b) == 0 && slices.EqualFunc(a.values, b.values, Equal))
	}
	return a == b
}

// Equal reports whether two states give every variable the same value.
func (s State) Equal(t State) bool { return slices.EqualFunc(s, t, Equal) }

// Compare is a total order that agrees with TLC's wherever TLC's is defined.
// CHOOSE picks the least value in it.
func Compare(a, b Value) int {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return cmp.Compare(a, b)
		}
	case *String:
		if b, ok := b.(*String); ok {
			return cmp.Compare(a.rank, b.rank)
		}
	case *Model:
		if b, ok := b.(*Model); ok {
			return cmp.Compare(a.rank, b.rank)
		}
	case Bool:
		if b, ok := b.(Bool); ok {
			return compareBools(a, b)
		}
	case *Set:
		if b, ok := b.(*Set); ok {
			return compareSets(a, b)
		}
	case *Func:
		if b, ok := b.(*Func); ok {
			return compareFuncs(a, b)
		}
	}
	return cmp.Compare(a.Kind(), b.Kind())
}

func compareBools(a, b Bool) int {
	switch {
	case a == b:
		return 0
	case bool(b):
		return -1
	}
	return 1
}

func compareSets(a, b *Set) int {
	if a == b {
		return 0
	}
	if a.Len() != b.Len() {
		return cmp.Compare(a.Len(), b.Len())
	}
	return slices.CompareFunc(a.elements, b.elements, Compare)
}

func compareFuncs(a, b *Func) int {
	if a == b {
		return 0
	}
	if order := compareDomains(a, b); order != 0 {
		return order
	}
	return slices.CompareFunc(a.values, b.values, Compare)
}

func compareDomains(a, b *Func) int {
	if a.Len() != b.Len() || a.domain == b.domain {
		return cmp.Compare(a.Len(), b.Len())
	}
	for i := range a.Len() {
		if order := Compare(a.Key(i), b.Key(i)); order != 0 {
			return order
		}
	}
	return 0
}
