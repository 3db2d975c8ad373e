package sweep

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	bucketSlots = 8
	blockStates = 512
	// probesAtOnce is how many cache misses are started before the first is waited for.
	probesAtOnce = 128
)

// A table is a set of whole packed states, which several writers add to without waiting for each other.
// Each writer fills blocks of its own in the order of arrival, so a state's index never changes, and
// states that are near each other in the search are so in memory.
type table struct {
	*kernel
	words    int
	maxBytes int64
	// proceed is asked now and then during growth, and cores says how many goroutines may help with it.
	proceed func() bool
	cores   func() int
	writers []*writer
	// taken counts the blocks that writers have asked for.
	taken atomic.Int64
	// overflowed says that a state was dropped, for lack of room or since growth was interrupted.
	overflowed atomic.Bool

	// The fields below change only in grow, which holds this mutex and those of all writers.
	growing sync.Mutex
	// slots is an open hash table. A slot is 0, or some bits of the state's hash above its index plus one.
	slots     []uint32
	indexMask uint32
	// blocks is the number that there is room for. A segment holds 1<<segmentBits states.
	blocks      int64
	segments    [][]uint64
	segmentBits uint
}

// A writer adds states to a table, from one goroutine.
type writer struct {
	*table
	mutex sync.Mutex
	// at is where the next new state goes, and end the end of that block.
	at, end uint32
	// added lists the new states and fresh counts them, for the owner to take away.
	added  []run
	fresh  int64
	probes [probesAtOnce]probe
	// touched keeps the loads that only warm the cache from being optimised away.
	touched uint64
}

// A run is some states that lie next to each other in one block.
type run struct {
	first, count uint32
	// parent is the number of the batch, in the level before, that led to them.
	parent uint32
}

func newTable(k *kernel, words int, maxBytes int64) *table {
	const segmentWordBits = 20
	return &table{kernel: k, words: words, maxBytes: maxBytes, segmentBits: uint(max(laneBits, segmentWordBits-bits.Len(uint(words-1)))),
		proceed: func() bool { return true }, cores: func() int { return 1 }}
}

// newWriter must not be called once states are being added.
func (t *table) newWriter() *writer {
	w := &writer{table: t}
	t.writers = append(t.writers, w)
	return w
}

// close releases the memory.
func (t *table) close() {
	release(t.slots)
	for _, segment := range t.segments {
		release(segment)
	}
	t.slots, t.segments = nil, nil
}

// states returns that many states of one block. The table must not be growing.
func (t *table) states(first, count uint32) []uint64 {
	offset := int(first&(1<<(t.segmentBits&31)-1)) * t.words
	return t.segments[first>>(t.segmentBits&31)][offset : offset+int(count)*t.words]
}

func hashOf(state []uint64) uint64 {
	h := uint64(0x243f6a8885a308d3)
	for _, word := range state {
		high, low := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		h = high ^ low
	}
	high, low := bits.Mul64(h, 0xd6e8feb86659fd93)
	return high ^ low
}

// aim starts a probe for each state.
func (t *table) aim(probes []probe, states []uint64) {
	buckets, words, tagMask := uint64(len(t.slots)/bucketSlots), t.words, ^t.indexMask
	for i := range probes {
		hash := hashOf(states[i*words:][:words])
		probes[i] = probe{uint32(hash >> 32 * buckets >> 32 * bucketSlots), uint32(hash) & tagMask}
	}
	t.seek(t.slots, probes, t.indexMask)
}

// add stores those of the states that are new. If indexes is not nil, it gets the index of each.
func (w *writer) add(states []uint64, parent uint32, indexes []uint32) {
	for len(states) > 0 && !w.overflowed.Load() {
		w.mutex.Lock()
		done, blocks := 0, w.blocks
		if w.at < w.end || w.takeBlock() {
			done = w.addSome(states, parent, indexes)
		}
		w.mutex.Unlock()
		if done == 0 {
			w.grow(blocks)
		}
		if states = states[done*w.words:]; indexes != nil {
			indexes = indexes[done:]
		}
	}
}

func (w *writer) takeBlock() bool {
	for {
		block := w.taken.Load()
		if block == w.blocks {
			return false
		}
		if w.taken.CompareAndSwap(block, block+1) {
			w.at, w.end = uint32(block)*blockStates, uint32(block+1)*blockStates
			return true
		}
	}
}

// addSome stops when the block is full, and returns the number of states that it has dealt with.
func (w *writer) addSome(states []uint64, parent uint32, indexes []uint32) int {
	words, slots, mask, first := w.words, w.slots, w.indexMask, w.at
	probes := w.probes[:min(probesAtOnce, len(states)/words)]
	w.aim(probes, states)
	touched := uint64(0)
	for _, p := range probes {
		if slot := atomic.LoadUint32(&slots[p.at]); slot != 0 {
			stored := w.states(slot&mask-1, 1)
			touched += stored[0] + stored[len(stored)-1]
		}
	}
	w.touched += touched
	done := 0
	for ; done < len(probes) && w.at < w.end; done++ {
		index := w.insert(probes[done], states[done*words:][:words])
		if indexes != nil {
			indexes[done] = index
		}
	}
	w.fresh += int64(w.at - first)
	switch last := len(w.added) - 1; {
	case w.at == first:
	case last >= 0 && w.added[last].parent == parent && first%blockStates != 0:
		w.added[last].count += w.at - first
	default:
		w.added = append(w.added, run{first, w.at - first, parent})
	}
	return done
}

func (w *writer) insert(p probe, state []uint64) (index uint32) {
	slots, mask := w.slots, w.indexMask
	for at := int(p.at); ; {
		switch slot := atomic.LoadUint32(&slots[at]); {
		case slot == 0:
			// The state is in place before any other writer can see its slot.
			place := w.states(w.at, 1)[:len(state)]
			for i, word := range state { //nolint:staticcheck // For a few words a call of copy costs more.
				place[i] = word
			}
			if atomic.CompareAndSwapUint32(&slots[at], 0, p.tag|(w.at+1)) {
				w.at++
				return w.at - 1
			}
		case slot&^mask == p.tag && same(state, w.states(slot&mask-1, 1)):
			return slot&mask - 1
		default:
			if at++; at == len(slots) {
				at = 0
			}
		}
	}
}

// same compares as many words as a has. It has no early exit, which for a few words costs more than it saves.
func same(a, b []uint64) bool {
	difference := uint64(0)
	b = b[:len(a)]
	for i, word := range a {
		difference |= word ^ b[i]
	}
	return difference == 0
}
