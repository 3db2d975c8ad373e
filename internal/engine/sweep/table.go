package sweep

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	shardBits  = 6
	shardCount = 1 << shardBits
	indexBits  = 32 - shardBits
	indexMask  = 1<<indexBits - 1
	chunkSize  = 512 // in states
	firstSlots = 1 << 10
)

// A ref is the place of a state: the number of its shard, then its index there.
type ref uint32

const noParent = ^ref(0)

// A table is a set of whole packed states, each with the state that first led to it.
// Within a shard they are in the order of their arrival, so a level is a range in each shard.
type table struct {
	words    int
	shards   [shardCount]shard
	maxBytes int64
	bytes    atomic.Int64
	// overflowed says that a state was dropped for lack of room.
	overflowed atomic.Bool
}

type shard struct {
	mutex sync.Mutex
	// slots is an open hash table. A slot is 0, or some bits of the state's hash above its index plus one.
	slots   []uint32
	chunks  [][]uint64
	parents [][]ref
	count   int
	// touched keeps the loads that only warm the cache from being optimised away.
	touched uint64
}

// arrivals are states on their way into one shard: for each its hash, its parent and its words.
type arrivals []uint64

const (
	arrivalHeader  = 2
	arrivalsAtOnce = 256
)

func hashOf(state []uint64) uint64 {
	h := uint64(0x243f6a8885a308d3)
	for _, word := range state {
		high, low := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		h = high ^ low
	}
	high, low := bits.Mul64(h, 0xd6e8feb86659fd93)
	return high ^ low
}

func shardOf(hash uint64) int { return int(hash >> (64 - shardBits)) }

func tagOf(hash uint64) uint32 { return uint32(hash>>32) << indexBits }

func (s *shard) state(index, words int) []uint64 {
	return s.chunks[uint(index)/chunkSize][uint(index)%chunkSize*uint(words):][:words]
}

// at returns a stored state and its parent.
func (t *table) at(place ref) ([]uint64, ref) {
	s, index := &t.shards[place>>indexBits], int(place&indexMask)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state(index, t.words), s.parents[index/chunkSize][index%chunkSize]
}

// add stores those of the states that are new.
func (t *table) add(number int, states arrivals) {
	s, stride := &t.shards[number], arrivalHeader+t.words
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !t.reserve(s, s.count+len(states)/stride) {
		t.overflowed.Store(true)
		return
	}
	s.warm(states, t.words)
	for ; len(states) > 0; states = states[stride:] {
		s.insert(states[0], ref(states[1]), states[arrivalHeader:stride])
	}
}

// warm reads what insert will read, in loops without branches, whose cache misses overlap.
func (s *shard) warm(states arrivals, words int) {
	slots, mask, stride, touched := s.slots, uint64(len(s.slots)-1), arrivalHeader+words, uint64(0)
	for i := 0; i < len(states); i += stride {
		touched += uint64(slots[states[i]&mask])
	}
	var likely [arrivalsAtOnce]*uint64
	n := 0
	for i := 0; i < len(states); i += stride {
		if slot := slots[s.probe(states[i]&mask, tagOf(states[i]))]; slot != 0 {
			likely[n] = &s.state(int(slot&indexMask)-1, words)[0]
			n++
		}
	}
	for _, word := range likely[:n] {
		touched += *word
	}
	s.touched += touched
}

// probe finds the next slot, from i on, that is empty or has the tag.
func (s *shard) probe(i uint64, tag uint32) uint64 {
	for s.slots[i] != 0 && s.slots[i]&^indexMask != tag {
		i = (i + 1) & uint64(len(s.slots)-1)
	}
	return i
}

func (s *shard) insert(hash uint64, parent ref, state []uint64) (index int) {
	mask, tag := uint64(len(s.slots)-1), tagOf(hash)
	i := s.probe(hash&mask, tag)
	for ; s.slots[i] != 0; i = s.probe((i+1)&mask, tag) {
		if same(s.state(int(s.slots[i]&indexMask)-1, len(state)), state) {
			return int(s.slots[i]&indexMask) - 1
		}
	}
	copy(s.state(s.count, len(state)), state)
	s.parents[s.count/chunkSize][s.count%chunkSize] = parent
	s.count++
	s.slots[i] = tag | uint32(s.count)
	return s.count - 1
}

// same compares as many words as a has. It has no early exit, which for a few words costs more than it saves.
func same(a, b []uint64) bool {
	difference := uint64(0)
	for i, word := range a {
		difference |= word ^ b[i]
	}
	return difference == 0
}

// reserve makes room in a shard for that many states in all.
func (t *table) reserve(s *shard, count int) bool {
	for len(s.chunks)*chunkSize < count {
		if count >= indexMask || !t.spend(chunkSize*(8*t.words+4)) {
			return false
		}
		s.chunks, s.parents = append(s.chunks, make([]uint64, chunkSize*t.words)), append(s.parents, make([]ref, chunkSize))
	}
	size := max(len(s.slots), firstSlots)
	for 3*count > 2*size {
		size *= 2
	}
	if size > len(s.slots) {
		if !t.spend(4 * (size - len(s.slots))) {
			return false
		}
		s.rehash(size, t.words)
	}
	return true
}

func (t *table) spend(bytes int) bool {
	return t.bytes.Add(int64(bytes)) <= t.maxBytes || t.maxBytes == 0
}

func (s *shard) rehash(size, words int) {
	s.slots = make([]uint32, size)
	mask := uint64(size - 1)
	for index := range s.count {
		hash := hashOf(s.state(index, words))
		i := hash & mask
		for s.slots[i] != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = tagOf(hash) | uint32(index+1)
	}
}

// A run is some states that lie next to each other.
type run struct {
	first  ref
	states []uint64
}

// newSince lists the states that have arrived after the marks, and moves the marks on. Nobody may be adding.
func (t *table) newSince(marks *[shardCount]int) []run {
	var runs []run
	for number := range t.shards {
		s := &t.shards[number]
		for from := marks[number]; from < s.count; from = marks[number] {
			n := min(s.count-from, laneCount-from%laneCount)
			runs = append(runs, run{ref(number<<indexBits | from), s.chunks[from/chunkSize][from%chunkSize*t.words:][:n*t.words]})
			marks[number] += n
		}
	}
	return runs
}
