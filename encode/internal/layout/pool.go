package layout

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A pool is the form of a set of records, or of a function on records such as a bag, that has few
// members out of many possible ones. It holds them in slots.
//
// Members with the same field names are one variant. Some of its fields are the header, and each value of
// the header has a few slots of its own, which store the other fields. So an action that takes a member knows the
// header, and one that adds a member writes only to the slots of its header.
type pool struct {
	variants []*variant // ascending by domain
	// results is what a function maps the members to. It is nil in a set.
	results *shape
}

// A variant holds each combination of the values of its fields.
type variant struct {
	// domain is nil for the members that are no functions, each of which is its own only field.
	domain *value.Set
	fields []*shape
	// groups are members that were seen together in one state. Clones share them.
	groups [][]*value.Func
	// pinned counts the last groups, which did not fit when they were added, and so must not be dropped.
	pinned int

	// header marks fields that have only atoms. Capacity is the slots for each of its values, or 0 until it is chosen.
	header   []bool
	capacity int
}

func (p *pool) mapped(rename renaming) form {
	copied := &pool{results: p.results.mapped(rename)}
	for _, v := range p.variants {
		own := *v
		own.fields, own.groups = mappedShapes(v.fields, rename), slices.Clip(v.groups)
		copied.variants = append(copied.variants, &own)
	}
	return copied
}

// variant returns the variant with the domain, and whether it is new.
func (p *pool) variant(domain *value.Set) (*variant, bool) {
	i, found := slices.BinarySearchFunc(p.variants, domain, func(v *variant, domain *value.Set) int {
		if v.domain == nil || domain == nil {
			return cmp.Compare(term.Bool(v.domain != nil), term.Bool(domain != nil))
		}
		return value.Compare(v.domain, domain)
	})
	if !found {
		v := &variant{domain: domain, fields: emptyShapes(1)}
		if domain != nil {
			v.fields = emptyShapes(domain.Len())
		}
		p.variants = slices.Insert(p.variants, i, v)
	}
	return p.variants[i], !found
}

func (p *pool) addMember(member value.Value) (v *variant, grew bool) {
	fields := []value.Value{member}
	var domain *value.Set
	if f, ok := member.(*value.Func); ok {
		domain, fields = f.Domain(), f.Values()
	}
	v, grew = p.variant(domain)
	for i, field := range fields {
		grew = v.fields[i].add(field) || grew
	}
	return v, grew
}

func (p *pool) add(v value.Value) (grew bool) {
	members, _ := v.(*value.Set)
	if f, ok := v.(*value.Func); ok {
		members = f.Domain()
		for _, result := range f.Values() {
			grew = p.results.add(result) || grew
		}
	}
	// The members of a variant are neighbours in the order of values.
	var group []*value.Func
	var current *variant
	for _, member := range members.Elements() {
		own, added := p.addMember(member)
		if grew = grew || added; own != current {
			grew = current.addGroup(group) || grew
			current, group = own, nil
		}
		f, isFunction := member.(*value.Func)
		if !isFunction {
			f = value.NewTuple(member)
		}
		group = append(group, f)
	}
	return current.addGroup(group) || grew
}

// addGroup reports whether the members need more slots than there are.
func (v *variant) addGroup(group []*value.Func) bool {
	if len(group) < 2 {
		return false
	}
	if v.capacity == 0 {
		v.groups = append(v.groups, group)
		return true
	}
	needed := countCollisions([][]*value.Func{group}, v.header).most
	if needed <= v.capacity {
		return false
	}
	v.groups, v.pinned, v.capacity = append(v.groups, group), v.pinned+1, needed
	return true
}

func (p *pool) merged(other form) form {
	o := asPool(other)
	if p.results != nil {
		p.results.merge(o.results)
	}
	for _, theirs := range o.variants {
		ours, isNew := p.variant(theirs.domain)
		for i, field := range theirs.fields {
			ours.fields[i].merge(field)
		}
		if isNew {
			ours.header, ours.capacity = theirs.header, theirs.capacity
		}
		ours.mergeGroups(theirs)
	}
	return p
}

