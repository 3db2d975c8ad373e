// Package sym holds symbolic TLA+ values and the operators on them.
//
// A Value stands for one concrete value under each assignment of the graph's variables. It means
// something only where it was computed without a fault, and on the path on which it was computed.
package sym

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Value is a union of guarded parts, of which exactly one holds. It is immutable.
// One with no part at all is the value of an expression that always faults.
type Value struct {
	Parts
	// Const is set if the value is known. Known values are interned: equal ones are one pointer.
	Const value.Value
	// Computed marks a value that may be larger than any that it was made from, such as a sum.
	Computed bool
	id       int
	slot     *slot
	// kinds and domain are worked out when they are first needed.
	kinds  *signature
	domain *Value
}

// Parts are the alternatives of a Value. A part whose guard is False is absent.
type Parts struct {
	// Atoms are known scalars, ascending. None is an integer if IntWhen is set.
	Atoms []Choice

	IntWhen term.Term
	Int     number.Int

	SetWhen term.Term
	Set     *Set

	FuncWhen term.Term
	Func     Table
}

// Choice is a value with the condition under which it applies.
type Choice struct {
	When  term.Term
	Value *Value
}

// IsUndefined reports whether v has no part.
func (v *Value) IsUndefined() bool {
	return len(v.Atoms) == 0 && v.IntWhen == term.False && v.SetWhen == term.False && v.FuncWhen == term.False
}

// isOnly reports whether v is a scalar of the given kind and nothing else.
func (v *Value) isOnly(kind value.Kind) bool {
	if v.SetWhen != term.False || v.FuncWhen != term.False || v.IntWhen != term.False && kind != value.KindInt {
		return false
	}
	return len(v.Atoms) == 0 || v.Atoms[0].Value.Const.Kind() == kind && v.Atoms[len(v.Atoms)-1].Value.Const.Kind() == kind
}

// Of returns the Value that is always c.
func (b *Builder) Of(c value.Value) *Value {
	hash := c.Hash()
	for _, known := range b.constants[hash] {
		if value.Equal(known.Const, c) {
			return known
		}
	}
	b.Watch()
	v := b.fresh(Parts{})
	v.Const = c
	switch c := c.(type) {
	case *value.Set:
		members := make(Table, c.Len())
		for i, element := range c.Elements() {
			members[i] = Entry{When: term.True, Key: b.Of(element)}
		}
		v.SetWhen, v.Set = term.True, &Set{members: members, listed: true}
	case *value.Func:
		v.FuncWhen, v.Func = term.True, make(Table, c.Len())
		for i, result := range c.Values() {
			v.Func[i] = Entry{term.True, b.Of(c.Key(i)), b.Of(result)}
		}
	default:
		v.Atoms = []Choice{{term.True, v}}
	}
	b.constants[hash] = append(b.constants[hash], v)
	return v
}

func (b *Builder) fresh(parts Parts) *Value {
	b.made++
	return &Value{Parts: parts, id: b.made}
}

// computed returns v with that mark.
func (b *Builder) computed(v *Value) *Value {
	if v.Const != nil || v.Computed || v.IsUndefined() {
		return v
	}
	marked := b.fresh(v.Parts)
	marked.Computed = true
	return marked
}

// Undefined is the value of an expression that has faulted.
func (b *Builder) Undefined() *Value { return b.undefined }

// Number is the known integer n.
func (b *Builder) Number(n int) *Value { return b.Of(value.Int(n)) }

// Bool is the Boolean that is TRUE where t holds.
func (b *Builder) Bool(t term.Term) *Value {
	switch t {
	case term.False:
		return b.no
	case term.True:
		return b.yes
	}
	return b.fresh(Parts{Atoms: []Choice{{t.Not(), b.no}, {t, b.yes}}})
}

// Truth is the condition that v is TRUE. It is an error for v to be anything but a Boolean.
func (b *Builder) Truth(v *Value) term.Term {
	isFalse, isTrue := term.False, term.False
	for _, atom := range v.Atoms {
		switch atom.Value {
		case b.no:
			isFalse = atom.When
		case b.yes:
			isTrue = atom.When
		}
	}
	if !v.isOnly(value.KindBool) {
		b.Fail(b.Graph.Or(isFalse, isTrue).Not())
	}
	return isTrue
}

// Make builds a Value from parts whose guards exclude one another and together hold. Its atoms may
// come in any order and repeat. It takes the atoms' slice over.
func (b *Builder) Make(p Parts) *Value {
	p.Atoms = b.mergeAtoms(p.Atoms)
	if p.IntWhen != term.False {
		p = b.foldIntegers(p)
	}
	others := 0
	for _, when := range []term.Term{p.IntWhen, p.SetWhen, p.FuncWhen} {
		if when != term.False {
			others++
		}
	}
	switch atoms := len(p.Atoms); {
	case atoms+others == 0:
		return b.undefined
	case atoms == 1 && others == 0:
		return p.Atoms[0].Value
	case atoms == 2 && others == 0:
		p.Atoms[0].When = p.Atoms[1].When.Not()
		if p.Atoms[1].When == term.True {
			return p.Atoms[1].Value
		}
	case atoms == 0 && others == 1:
		return b.onlyPart(p)
	}
	return b.fresh(p)
}

func (b *Builder) onlyPart(p Parts) *Value {
	switch {
	case p.IntWhen != term.False:
		return b.Integer(p.Int)
	case p.FuncWhen != term.False:
		return b.funcValue(p.Func)
	}
	return b.setValue(p.Set)
}

func (b *Builder) mergeAtoms(atoms []Choice) []Choice {
	atoms = slices.DeleteFunc(atoms, func(c Choice) bool { return c.When == term.False })
	if byValue := func(x, y Choice) int { return compareKeys(x.Value, y.Value) }; !slices.IsSortedFunc(atoms, byValue) {
		slices.SortStableFunc(atoms, byValue)
	}
	merged := atoms[:0]
	for _, atom := range atoms {
		if last := len(merged) - 1; last >= 0 && merged[last].Value == atom.Value {
			merged[last].When = b.Graph.Or(merged[last].When, atom.When)
		} else {
			merged = append(merged, atom)
		}
	}
	return merged
}

// foldIntegers moves the integer atoms into the Int part.
func (b *Builder) foldIntegers(p Parts) Parts {
	integers := integerAtoms(p.Atoms)
	if len(integers) == 0 {
		return p
	}
	p.Int = b.Numbers.If(p.IntWhen, p.Int, b.oneOf(integers))
	p.IntWhen = b.Graph.Or(p.IntWhen, b.anyOf(integers))
	p.Atoms = slices.DeleteFunc(p.Atoms, func(c Choice) bool { return c.Value.Const.Kind() == value.KindInt })
	return p
}

func (b *Builder) anyOf(choices []Choice) term.Term {
	some := term.False
	for _, choice := range choices {
		some = b.Graph.Or(some, choice.When)
	}
	return some
}
