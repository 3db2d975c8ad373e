// Package value holds concrete TLA+ values: immutable, normalised, and ordered as TLC orders them.
package value

import "sync"

// Kind is the sort of a value. Values of different kinds are ordered by it.
type Kind uint8

// The kinds of value.
const (
	KindModel Kind = iota
	KindBool
	KindInt
	KindString
	KindSet
	KindFunc
)

// Value is a Bool, an Int, a *String, a *Model, a *Set or a *Func.
//
// The interpreter adds lazy sets and functions of its own, which never leave it.
type Value interface {
	Kind() Kind
	// Hash is equal for equal values.
	Hash() uint64
	// String is the value as a TLA+ expression.
	String() string
}

// State gives each variable a value, in the order of declaration.
type State []Value

// Bool is TRUE or FALSE.
type Bool bool

// Int is an integer. TLC's 32-bit limit is the evaluators' business.
type Int int64

// String is a string. Two from one Names are equal only if they are the same pointer.
type String struct {
	Text string
	rank int
}

// Model is a model value. Two from one Names are equal only if they are the same pointer.
type Model struct {
	Name string
	rank int
}

// Rank is the string's place in the order of values.
func (s *String) Rank() int { return s.rank }

// Rank is the model value's place in the order of values.
func (m *Model) Rank() int { return m.rank }

// Type is the letter before the underscore of a typed model value such as A_x, or 0.
func (m *Model) Type() byte {
	if len(m.Name) > 2 && m.Name[1] == '_' {
		return m.Name[0]
	}
	return 0
}

// Kind implements Value.
func (Bool) Kind() Kind { return KindBool }

// Kind implements Value.
func (Int) Kind() Kind { return KindInt }

// Kind implements Value.
func (*String) Kind() Kind { return KindString }

// Kind implements Value.
func (*Model) Kind() Kind { return KindModel }

// Hash implements Value.
func (b Bool) Hash() uint64 {
	if b {
		return mix(uint64(KindBool), 1)
	}
	return mix(uint64(KindBool), 0)
}

// Hash implements Value.
func (i Int) Hash() uint64 { return mix(uint64(KindInt), uint64(i)) }

// Hash implements Value.
func (s *String) Hash() uint64 { return mix(uint64(KindString), uint64(s.rank)) }

// Hash implements Value.
func (m *Model) Hash() uint64 { return mix(uint64(KindModel), uint64(m.rank)) }

// Hash is equal for equal states.
func (s State) Hash() uint64 { return hashAll(0, s) }

func mix(seed, next uint64) uint64 {
	h := (seed+0x632be59bd9b4e019)*0x9e3779b97f4a7c15 + next
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func hashAll(seed uint64, values []Value) uint64 {
	for _, v := range values {
		seed = mix(seed, v.Hash())
	}
	return seed
}

// Names interns the strings and model values of one model. TLC orders both by when their text
// first appeared in any role, and so does Compare. It is safe for concurrent use.
type Names struct {
	mutex sync.Mutex
	texts map[string]*interned
}

type interned struct {
	asString String
	asModel  Model
}

// NewNames returns an empty table.
func NewNames() *Names { return &Names{texts: map[string]*interned{}} }

// String returns the string with this text, and fixes the text's rank if it is new.
func (n *Names) String(text string) *String { return &n.intern(text).asString }

// Model returns the model value with this name, and fixes the name's rank if it is new.
func (n *Names) Model(name string) *Model { return &n.intern(name).asModel }

func (n *Names) intern(text string) *interned {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	entry := n.texts[text]
	if entry == nil {
		rank := len(n.texts)
		entry = &interned{String{text, rank}, Model{text, rank}}
		n.texts[text] = entry
	}
	return entry
}

// Map rebuilds v with change applied to each Boolean, integer, string and model value in it.
func Map(v Value, change func(Value) Value) Value {
	switch v := v.(type) {
	case *Set:
		elements := make([]Value, v.Len())
		for i, element := range v.elements {
			elements[i] = Map(element, change)
		}
		return NewSet(elements...)
	case *Func:
		pairs := make([]Pair, v.Len())
		for i, element := range v.values {
			pairs[i] = Pair{Map(v.Key(i), change), Map(element, change)}
		}
		return FuncOf(pairs)
	}
	return change(v)
}
