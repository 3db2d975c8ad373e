package intern

import (
	"math/bits"

	"github.com/fathom/fathom/internal/interp/arena"
)

const (
	slotBytes = 8
	// pooledSlots is the size from which a shard's slots are in the pool, where they can be spilled.
	pooledSlots = 1 << 10
)

// A generation holds the slots of all shards that have had one size. The shards grow at nearly the same time.
type generation struct {
	region *arena.Region
	shards int
}

// newSlots takes a power of two.
func (t *Table) newSlots(n int) []uint64 {
	if n < pooledSlots {
		t.indexBytes.Add(int64(n / 2 * slotBytes))
		return make([]uint64, n)
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	g := &t.generations[bits.TrailingZeros(uint(n))]
	var err error
	if g.region == nil {
		g.region, err = t.pool.Reserve(len(t.shards)*n*slotBytes, 0, arena.Random)
	}
	if err == nil {
		err = g.region.Grow((g.shards + 1) * n * slotBytes)
	}
	if err != nil {
		panic(Full{err})
	}
	g.shards++
	return arena.View[uint64](g.region)[(g.shards-1)*n:][:n:n]
}

// Tidy frees the slots that all shards have outgrown. They are read without a lock, so no Heap may be in use meanwhile.
func (t *Table) Tidy() {
	for i := range len(t.generations) - 1 {
		if g := &t.generations[i]; g.region != nil && t.generations[i+1].shards == len(t.shards) {
			g.region.Close()
			g.region = nil
		}
	}
}
