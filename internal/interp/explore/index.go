package explore

import (
	"slices"
	"sync/atomic"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/intern"
)

// An index finds states by their keys, with linear probing. A slot holds a tag, which is 32 bits of the
// hash, and the number of a state plus one. Home slots ascend with the tags, so growth needs no keys and
// goes through memory in order.
type index struct {
	region *arena.Region
	slots  []uint64
}

func tagOf(key []intern.ID) uint32 { return uint32(intern.Hash(1, key) >> 32) }

func (x *index) home(tag uint32) int { return int(uint64(tag) * uint64(len(x.slots)) >> 32) }

func (x *index) after(i int) int {
	if i++; i == len(x.slots) {
		return 0
	}
	return i
}

func slotOf(tag, id uint32) uint64 { return uint64(tag)<<32 | uint64(id+1) }

func numberIn(slot uint64) uint32 { return uint32(slot) - 1 }

// place enters a state that the index lacks. Several goroutines may call it at once.
func (x *index) place(slot uint64) {
	i := x.home(uint32(slot >> 32))
	for atomic.LoadUint64(&x.slots[i]) != 0 || !atomic.CompareAndSwapUint64(&x.slots[i], 0, slot) {
		i = x.after(i)
	}
}

// An insertion enters the candidates of a round into the index, under provisional numbers from first on: stride
// for each batch. Of equal candidates the one with the least number keeps the slot, whichever comes first.
type insertion struct {
	*store
	batches       []batch
	first, stride uint32
}

func (r *insertion) key(number uint32) []intern.ID {
	if number < r.first {
		return r.keys.row(number)
	}
	number -= r.first
	return r.batches[number/r.stride].keys[int(number%r.stride)*r.keys.width:][:r.keys.width]
}

func (r *insertion) enter(batch int) {
	const group = 32
	b, base, width := &r.batches[batch], r.first+uint32(batch)*r.stride, r.keys.width
	for start := 0; start < len(b.candidates); start += group {
		candidates := b.candidates[start:min(len(b.candidates), start+group)]
		r.prefetch(candidates)
		for i := range candidates {
			r.claim(&candidates[i], b.keys[(start+i)*width:][:width], base+uint32(start+i))
		}
	}
}

// prefetch reads what claim will, in loops whose cache misses overlap.
func (r *insertion) prefetch(candidates []candidate) {
	for i := range candidates {
		atomic.LoadUint64(&r.index.slots[r.index.home(candidates[i].tag)])
	}
	for i := 0; r.keys.width > 0 && i < len(candidates); i++ {
		tag := candidates[i].tag
		if slot := atomic.LoadUint64(&r.index.slots[r.index.home(tag)]); uint32(slot>>32) == tag && numberIn(slot) < r.first {
			atomic.LoadUint32((*uint32)(&r.keys.row(numberIn(slot))[0]))
		}
	}
}

func (r *insertion) claim(c *candidate, key []intern.ID, number uint32) {
	for i := r.index.home(c.tag); ; {
		slot := atomic.LoadUint64(&r.index.slots[i])
		if slot != 0 && (uint32(slot>>32) != c.tag || !slices.Equal(r.key(numberIn(slot)), key)) {
			i = r.index.after(i)
			continue
		}
		// An empty slot has the greatest number.
		c.slot, c.to, c.isNew = uint32(i), number, number < numberIn(slot)
		if !c.isNew || atomic.CompareAndSwapUint64(&r.index.slots[i], slot, slotOf(c.tag, number)) {
			return
		}
	}
}

// count finds the candidates of a batch that have kept their slots.
func (r *insertion) count(batch int) {
	b := &r.batches[batch]
	for i := range b.candidates {
		c := &b.candidates[i]
		if c.isNew = c.isNew && numberIn(r.index.slots[c.slot]) == c.to; c.isNew {
			b.added++
		}
	}
}

// commit stores the new states of the worker's batch under their final numbers, and examines them.
func (w *worker) commit() {
	b, s := w.out, &w.store
	id := uint32(b.first)
	for i := range b.candidates {
		if c := &b.candidates[i]; c.isNew && w.err == nil {
			s.index.slots[c.slot], s.parents.words[id] = slotOf(c.tag, id), intern.ID(c.from)
			copy(s.keys.row(id), b.keys[i*s.keys.width:])
			if w.merging.active {
				w.storeState(id, b.states[i*len(w.model.Spec.Variables):][:len(w.model.Spec.Variables)], c.from)
			}
			w.examine(id, c.changed)
			id++
		}
	}
}

// resolve gives each candidate of the worker's batch the number of its state.
func (w *worker) resolve() {
	for i := range w.out.candidates {
		c := &w.out.candidates[i]
		c.to = numberIn(w.store.index.slots[c.slot])
	}
}
