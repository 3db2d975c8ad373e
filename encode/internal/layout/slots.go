package layout

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A poolPart is a pool with its variables. An empty slot has one assignment, but a member may be in
// any slot of its header.
type poolPart struct {
	variants []*variantPart
	slots    []*slot
	// index finds a slot by the value of its member.
	index      map[*sym.Value]int
	isFunction bool
}

type variantPart struct {
	*variant
	names sym.Table // of the fields
	// first is the index of its first slot. They go by the header, whose last field changes fastest.
	first int
	// empty is the body of an empty slot, once that has been needed.
	empty []term.Term
}

type slot struct {
	variant *variantPart
	bit     int
	// fields has a cell for each field. Those of the header have one atom and no variable.
	fields []*cell
	// The variables from..to-1 are the body: those of the fields.
	from, to int
	result   *cell
}

func (p *pool) allocate(a *Vector, when, active term.Term, parts *sym.Parts) cellPart {
	part := &poolPart{index: map[*sym.Value]int{}, isFunction: p.results != nil}
	var rows sym.Table
	for _, v := range p.variants {
		own := &variantPart{variant: v, first: len(part.slots)}
		for i := range v.fields {
			if v.domain != nil {
				own.names = append(own.names, sym.Entry{When: term.True, Key: a.b.Of(v.name(i))})
			}
		}
		part.variants = append(part.variants, own)
		for n := range v.headers() * v.capacity {
			s, row := own.allocate(a, n/v.capacity, active)
			if part.isFunction {
				s.result = a.cell(p.results, a.b.Graph.And(active, row.When))
				row.Value = s.result.value
			}
			part.slots, rows = append(part.slots, s), append(rows, row)
		}
	}
	for i, row := range a.b.Slots(rows) {
		part.index[row.Key] = i
	}
	if part.isFunction {
		parts.FuncWhen, parts.Func = when, rows
	} else {
		parts.SetWhen, parts.Set = when, a.b.Members(rows).Set
	}
	return part
}

// allocate makes a slot for the header with that number.
func (v *variantPart) allocate(a *Vector, header int, active term.Term) (*slot, sym.Entry) {
	present := a.b.Graph.Var()
	s := &slot{variant: v, bit: a.add(present), from: len(a.Vars)}
	names, values := make([]*sym.Value, len(v.names)), make([]*sym.Value, len(v.fields))
	stride := v.headers()
	for i, field := range v.fields {
		if v.header[i] {
			stride /= len(field.atoms)
			field = &shape{atoms: field.atoms[header/stride%len(field.atoms):][:1]}
		}
		s.fields = append(s.fields, a.cell(field, a.b.Graph.And(active, present)))
		values[i] = s.fields[i].value
	}
	if s.to = len(a.Vars); v.domain == nil {
		return s, sym.Entry{When: present, Key: values[0]}
	}
	for i, name := range v.names {
		names[i] = name.Key
	}
	return s, sym.Entry{When: present, Key: a.b.Record(names, values)}
}

func (p *poolPart) decode(state system.State) value.Value {
	var pairs []value.Pair
	for _, s := range p.slots {
		if state[s.bit] == 0 {
			continue
		}
		fields := make([]value.Value, len(s.fields))
		for i, field := range s.fields {
			fields[i] = field.decode(state)
		}
		var pair value.Pair
		if pair.Value = value.Bool(true); p.isFunction {
			pair.Value = s.result.decode(state)
		}
		if s.variant.domain == nil {
			pair.Key = fields[0]
		} else {
			pair.Key = value.NewFunc(s.variant.domain, fields)
		}
		pairs = append(pairs, pair)
	}
	if p.isFunction {
		return value.FuncOf(pairs)
	}
	return value.FuncOf(pairs).Domain()
}

func (*poolPart) describe(glossary, string, []string) { panic("layout: a pool has no description") }