func (v *variant) mergeGroups(other *variant) {
	known := make(map[**value.Func]bool, len(v.groups))
	for _, group := range v.groups {
		known[&group[0]] = true
	}
	for i, group := range other.groups {
		switch {
		case known[&group[0]]:
		case i >= len(other.groups)-other.pinned:
			v.groups, v.pinned = append(v.groups, group), v.pinned+1
		default:
			v.groups = slices.Insert(slices.Clip(v.groups), len(v.groups)-v.pinned, group)
		}
	}
}

// asPool is a form for sets or functions as a pool that has room for each of its keys.
func asPool(f form) *pool {
	p := &pool{}
	var rows table
	switch f := f.(type) {
	case *pool:
		return f
	case *bitSet:
		rows = f.rows
	case *entries:
		rows, p.results = f.rows, f.rows.anyChild()
	}
	for _, r := range rows {
		p.addMember(r.key)
	}
	return p
}

func (p *pool) generalise() {
	for _, v := range p.variants {
		for _, field := range v.fields {
			field.generalise()
		}
		v.dropSmallGroups()
	}
	if p.results != nil {
		p.results.generalise()
	}
}

// keptGroups is how many of the largest groups serve to choose a header.
const keptGroups = 128

func (v *variant) dropSmallGroups() {
	hints := len(v.groups) - v.pinned
	if hints <= keptGroups {
		return
	}
	largest := slices.Clone(v.groups[:hints])
	slices.SortStableFunc(largest, func(x, y []*value.Func) int { return len(y) - len(x) })
	largest = slices.CompactFunc(largest, slices.Equal)
	v.groups = slices.Concat(largest[:min(len(largest), keptGroups)], v.groups[hints:])
}

func (p *pool) size() int { return len(p.variants) }

// positions leaves out the fields. They hold no pools, so that equal members have equal bits.
func (*pool) positions() []*shape { return nil }

func (p *pool) admit(g *Growth, _ *spending, v *sym.Value, when term.Term) {
	rows := v.Func
	if p.results == nil {
		rows = g.b.List(v.Set)
	}
	outer := g.inPool
	g.inPool = true
	for _, row := range rows {
		if present := g.b.Graph.And(when, row.When); present != term.False {
			if p.admitMember(g, row.Key, present); p.results != nil {
				g.admit(p.results, row.Value, present)
			}
		}
	}
	g.inPool = outer
}

// A symbolic record with more possible sets of field names than this is left to widening.
const maxDomains = 16

func (p *pool) admitMember(g *Growth, member *sym.Value, when term.Term) {
	if other := g.b.Graph.And(when, member.FuncWhen.Not()); g.possible(other) {
		g.admit(p.guessedVariant(g, nil).fields[0], member, other)
	}
	if member.FuncWhen == term.False {
		return
	}
	domains, _ := g.b.Cases(g.b.Apply(model.Domain, []*sym.Value{member}), maxDomains)
	for _, c := range domains {
		domain, _ := c.Value.Const.(*value.Set)
		if applies := g.b.Graph.All(when, member.FuncWhen, c.When); p.has(domain) || g.possible(applies) {
			for i, field := range p.guessedVariant(g, domain).fields {
				g.admit(field, g.b.Lookup(member.Func, g.b.Of(domain.Elements()[i])).Value, applies)
			}
		}
	}
}

func (p *pool) has(domain *value.Set) bool {
	return slices.ContainsFunc(p.variants, func(v *variant) bool { return v.domain != nil && value.Equal(v.domain, domain) })
}

func (p *pool) guessedVariant(g *Growth, domain *value.Set) *variant {
	v, isNew := p.variant(domain)
	if g.note(isNew); isNew {
		for _, field := range v.fields {
			field.guessed = true
		}
	}
	return v
}

// text is never asked for: a layout with pools has no description.
func (*pool) text(int) string { panic("layout: a pool has no description") }
