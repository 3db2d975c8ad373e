package reduce

import (
	"encoding/binary"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// kinds is a set of sorts of value.
type kinds uint16

const (
	boolean      kinds = 1 << iota
	smallInteger       // at most maxSmall from zero
	counter            // a small integer that has been changed in steps of at most maxStep
	otherInteger
	text
	untypedModel
	typedModel
	set
	sequence
	mapping // any other function with keys and values
	record  // one of the rows

	integer  = smallInteger | counter | otherInteger
	function = sequence | mapping | record
)

const (
	maxSmall   = 1 << 20
	maxStep    = 16
	maxNesting = 16
)

// classSet is a set of classes of interchangeable values, by index.
type classSet uint64

// A shape is an abstract value: it stands for a set of values. Equal shapes are the same pointer.
type shape struct {
	kinds kinds
	// types has a bit for each type of model value, and classes those of the values themselves.
	types   uint64
	classes classSet
	// element is set for a set; key and value are for a sequence or a mapping.
	element, key, value *shape
	// rows are the records and tuples, ascending by domain.
	rows []*row

	id, nesting int
}

// A row stands for tuples of one length, or for all records with one set of fields. The row of a
// record is shared and grows, so that a message may hold another message.
type row struct {
	domain *value.Set
	fields []*shape
	// id, holds and clashes are set for a record. The last two lag behind its fields until closeRecords.
	id      int
	holds   classSet
	clashes bool
}

func (s *shape) only(allowed kinds) bool { return s.kinds&^allowed == 0 }

func (s *shape) isSequence() bool {
	return s.only(sequence|record) && !slices.ContainsFunc(s.rows, (*row).isRecord)
}

func (r *row) isRecord() bool { return r.id != 0 }

// parts leaves out the fields of records.
func (s *shape) parts() []*shape {
	parts := []*shape{s.element, s.key, s.value}
	for _, r := range s.rows {
		if !r.isRecord() {
			parts = append(parts, r.fields...)
		}
	}
	return parts
}

// holds has the classes of the values at any depth.
func (s *shape) holds() classSet {
	if s == nil {
		return 0
	}
	classes := s.classes
	for _, r := range s.rows {
		classes |= r.holds
	}
	for _, part := range s.parts() {
		classes |= part.holds()
	}
	return classes
}

// A lattice holds the shapes of one analysis.
type lattice struct {
	classOf  map[value.Value]classSet
	interned map[string]*shape
	records  []*row
	// types lists those of the model values, each of which is a letter, a digit or an underscore.
	types   []byte
	simple  map[kinds]*shape
	joins   map[[2]*shape]*shape
	clashes map[[2]*shape]bool
	// none stands for no value. tooDeep says that it has taken the place of a shape past maxNesting.
	none    *shape
	tooDeep bool
	// grown says that something has changed on which earlier results rest.
	grown bool
}

func newLattice(classes [][]value.Value) *lattice {
	l := &lattice{classOf: map[value.Value]classSet{}, interned: map[string]*shape{}, simple: map[kinds]*shape{},
		joins: map[[2]*shape]*shape{}, clashes: map[[2]*shape]bool{}}
	for i, class := range classes {
		for _, member := range class {
			l.classOf[member] = 1 << i
		}
	}
	l.none = l.intern(shape{})
	return l
}

func (l *lattice) intern(s shape) *shape {
	name := binary.AppendUvarint(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(s.kinds)), s.types), uint64(s.classes))
	name, s.nesting = binary.AppendUvarint(name, uint64(len(s.rows))), 0
	for _, r := range s.rows {
		name = binary.AppendUvarint(binary.AppendUvarint(name, uint64(r.id)), uint64(len(r.fields)))
	}
	for _, part := range s.parts() {
		id := 0
		if part != nil {
			id, s.nesting = part.id, max(s.nesting, part.nesting+1)
		}
		name = binary.AppendUvarint(name, uint64(id))
	}
	if s.nesting > maxNesting {
		l.tooDeep = true
		return l.none
	}
	known := l.interned[string(name)]
	if known == nil {
		s.id, known = len(l.interned)+1, &s
		l.interned[string(name)] = known
	}
	return known
}

func (l *lattice) atom(k kinds) *shape {
	if l.simple[k] == nil {
		l.simple[k] = l.intern(shape{kinds: k})
	}
	return l.simple[k]
}

func (l *lattice) setOf(element *shape) *shape { return l.intern(shape{kinds: set, element: element}) }

func (l *lattice) sequenceOf(item *shape) *shape {
	return l.intern(shape{kinds: sequence, key: l.atom(smallInteger), value: item})
}

func (l *lattice) mappingOf(key, v *shape) *shape {
	return l.intern(shape{kinds: mapping, key: key, value: v})
}

// rowOf is a record, or a tuple if domain is nil.
func (l *lattice) rowOf(domain *value.Set, fields []*shape) *shape {
	if domain == nil {
		domain = value.NewTuple(slices.Repeat([]value.Value{value.Int(0)}, len(fields))...).Domain()
		return l.intern(shape{kinds: record, rows: []*row{{domain: domain, fields: fields}}})
	}
	at := slices.IndexFunc(l.records, func(r *row) bool { return value.Equal(r.domain, domain) })
	if at < 0 {
		at = len(l.records)
		l.records = append(l.records, &row{domain: domain, fields: make([]*shape, len(fields)), id: at + 1})
	}
	for i, field := range fields {
		l.grow(&l.records[at].fields[i], field)
	}
	return l.intern(shape{kinds: record, rows: []*row{l.records[at]}})
}

func (l *lattice) grow(s **shape, by *shape) {
	if joined := l.join(*s, by); joined != *s {
		*s, l.grown = joined, true
	}
}

// closeRecords brings up to date what is derived from the fields of records.
func (l *lattice) closeRecords() {
	for changed := true; changed; {
		changed = false
		clear(l.clashes)
		for _, r := range l.records {
			for _, field := range r.fields {
				holds, clashes := r.holds|field.holds(), r.clashes || l.clash(field, field)
				changed = changed || holds != r.holds || clashes != r.clashes
				r.holds, r.clashes = holds, clashes
			}
		}
	}
}

// of is the shape of one value.
func (l *lattice) of(v value.Value) *shape {
	switch v := v.(type) {
	case value.Bool:
		return l.atom(boolean)
	case value.Int:
		if max(v, -v) > maxSmall {
			return l.atom(otherInteger)
		}
		return l.atom(smallInteger)
	case *value.Model:
		if v.Type() != 0 {
			return l.intern(shape{kinds: typedModel, types: l.typeBit(v.Type()), classes: l.classOf[v]})
		}
		return l.intern(shape{kinds: untypedModel, classes: l.classOf[v]})
	case *value.Set:
		return l.setOf(l.joinAll(mapSlice(v.Elements(), l.of)))
	case *value.Func:
		keys, values := l.of(v.Domain()).element, mapSlice(v.Values(), l.of)
		if v.IsSequence() {
			return l.rowOf(nil, values)
		}
		if v.IsRecord() && keys.classes == 0 {
			return l.rowOf(v.Domain(), values)
		}
		return l.mappingOf(keys, l.joinAll(values))
	}
	return l.intern(shape{kinds: text, classes: l.classOf[v]})
}

func (l *lattice) typeBit(name byte) uint64 {
	if !slices.Contains(l.types, name) {
		l.types = append(l.types, name)
	}
	return 1 << slices.Index(l.types, name)
}
