package reduce

import (
	"math/bits"
	"slices"
)

// clash reports whether comparing a value of a with one of b may be an evaluation error.
func (l *lattice) clash(a, b *shape) bool {
	if a == nil || b == nil || a.only(untypedModel) || b.only(untypedModel) {
		return false
	}
	clash, known := l.clashes[[2]*shape{a, b}]
	if !known {
		sorts := 0
		for _, sort := range []kinds{boolean, integer, text, typedModel, set, function} {
			if (a.kinds|b.kinds)&sort != 0 {
				sorts++
			}
		}
		l.clashes[[2]*shape{a, b}] = false
		clash = sorts > 1 || bits.OnesCount64(a.types|b.types) > 1 || l.clash(a.element, b.element) || l.functionsClash(a, b)
		l.clashes[[2]*shape{a, b}] = clash
	}
	return clash
}

func (l *lattice) functionsClash(a, b *shape) bool {
	if l.clash(a.key, l.keys(b)) || l.clash(l.keys(a), b.key) || l.clash(a.value, l.at(b, nil)) || l.clash(l.at(a, nil), b.value) {
		return true
	}
	for _, p := range a.rows {
		for _, q := range b.rows {
			if len(p.fields) == len(q.fields) && l.rowsClash(p, q) {
				return true
			}
		}
	}
	return false
}

func (l *lattice) rowsClash(p, q *row) bool {
	if p.isRecord() || q.isRecord() {
		return p.isRecord() != q.isRecord() || p == q && p.clashes
	}
	return !slices.EqualFunc(p.fields, q.fields, func(a, b *shape) bool { return !l.clash(a, b) })
}

// orderedClash has the classes whose order may decide whether a test for equality, which stops at
// the first difference, meets an error.
func (l *lattice) orderedClash(a, b *shape) classSet {
	if !l.clash(a, b) {
		return 0
	}
	var classes classSet
	if l.clash(a.element, b.element) {
		classes = a.element.holds() | b.element.holds()
	}
	if l.functionsClash(a, b) {
		classes |= a.holds() | b.holds()
	}
	return classes
}
