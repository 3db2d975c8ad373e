package layout

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A poolStorer stores a value in a pool. The members that were in it stay in their slots, and each
// other takes the first free slot of its header.
type poolStorer struct {
	*storer
	pool     *poolPart
	contents []content
}

// content is what a slot holds so far.
type content struct {
	occupied term.Term
	result   *sym.Value
	// body is nil until a new member may have been put in.
	body []term.Term
}

func (p *poolPart) store(s *storer, v *sym.Value, active term.Term) {
	rows := v.Func
	if !p.isFunction {
		rows = s.members(v, active)
	}
	f, g := poolStorer{s, p, make([]content, len(p.slots))}, s.b.Graph
	var added sym.Table
	for _, row := range rows {
		row.When = g.And(active, row.When)
		if i, stays := p.index[row.Key]; stays {
			f.contents[i] = content{occupied: row.When, result: row.Value}
		} else if s.b.Prober.Possible(row.When) {
			added = append(added, row)
		}
	}
	for _, row := range added {
		f.add(row)
	}
	for i, own := range p.slots {
		c := f.contents[i]
		if s.write(own.bit, c.occupied); c.body != nil || c.occupied != s.Vars[own.bit] || s.complete {
			for k, t := range f.body(i) {
				s.write(own.from+k, t)
			}
		}
		if p.isFunction {
			s.store(own.result, cmp.Or(c.result, s.b.Undefined()), c.occupied)
		}
	}
}

// body returns the terms of a slot's body, for the caller to change.
func (f poolStorer) body(i int) []term.Term {
	own, c := f.pool.slots[i], &f.contents[i]
	if c.body != nil {
		return c.body
	}
	f.b.Watch()
	if c.body = append([]term.Term{}, f.Vars[own.from:own.to]...); c.occupied != f.Vars[own.bit] {
		for k, t := range f.empty(own.variant) {
			c.body[k] = f.b.Graph.If(c.occupied, c.body[k], t)
		}
	}
	return c.body
}

func (f poolStorer) empty(v *variantPart) []term.Term {
	if v.empty == nil {
		v.empty, _ = f.encode(v, slices.Repeat([]sym.Choice{{Value: f.b.Undefined()}}, len(v.fields)), term.False)
	}
	return v.empty
}

// encode returns the body for these fields, and the condition that they do not fit.
func (f poolStorer) encode(v *variantPart, fields []sym.Choice, active term.Term) (body []term.Term, overflow term.Term) {
	template, s := f.pool.slots[v.first], storer{Vector: f.Vector, complete: true}
	for i, field := range template.fields {
		if !v.header[i] {
			s.store(field, fields[i].Value, active)
		}
	}
	body = make([]term.Term, template.to-template.from)
	for _, write := range s.Writes {
		body[write.Var-template.from] = write.Value
	}
	return body, s.Overflow
}

func (f poolStorer) add(row sym.Entry) {
	g, placed := f.b.Graph, term.False
	for _, v := range f.pool.variants {
		fields, applies := v.split(f.b, row.Key)
		if applies == term.False || v.headers()*v.capacity == 0 {
			continue
		}
		placed = g.Or(placed, applies)
		when := g.And(row.When, applies)
		var body []term.Term
		var overflow term.Term
		f.b.Under(when, func() { body, overflow = f.encode(v, fields, term.True) })
		f.overflow(when, overflow)
		f.eachHeader(v, fields, 0, 0, when, func(header int, when term.Term) {
			f.insert(v, v.first+header*v.capacity, body, sym.Choice{When: when, Value: row.Value})
		})
	}
	f.overflow(row.When, placed.Not())
}

// split returns the fields of a member, and the condition that it is of the variant.
func (v *variantPart) split(b *sym.Builder, member *sym.Value) (fields []sym.Choice, applies term.Term) {
	if v.domain == nil {
		return []sym.Choice{{Value: member}}, member.FuncWhen.Not()
	}
	if len(member.Func) < len(v.names) && member.Func.IsOrdered() {
		return nil, term.False
	}
	fields, outside := b.Align(member.Func, v.names)
	applies = b.Graph.And(member.FuncWhen, outside.Not())
	for _, field := range fields {
		applies = b.Graph.And(applies, field.When)
	}
	return fields, applies
}

// eachHeader visits the numbers of the headers that the fields may have, given those before the next.
func (f poolStorer) eachHeader(v *variantPart, fields []sym.Choice, next, header int, when term.Term, visit func(int, term.Term)) {
	for next < len(fields) && !v.header[next] {
		next++
	}
	if next == len(fields) {
		if f.b.Prober.Possible(when) {
			visit(header, when)
		}
		return
	}
	atoms, field := v.fields[next].atoms, fields[next].Value
	f.overflow(when, f.b.Graph.Or(field.SetWhen, field.FuncWhen))
	for i, is := range f.storeAtoms(&cell{atoms: atoms, selector: selector{size: len(atoms)}}, field, when) {
		if both := f.b.Graph.And(when, is); both != term.False {
			f.eachHeader(v, fields, next+1, header*len(atoms)+i, both, visit)
		}
	}
}

// insert puts a body, with its result, in the first free slot from this one on.
func (f poolStorer) insert(v *variantPart, first int, body []term.Term, result sym.Choice) {
	g, wanted, empty := f.b.Graph, result.When, f.empty(v)
	// The keys of a function differ, but the rows of a set may repeat a member.
	for i := first; i < first+v.capacity && !f.pool.isFunction; i++ {
		if occupied := f.contents[i].occupied; occupied != term.False {
			wanted = g.And(wanted, g.And(occupied, sameBodies(g, f.body(i), body)).Not())
		}
	}
	for i := first; i < first+v.capacity && wanted != term.False; i++ {
		c, held := &f.contents[i], f.body(i)
		here := g.And(wanted, c.occupied.Not())
		for k, t := range body {
			// A free slot is empty, so that a bit changes in one direction only.
			switch empty[k] {
			case term.False:
				held[k] = g.Or(held[k], g.And(here, t))
			case term.True:
				held[k] = g.And(held[k], g.Implies(here, t))
			default:
				held[k] = g.If(here, t, held[k])
			}
		}
		if f.pool.isFunction {
			c.result = f.b.If(here, result.Value, cmp.Or(c.result, f.b.Undefined()))
		}
		wanted, c.occupied = g.And(wanted, c.occupied), g.Or(c.occupied, wanted)
	}
	f.overflow(wanted)
}

func sameBodies(g *term.Graph, x, y []term.Term) term.Term {
	same := term.True
	for k := range x {
		if g.IsInteger(x[k]) {
			same = g.And(same, g.Arithmetic(term.OpEqual, x[k], y[k]))
		} else {
			same = g.And(same, g.Iff(x[k], y[k]))
		}
	}
	return same
}
