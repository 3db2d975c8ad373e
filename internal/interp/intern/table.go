package intern

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fathom/fathom/internal/interp/arena"
)

const (
	// A node starts at a multiple of unit words. It has a header and a domain, and then its items.
	unit       = 4
	blockUnits = 1 << 10
	// temporaryUnits is the room of each Heap for temporary values.
	temporaryUnits = 1 << 20
	shardBits      = 8
)

// Table holds the nodes. Its first addresses are the temporary values of its heaps.
type Table struct {
	pool   *arena.Pool
	region *arena.Region
	heaps  int
	shards [1 << shardBits]shard
	// scalars maps the ID of each string and model value to the value.
	scalars    sync.Map
	indexBytes atomic.Int64

	mutex sync.Mutex
	units int
	// generations are by the binary logarithm of a shard's slots.
	generations [32]generation
}

// A shard is a hash index that is read without a lock. A slot holds 32 bits of a hash, and an ID.
type shard struct {
	slots atomic.Pointer[[]uint64]
	_     [56]byte // keeps the writers' fields off the readers' cache line
	mutex sync.Mutex
	count int
	_     [48]byte
}

// NewTable returns a table for a number of heaps. It lives as long as the pool.
func NewTable(pool *arena.Pool, heaps int) (*Table, error) {
	const bytesPerUnit = 4 * unit
	scratch := heaps * temporaryUnits * bytesPerUnit
	region, err := pool.Reserve(int(nodeBase)*bytesPerUnit-scratch, scratch, arena.Recent)
	if err != nil {
		return nil, err
	}
	t, empty := &Table{pool: pool, region: region, heaps: heaps, units: heaps * temporaryUnits}, []uint64{0}
	for i := range t.shards {
		t.shards[i].slots.Store(&empty)
	}
	return t, nil
}

// IndexBytes is the memory that the table has outside its pool.
func (t *Table) IndexBytes() int64 { return t.indexBytes.Load() }

func (t *Table) claim(units int) ID {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if err := t.region.Grow((t.units + units) * 4 * unit); err != nil {
		panic(Full{err})
	}
	t.units += units
	return nodeBase + ID(t.units-units)
}

// Hash mixes some IDs into a seed.
func Hash(seed uint64, ids []ID) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	hash := seed * multiplier
	for ; len(ids) >= 2; ids = ids[2:] {
		hash = (hash ^ hash>>29 + (uint64(ids[0]) | uint64(ids[1])<<32)) * multiplier
	}
	if len(ids) == 1 {
		hash = (hash ^ hash>>29 + uint64(ids[0])) * multiplier
	}
	return (hash ^ hash>>32) * 0xd6e8feb86659fd93
}

// Share returns the one node with this content, none of which may be temporary.
func (h *Heap) Share(shape Shape, domain ID, items []ID) ID {
	h.Work += 25
	head := [2]ID{ID(len(items))<<shapeBits | ID(shape), domain}
	hash := Hash(uint64(head[0])<<32|uint64(domain), items)
	s, tag := &h.table.shards[hash>>(64-shardBits)], uint32(hash>>(32-shardBits))
	if id := h.find(*s.slots.Load(), tag, head, items); id != None {
		return id
	}
	return h.add(s, tag, head, items)
}

func (h *Heap) find(slots []uint64, tag uint32, head [2]ID, items []ID) ID {
	mask := uint32(len(slots) - 1)
	for i := tag & mask; ; i = (i + 1) & mask {
		slot := atomic.LoadUint64(&slots[i])
		if id := ID(slot); id == None || uint32(slot>>32) == tag && *h.head(id) == head && slices.Equal(h.Items(id), items) {
			return id
		}
	}
}

func (h *Heap) add(s *shard, tag uint32, head [2]ID, items []ID) ID {
	units := (len(items) + 2 + unit - 1) / unit
	if h.free+ID(units) > h.freeEnd {
		size := max(units, blockUnits)
		h.free = h.table.claim(size)
		h.freeEnd = h.free + ID(size)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	slots := *s.slots.Load()
	if id := h.find(slots, tag, head, items); id != None {
		return id
	}
	id := h.free
	h.free += ID(units)
	*h.head(id) = head
	copy(h.Items(id), items)
	if s.count++; 4*s.count > 3*len(slots) {
		slots = h.table.enlarge(s, slots)
	}
	atomic.StoreUint64(emptySlot(slots, tag), uint64(tag)<<32|uint64(id))
	return id
}

func (t *Table) enlarge(s *shard, old []uint64) []uint64 {
	slots := t.newSlots(max(8, 2*len(old)))
	for _, slot := range old {
		if slot != 0 {
			*emptySlot(slots, uint32(slot>>32)) = slot
		}
	}
	s.slots.Store(&slots)
	return slots
}

func emptySlot(slots []uint64, tag uint32) *uint64 {
	mask := uint32(len(slots) - 1)
	i := tag & mask
	for slots[i] != 0 {
		i = (i + 1) & mask
	}
	return &slots[i]
}
