package explore

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// An index finds numbered entries by their hash. Each slot holds 32 bits of the hash, and the number plus one.
type index struct {
	slots []uint64
	count uint32
}

// unknown is the number of no entry.
const unknown = ^uint32(0)

func (x *index) find(hash uint64, matches func(id uint32) bool) uint32 {
	if len(x.slots) == 0 {
		return unknown
	}
	tag, mask := hash>>32, uint64(len(x.slots)-1)
	for i := tag & mask; x.slots[i] != 0; i = (i + 1) & mask {
		if id := uint32(x.slots[i]) - 1; x.slots[i]>>32 == tag && matches(id) {
			return id
		}
	}
	return unknown
}

// add numbers an entry that find does not know.
func (x *index) add(hash uint64) uint32 {
	if x.count++; 2*int(x.count) > len(x.slots) {
		old := x.slots
		x.slots = make([]uint64, max(64, 2*len(old)))
		for _, slot := range old {
			if slot != 0 {
				x.place(slot)
			}
		}
	}
	x.place(hash>>32<<32 | uint64(x.count))
	return x.count - 1
}

func (x *index) place(slot uint64) {
	mask := uint64(len(x.slots) - 1)
	i := slot >> 32 & mask
	for x.slots[i] != 0 {
		i = (i + 1) & mask
	}
	x.slots[i] = slot
}

// A key is a state, exactly: the number of each variable's value, and then one word of marks.
type key []uint32

// outside marks a state that a constraint cuts off. The higher bits belong to the endings.
const outside uint32 = 1

func (k key) marks() uint32 { return k[len(k)-1] }

func (k key) hash() uint64 {
	var h uint64
	for _, word := range k {
		h = (h ^ h>>29 + uint64(word) + 1) * 0x9e3779b97f4a7c15
	}
	return h
}

// A store numbers the states in the order in which they are added. Each value is kept once, however
// many states have it. Any number of goroutines may read while none adds.
type store struct {
	width      int
	values     []value.Value
	valueIndex index
	valueBytes int64
	keys       []uint32
	keyIndex   index
	// parents holds the state from which each was first reached, or unknown.
	parents []uint32
}

func (s *store) size() int { return len(s.parents) }

func (s *store) key(id int) key { return s.keys[id*s.width : (id+1)*s.width] }

func (s *store) findValue(v value.Value) uint32 {
	return s.valueIndex.find(v.Hash(), func(id uint32) bool { return value.Equal(s.values[id], v) })
}

func (s *store) addValue(v value.Value) uint32 {
	id := s.findValue(v)
	if id == unknown {
		id, s.values = s.valueIndex.add(v.Hash()), append(s.values, v)
		s.valueBytes += footprint(v)
	}
	return id
}

func (s *store) find(k key) uint32 {
	return s.keyIndex.find(k.hash(), func(id uint32) bool { return slices.Equal(s.key(int(id)), k) })
}

func (s *store) add(k key, parent uint32) uint32 {
	id := s.find(k)
	if id == unknown {
		id, s.keys, s.parents = s.keyIndex.add(k.hash()), append(s.keys, k...), append(s.parents, parent)
	}
	return id
}

// load appends the values of a state.
func (s *store) load(state value.State, id int) value.State {
	for _, v := range s.key(id)[:s.width-1] {
		state = append(state, s.values[v])
	}
	return state
}

// path is a shortest behaviour that ends in a state. It is empty for unknown.
func (s *store) path(id uint32) []value.State {
	var states []value.State
	for ; id != unknown; id = s.parents[id] {
		states = append(states, s.load(nil, int(id)))
	}
	slices.Reverse(states)
	return states
}

func (s *store) bytes() int64 {
	return s.valueBytes + int64(16*cap(s.values)+4*(cap(s.keys)+cap(s.parents))+8*(len(s.valueIndex.slots)+len(s.keyIndex.slots)))
}

// footprint estimates the bytes that a new value does not share with older ones: itself and one
// path down from it, which is what a typical step rebuilds.
func footprint(v value.Value) int64 {
	var parts []value.Value
	switch v := v.(type) {
	case *value.Set:
		parts = v.Elements()
	case *value.Func:
		parts = v.Values()
	}
	if len(parts) == 0 {
		return 8
	}
	return int64(48+16*len(parts)) + footprint(parts[len(parts)-1])
}
