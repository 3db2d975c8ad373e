package sweep

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"
)

// maxBlocks keeps the index of a slot within 32 bits.
const maxBlocks = math.MaxUint32 / slotsPerBlock

func (t *table) bytesPerBlock() int64 { return int64(8*t.words*blockStates + 4*slotsPerBlock) }

// bytes is the memory in use. The table must not be growing.
func (t *table) bytes() int64 {
	return int64(4*len(t.slots)) + t.taken.Load()*int64(8*t.words*blockStates)
}

// grow makes room for more than that many blocks, unless another writer has done so.
func (t *table) grow(blocks int64) {
	t.growing.Lock()
	defer t.growing.Unlock()
	if t.blocks != blocks || t.overflowed.Load() {
		return
	}
	wanted := min(2*blocks, maxBlocks)
	if blocks < smallBlocks {
		wanted = max(4*blocks, firstBlocks)
	}
	if t.maxBytes > 0 {
		wanted = min(wanted, t.maxBytes/t.bytesPerBlock())
	}
	for _, w := range t.writers {
		w.mutex.Lock()
		defer w.mutex.Unlock()
	}
	if wanted <= blocks || !t.resize(wanted) {
		t.overflowed.Store(true)
		for _, w := range t.writers {
			w.end = w.at
		}
		t.blocks = t.taken.Load()
	}
}

func (t *table) resize(blocks int64) bool {
	for int64(len(t.segments))<<t.segmentBits < blocks*blockStates {
		segment := allocate[uint64](t.words<<t.segmentBits, len(t.segments) > 0)
		if segment == nil {
			return false
		}
		t.segments = append(t.segments, segment)
	}
	release(t.slots)
	if t.slots = allocate[uint32](int(blocks*slotsPerBlock), blocks >= hugeBlocks); t.slots == nil {
		return false
	}
	t.blocks, t.indexMask = blocks, uint32(1<<bits.Len64(uint64(blocks*blockStates))-1)
	return t.rehash()
}

// rehash enters all states in empty slots, and reports whether it has finished.
func (t *table) rehash() bool {
	unfilled := map[uint32]uint32{}
	for _, w := range t.writers {
		unfilled[w.end] = w.end - w.at
	}
	var next atomic.Int64
	var stopped atomic.Bool
	blocks := t.taken.Load()
	work := func() {
		for first := next.Add(blocksPerPiece) - blocksPerPiece; first < blocks && !stopped.Load(); first = next.Add(blocksPerPiece) - blocksPerPiece {
			for block := uint32(first); block < uint32(min(first+blocksPerPiece, blocks)); block++ {
				t.enter(block*blockStates, blockStates-unfilled[(block+1)*blockStates])
			}
			if !t.proceed() {
				stopped.Store(true)
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(t.cores()-1, int(blocks/blocksPerPiece)) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return !stopped.Load()
}

// enter gives slots to states that have none.
func (t *table) enter(first, count uint32) {
	var probes [probesAtOnce]probe
	for end := first + count; first < end; {
		n := min(end-first, probesAtOnce)
		t.aim(probes[:n], t.states(first, n))
		for _, p := range probes[:n] {
			first++
			for at := int(p.at); atomic.LoadUint32(&t.slots[at]) != 0 || !atomic.CompareAndSwapUint32(&t.slots[at], 0, p.tag|first); {
				if at++; at == len(t.slots) {
					at = 0
				}
			}
		}
	}
}
