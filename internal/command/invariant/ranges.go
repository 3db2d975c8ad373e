package invariant

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// A position with more integers than this is only compared, and not tested for each value.
const fewIntegers = 16

// A domain is a set that a variable of a lemma can range over.
type domain struct {
	text string
	size int
	// set is its value, if the text is a name.
	set *value.Set
	// order is equal for ranges of integers that end alike, and empty for other sets.
	order string
	// nameless says that its members cannot be written in a module, because they are or hold model values.
	nameless bool
}

// A valueType is the type of a position, in the spec's own sets: a union of the parts that are set.
type valueType struct {
	constants []string
	domains   []domain
	integers  *domain
	members   *valueType // of sets
	records   []record
	function  *function
}

// allDomains has that of the integers last.
func (s *valueType) allDomains() []domain {
	if s.integers == nil {
		return slices.Clip(s.domains)
	}
	return append(slices.Clip(s.domains), *s.integers)
}

// A record is a set of functions whose few keys each have a type of their own. A tuple has no names.
type record struct {
	names  []string
	fields []*valueType
}

type function struct {
	keys, entries *valueType
	total         bool
	// lengths is set for sequences that vary in length.
	lengths *domain
}

// A describer turns observations into types.
type describer struct {
	catalogue
	// larger are samplings under other constants.
	larger []*sampling
	// A position of the state that has held more integers than this ranges over Nat or Int. Zero means none does.
	unboundedAbove int
	// unnamed says that a model value was met which no name of the spec leads to.
	unnamed bool
	// keys are the domains of functions.
	keys []domain
}

// describe takes a position of the state or, if listed, a member of a set or a key.
func (d *describer) describe(o *observation, listed bool) *valueType {
	s := &valueType{}
	d.describeScalars(s, value.NewSet(slices.Clone(o.scalars)...).Elements())
	if len(o.integers) > 0 {
		s.integers = d.describeIntegers(o, listed)
	}
	if o.members != nil {
		s.members = d.describe(o.members, true)
	}
	switch {
	case o.keys == nil:
	case o.longest == 0:
		s.constants = append(s.constants, "<<>>")
	case d.areRecords(o):
		for _, observed := range o.records {
			s.records = append(s.records, d.describeRecord(observed, listed))
		}
	default:
		s.function = d.describeFunction(o, listed)
	}
	return s
}

func (d *describer) describeScalars(s *valueType, scalars []value.Value) {
	for len(scalars) > 0 {
		v := scalars[0]
		n, covered := d.covering(v, scalars)
		if set, ok := n.value.(*value.Set); covered && ok {
			s.domains = append(s.domains, domain{text: n.text, size: set.Len(), set: set, nameless: v.Kind() == value.KindModel})
			scalars = slices.DeleteFunc(slices.Clone(scalars), set.Has)
			continue
		}
		n, named := d.of(v)
		if v.Kind() != value.KindModel {
			n.text = v.String()
		} else if !named {
			d.unnamed = true
		}
		s.constants, scalars = append(s.constants, n.text), scalars[1:]
	}
}

func (d *describer) describeIntegers(o *observation, listed bool) *domain {
	seen := slices.Sorted(slices.Values(o.integers))
	lo, hi := seen[0], seen[len(seen)-1]
	if !listed && d.unboundedAbove > 0 && len(seen) > d.unboundedAbove {
		if lo < 0 {
			return &domain{text: "Int", size: largestNamedSet}
		}
		return &domain{text: "Nat", size: largestNamedSet}
	}
	values := make([]value.Value, len(seen))
	for i, n := range seen {
		values[i] = value.Int(n)
	}
	set, order := value.SortedSet(values), fmt.Sprint(hi)
	if n, named := d.of(set); named && d.slack(o.path, func(s *sampling) int64 { return s.greatest(n.text) }) < tooLow {
		return &domain{text: n.text, size: len(seen), set: set, order: order}
	}
	if len(seen) <= fewIntegers && hi-lo >= int64(2*len(seen)) {
		return &domain{text: set.String(), size: len(seen), order: order}
	}
	return &domain{text: fmt.Sprintf("%d..%s", lo, d.bound(o.path, hi)), size: int(hi - lo + 1), order: order}
}

// areRecords tells records and tuples from functions whose entries are alike.
func (d *describer) areRecords(o *observation) bool {
	if o.varied {
		return false
	}
	n, named := d.of(o.records[0].domain)
	if !o.others {
		_, counted := d.of(value.Int(o.longest))
		return len(o.records) == 1 && o.longest > 1 && (o.entries.mixed() || !named && !counted)
	}
	if len(o.records) == 1 && named && n.settable && !o.entries.mixed() {
		return false
	}
	return !slices.ContainsFunc(o.records, func(r observedRecord) bool {
		return r.domain.Len() == 0 || slices.ContainsFunc(r.domain.Elements(), func(key value.Value) bool {
			_, isField := value.FieldName(key)
			return !isField
		})
	})
}

func (d *describer) describeRecord(o observedRecord, listed bool) (r record) {
	for i, field := range o.fields {
		if text, isField := value.FieldName(o.domain.Elements()[i]); isField {
			r.names = append(r.names, text)
		}
		r.fields = append(r.fields, d.describe(field, listed))
	}
	return r
}

func (d *describer) describeFunction(o *observation, listed bool) *function {
	f := &function{keys: d.describe(o.keys, true), entries: d.describe(o.entries, listed)}
	if f.total = o.shortest == f.keys.size(); f.total {
		d.keys = append(d.keys, f.keys.allDomains()...)
	} else if !o.others {
		bound := d.bound(o.keys.path, int64(o.longest))
		f.lengths = &domain{text: fmt.Sprintf("%d..%s", o.shortest, bound), size: o.longest - o.shortest + 1, order: fmt.Sprint(o.longest)}
	}
	return f
}

// size is the number of values, where that is small, or else just large.
func (s *valueType) size() int {
	const large = 1 << 20
	size := len(s.constants)
	for _, d := range s.allDomains() {
		size += d.size
	}
	if s.members != nil {
		size += 1 << min(s.members.size(), 20)
	}
	for _, r := range s.records {
		product := 1
		for _, field := range r.fields {
			product = min(product*field.size(), large)
		}
		size += product
	}
	if s.function != nil {
		size = large
	}
	return min(size, large)
}
