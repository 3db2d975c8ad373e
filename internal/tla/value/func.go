package value

import "slices"

// Func is a function with a finite domain. Records, tuples and sequences are functions too.
type Func struct {
	domain *Set // nil exactly when the domain is 1..len(values)
	values []Value
	hash   uint64
}

// NewTuple returns the function on 1..len(values). It takes the slice over.
func NewTuple(values ...Value) *Func {
	return &Func{nil, values, hashAll(uint64(KindFunc), values)}
}

// NewFunc maps the i-th element of domain to values[i]. It takes the slice over.
func NewFunc(domain *Set, values []Value) *Func {
	n := domain.Len()
	if n == 0 || domain.elements[0] == Int(1) && domain.elements[n-1] == Int(n) {
		return NewTuple(values...)
	}
	return &Func{domain, values, hashAll(domain.hash, values)}
}

// Pair is one argument of a function with its value.
type Pair struct{ Key, Value Value }

// FuncOf builds a function from pairs in any order. Of pairs with equal keys the first wins.
func FuncOf(pairs []Pair) *Func {
	slices.SortStableFunc(pairs, func(a, b Pair) int { return Compare(a.Key, b.Key) })
	pairs = slices.CompactFunc(pairs, func(a, b Pair) bool { return Equal(a.Key, b.Key) })
	keys, values := make([]Value, len(pairs)), make([]Value, len(pairs))
	for i, pair := range pairs {
		keys[i], values[i] = pair.Key, pair.Value
	}
	return NewFunc(SortedSet(keys), values)
}

// Kind implements Value.
func (*Func) Kind() Kind { return KindFunc }

// Hash implements Value.
func (f *Func) Hash() uint64 { return f.hash }

// Len is the size of the domain.
func (f *Func) Len() int { return len(f.values) }

// IsSequence reports whether the domain is 1..n, for any n from 0.
func (f *Func) IsSequence() bool { return f.domain == nil }

// IsRecord reports whether the domain is a non-empty set of strings.
func (f *Func) IsRecord() bool {
	return f.domain != nil && f.Key(0).Kind() == KindString && f.Key(f.Len()-1).Kind() == KindString
}

// SharesDomain is a quick test that is true only of functions with equal domains, though not of all.
func (f *Func) SharesDomain(g *Func) bool {
	return f.domain == g.domain && len(f.values) == len(g.values)
}

// Key is the i-th least element of the domain, from 0.
func (f *Func) Key(i int) Value {
	if f.domain == nil {
		return Int(i + 1)
	}
	return f.domain.elements[i]
}

// Values lists the values in the order of their keys. The caller must not change the slice.
func (f *Func) Values() []Value { return f.values }

// Domain is DOMAIN f.
func (f *Func) Domain() *Set {
	if f.domain != nil {
		return f.domain
	}
	keys := make([]Value, len(f.values))
	for i := range keys {
		keys[i] = Int(i + 1)
	}
	return SortedSet(keys)
}

// Index is the position of key in the domain.
func (f *Func) Index(key Value) (int, bool) {
	if f.domain != nil {
		return f.domain.Index(key)
	}
	n, ok := key.(Int)
	return int(n) - 1, ok && n >= 1 && int(n) <= len(f.values)
}

// Get is f[key].
func (f *Func) Get(key Value) (Value, bool) {
	if i, found := f.Index(key); found {
		return f.values[i], true
	}
	return nil, false
}

// With returns a copy of f whose i-th value is v.
func (f *Func) With(i int, v Value) *Func {
	values := slices.Clone(f.values)
	values[i] = v
	if f.domain == nil {
		return NewTuple(values...)
	}
	return &Func{f.domain, values, hashAll(f.domain.hash, values)}
}
