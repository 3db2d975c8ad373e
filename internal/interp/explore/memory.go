package explore

import (
	"fmt"
	"math"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/memory"
	"github.com/fathom/fathom/internal/interp/arena"
)

// heapBytes is the memory that cannot be spilled, but for the batches and the caches of symmetry.
func (s *explorer) heapBytes() int64 { return s.program.Bytes() + s.graph.bytes() }

// checkMemory may be called by any worker, with the bytes that it needs besides the tables.
func (s *explorer) checkMemory(extra int64) error {
	used := s.heapBytes() + extra
	if s.Spill == "" {
		used += s.pool.Resident()
	}
	if s.MaxMemory > 0 && used > s.MaxMemory {
		return engine.ErrGaveUpAtMemory
	}
	return nil
}

// freeBytes is what is left of MaxMemory between two phases of a round.
func (s *explorer) freeBytes() int64 {
	if s.MaxMemory == 0 {
		return math.MaxInt64 / 2
	}
	used := s.heapBytes() + s.pool.Resident()
	for i := range s.batches {
		used += s.batches[i].bytes()
	}
	for _, w := range s.workers {
		if w.canonicaliser != nil {
			used += w.canonicaliser.Bytes()
		}
	}
	return s.MaxMemory - used
}

// ensureFree spills, if it must, until some bytes are free. A negative number allows for bytes that are about to be freed.
func (s *explorer) ensureFree(bytes int64) error {
	lacking := bytes - s.freeBytes()
	if lacking <= 0 {
		return nil
	}
	if s.Spill == "" || s.pool.Resident() < lacking {
		return engine.ErrGaveUpAtMemory
	}
	s.spilling = true
	// Spilling more than is needed keeps the pieces large.
	if err := s.pool.Spill(max(0, s.pool.Resident()-lacking-s.MaxMemory/16)); err != nil {
		return fmt.Errorf("%w: %w", engine.ErrGaveUpAtMemory, err)
	}
	return nil
}

// unmapSpilled keeps the spilled pages that have been read from making the process large. They may always
// take an eighth of MaxMemory, since a page that has been unmapped costs a fault when it is next used.
func (s *explorer) unmapSpilled() {
	if s.spilling && memory.Resident() > max(s.MaxMemory, s.unmappedSize.Load()+s.MaxMemory/8) {
		s.pool.Unmap()
		s.unmappedSize.Store(memory.Resident())
	}
}

// reserve prepares for some candidates, which take some provisional numbers.
func (s *explorer) reserve(candidates, numbers int) error {
	needed, slots := s.store.size+candidates, len(s.store.index.slots)
	if s.store.size+numbers >= int(noState) || needed > math.MaxUint32/16*15 {
		return arena.ErrFull
	}
	rows := int64(candidates * s.store.bytesPerState())
	if 4*needed > 3*slots {
		const large = 1 << 24
		wanted := min(math.MaxUint32, max(1<<10, 3*needed))
		if needed > large {
			wanted = min(math.MaxUint32, 2*needed)
		}
		if s.Spill == "" {
			// Near the limit the index is allowed to get fuller.
			affordable := s.store.size + int((s.freeBytes()+int64(8*slots))-int64(8*s.store.size*8/7))/(s.store.bytesPerState()+8*8/7+1)
			wanted = min(wanted, affordable*8/7)
		}
		if wanted > slots+slots/8 && wanted > needed*16/15 {
			if err := s.reindex(wanted); err != nil {
				return err
			}
		} else if 15*slots < 16*needed {
			return engine.ErrGaveUpAtMemory
		}
	}
	return s.ensureFree(rows)
}

func (s *explorer) newIndex(slots int) (x index, err error) {
	if x.region, err = s.pool.Reserve(8*slots, 0, arena.Random); err != nil {
		return x, err
	}
	if err := x.region.Grow(8 * slots); err != nil {
		return x, err
	}
	x.slots = arena.View[uint64](x.region)[:slots]
	return x, s.ensureFree(-int64(7 * len(s.store.index.slots)))
}

// reindex moves the index to one of another size. It frees the old one as it goes, and the system
// supplies the pages of the new one only as they are written.
func (s *explorer) reindex(slots int) error {
	const piece = 1 << 14
	old := s.store.index
	x, err := s.newIndex(slots)
	for start, slab := 0, max(64*piece, len(old.slots)/16); start < len(old.slots) && err == nil; start += slab {
		moved := old.slots[start:min(len(old.slots), start+slab)]
		err = s.inParallel((len(moved)+piece-1)/piece, func(_ *worker, i int) {
			for _, slot := range moved[i*piece : min(len(moved), (i+1)*piece)] {
				if slot != 0 {
					x.place(slot)
				}
			}
		})
		if err == nil {
			err = old.region.Discard(8 * (start + len(moved)))
		}
	}
	if old.region != nil {
		old.region.Close()
	}
	s.store.index = x
	return err
}

// releaseMemory frees what the search no longer needs, now that the states before expanded have their successors stored.
func (s *explorer) releaseMemory(expanded int) error {
	if states := &s.store.states; s.rebuildsTraces() {
		if err := states.region.Discard(4 * states.width * expanded); err != nil {
			return err
		}
	}
	if err := s.compress(expanded); err != nil {
		return err
	}
	s.program.Tidy()
	return s.ensureFree(0)
}
