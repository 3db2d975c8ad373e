package invariant

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// A function with more keys than mostFields is no record, and a position with more than mostRecords domains holds none.
const mostFields, mostRecords = 24, 12

// An observation sums up the values that one position of the state has been seen to hold.
type observation struct {
	// path names the position alike in every instance. Largest is shared with all the others, as in a sampling.
	path    string
	largest map[string]int64
	// seen has the hash of each value, so that none is taken apart twice.
	seen     map[uint64]bool
	scalars  []value.Value // other than integers
	integers []int64

	members *observation // of the sets, if there was one
	// keys and entries are those of all functions together, if there was one.
	keys, entries     *observation
	shortest, longest int
	// others says that some function was no sequence.
	others bool
	// records has the entries key by key, for each domain, unless there are too many.
	records []observedRecord
	varied  bool
}

type observedRecord struct {
	domain *value.Set
	fields []*observation
}

func newObservation(path string, largest map[string]int64) *observation {
	return &observation{path: path, largest: largest, seen: map[uint64]bool{}}
}

func (o *observation) part(step string) *observation { return newObservation(o.path+step, o.largest) }

func (o *observation) add(v value.Value) {
	if o.seen[v.Hash()] {
		return
	}
	o.seen[v.Hash()] = true
	switch v := v.(type) {
	case value.Int:
		o.integers = append(o.integers, int64(v))
		if most, known := o.largest[o.path]; !known || int64(v) > most {
			o.largest[o.path] = int64(v)
		}
	case *value.Set:
		if o.members == nil {
			o.members = o.part("{}")
		}
		for _, member := range v.Elements() {
			o.members.add(member)
		}
	case *value.Func:
		o.addFunction(v)
	default:
		o.scalars = append(o.scalars, v)
	}
}

func (o *observation) addFunction(f *value.Func) {
	if o.keys == nil {
		o.keys, o.entries, o.shortest = o.part("<"), o.part(">"), f.Len()
	}
	o.shortest, o.longest, o.others = min(o.shortest, f.Len()), max(o.longest, f.Len()), o.others || !f.IsSequence()
	for i, entry := range f.Values() {
		o.keys.add(f.Key(i))
		o.entries.add(entry)
	}
	domain := f.Domain()
	at := slices.IndexFunc(o.records, func(r observedRecord) bool { return value.Equal(r.domain, domain) })
	if o.varied = o.varied || at < 0 && (len(o.records) == mostRecords || f.Len() > mostFields); o.varied {
		return
	}
	if at < 0 {
		record := observedRecord{domain: domain}
		for _, key := range domain.Elements() {
			record.fields = append(record.fields, o.part(key.String()))
		}
		at, o.records = len(o.records), append(o.records, record)
	}
	for i, entry := range f.Values() {
		o.records[at].fields[i].add(entry)
	}
}

// mixed reports that the values cannot all be compared with each other.
func (o *observation) mixed() bool {
	kinds := map[value.Kind]bool{value.KindInt: len(o.integers) > 0, value.KindSet: o.members != nil, value.KindFunc: o.keys != nil}
	for _, scalar := range o.scalars {
		kinds[scalar.Kind()] = scalar.Kind() != value.KindModel
	}
	count := 0
	for _, present := range kinds {
		if present {
			count++
		}
	}
	return count > 1
}
