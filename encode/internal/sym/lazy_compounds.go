package sym

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// finitePower keeps a finite count finite, since infinity means a set that has no end.
func finitePower(base, exponent float64) float64 {
	if math.IsInf(base, 1) || math.IsInf(exponent, 1) {
		return math.Inf(1)
	}
	return min(math.Pow(base, exponent), 1e150)
}

func (b *Builder) listDrafts(drafts []draft, build func(Table) *Value) Table {
	members := make(Table, len(drafts))
	for i, d := range drafts {
		members[i] = Entry{When: d.when, Key: build(slices.Clone(d.rows))}
	}
	return members
}

// powerSet is SUBSET base.
type powerSet struct{ base *Set }

func (r powerSet) has(b *Builder, x *Value) (within term.Term) {
	// Unlike the other sets, this one refuses even an untyped model value.
	b.Fail(x.SetWhen.Not())
	b.Under(x.SetWhen, func() { within = b.subset(x.Set, r.base) })
	return b.Graph.And(x.SetWhen, within)
}

func (r powerSet) size(b *Builder) float64 { return finitePower(2, b.Bound(r.base)) }

func (r powerSet) list(b *Builder) Table {
	drafts := []draft{{when: term.True}}
	for _, member := range b.List(r.base) {
		drafts = b.extend(drafts, term.True, Table{member})
	}
	return b.listDrafts(drafts, b.Members)
}

func (r powerSet) pick(b *Builder, inputs Inputs) Choice {
	var members Table
	if b.Bound(r.base) <= MaxMembers {
		members = slices.Clone(b.List(r.base))
	} else {
		for range b.slots(inputs, "sets") {
			member := b.Pick(r.base, inputs)
			members = append(members, Entry{When: member.When, Key: member.Value})
		}
	}
	for i := range members {
		members[i].When = b.Graph.And(members[i].When, inputs.Bit())
	}
	return Choice{term.True, b.Members(members)}
}

// functionSet is the functions with given keys, each with its value in a set of its own. That is
// [S -> T], [a : S, b : T] and S \X T alike.
type functionSet []field

type field struct {
	when term.Term
	key  *Value
	set  *Set
}

func (b *Builder) functionsBetween(domain, values *Set) *Value {
	var fields functionSet
	for _, member := range b.Distinct(b.List(domain)) {
		fields = append(fields, field{member.When, member.Key, values})
	}
	return b.lazy(fields)
}

// FieldSet is the set of the functions whose value at keys[i] is in sets[i]. The keys are known and ascending.
func (b *Builder) FieldSet(keys, sets []*Value) *Value {
	fields := make(functionSet, len(keys))
	for i, key := range keys {
		fields[i] = field{term.True, key, b.AsSet(sets[i])}
	}
	return b.lazy(product{fields})
}

// A product is a set of records or of tuples. It has at least one field.
type product struct{ functionSet }

// has refuses a function whose keys are of another kind than its own, however many they are.
func (r product) has(b *Builder, x *Value) term.Term {
	g, kind := b.Graph, r.functionSet[0].key.Const.Kind()
	b.requireKind(x, value.KindFunc, term.True)
	for _, row := range x.Func {
		fits := term.False
		row.Key.eachClass(func(c class, when term.Term) {
			if c == classOfKind(kind) {
				fits = g.Or(fits, when)
			}
		})
		b.Fail(g.All(x.FuncWhen, row.When, fits.Not()))
	}
	return r.matches(b, x, r.keys())
}

func (r functionSet) has(b *Builder, x *Value) term.Term {
	keys := r.keys()
	b.requireKind(x, value.KindFunc, term.True)
	b.raiseClash(b.Restrict(b.listsClash(keys, x.Func), x.FuncWhen))
	return r.matches(b, x, keys)
}

func (r functionSet) keys() Table {
	keys := make(Table, len(r))
	for i, f := range r {
		keys[i] = Entry{When: f.when, Key: f.key}
	}
	return keys
}

func (r functionSet) matches(b *Builder, x *Value, keys Table) term.Term {
	g := b.Graph
	all := g.And(x.FuncWhen, b.sameKeys(x.Func, keys))
	for _, f := range r {
		b.Under(g.And(all, f.when), func() {
			all = g.And(all, g.Implies(f.when, b.Has(f.set, b.Lookup(x.Func, f.key).Value)))
		})
	}
	return all
}

func (r functionSet) size(b *Builder) float64 {
	size := 1.0
	for _, f := range r {
		options := b.Bound(f.set)
		if f.when != term.True {
			options++
		}
		if options == 0 {
			return 0
		}
		size = finitePower(size*options, 1)
	}
	return size
}

func (r functionSet) list(b *Builder) Table {
	if r.size(b) == 0 {
		return nil
	}
	drafts := []draft{{when: term.True}}
	for _, f := range r {
		var options Table
		for _, member := range b.List(f.set) {
			options = append(options, Entry{b.Graph.And(f.when, member.When), f.key, member.Key})
		}
		drafts = b.extend(drafts, f.when.Not(), options)
	}
	return b.listDrafts(drafts, b.Function)
}

func (r functionSet) pick(b *Builder, inputs Inputs) Choice {
	rows, possible := make(Table, len(r)), term.True
	for i, f := range r {
		picked := b.Pick(f.set, inputs)
		rows[i], possible = Entry{f.when, f.key, picked.Value}, b.Graph.And(possible, b.Graph.Implies(f.when, picked.When))
	}
	return Choice{possible, b.Function(rows)}
}

// sequenceSet is Seq(base).
type sequenceSet struct{ base *Set }

func (r sequenceSet) has(b *Builder, x *Value) term.Term {
	b.requireKind(x, value.KindFunc, term.True)
	elements, all := b.Elements(x)
	b.Fail(b.Graph.And(x.FuncWhen, all.Not()))
	for _, element := range elements {
		b.Under(b.Graph.And(all, element.When), func() {
			all = b.Graph.And(all, b.Graph.Implies(element.When, b.Has(r.base, element.Value)))
		})
	}
	return all
}

func (r sequenceSet) size(b *Builder) float64 {
	if b.Bound(r.base) == 0 {
		return 1
	}
	return math.Inf(1)
}

func (sequenceSet) list(b *Builder) Table { return alone(b.Tuple(nil)) }

func (r sequenceSet) pick(b *Builder, inputs Inputs) Choice {
	var elements []Choice
	present := term.True
	for range b.slots(inputs, "sequences") {
		element := b.Pick(r.base, inputs)
		present = b.Graph.All(present, element.When, inputs.Bit())
		elements = append(elements, Choice{present, element.Value})
	}
	return Choice{term.True, b.sequenceOf(elements)}
}
