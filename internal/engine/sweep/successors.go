package sweep

import "math/bits"

// changed keeps the lanes in which the rule flips a bit.
func (m *machine) changed(r *rule, where *lanes) lanes {
	same := *where
	for i := 0; i < len(r.toggles) && !same.isEmpty(); i++ {
		same = m.where(r.toggles[i].yes.not(), &same)
	}
	for i := range same {
		same[i] ^= where[i]
	}
	return same
}

// apply writes the successors of the lanes to next, and returns the lanes in which they differ from the batch.
func (m *machine) apply(r *rule, where lanes) lanes {
	for lane := range where.all {
		copy(m.stateIn(m.next, lane), m.stateIn(m.batch, lane))
	}
	for _, t := range r.toggles {
		flipped := m.where(t.yes, &where)
		for lane := range flipped.all {
			m.next[lane*m.words+t.word] ^= t.mask
		}
	}
	m.spend(successorEffort * where.count())
	return m.changed(r, &where)
}

// successors appends those of the lanes to a list that has room for them. Its cost grows with the bits that change, which are few.
func (m *machine) successors(list []uint64, r *rule, where *lanes) []uint64 {
	words, at, before := m.words, len(list), len(list)
	list = list[:cap(list)]
	var offsets [64]int
	for block, present := range where {
		if present == 0 {
			continue
		}
		batch := m.batch[64*block*words:]
		for rest := present; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros64(rest) & 63
			from, to := batch[lane*words:][:words], list[at:][:words]
			for i, word := range from { //nolint:staticcheck // For a few words a call of copy costs more.
				to[i] = word
			}
			offsets[lane] = at
			at += words
		}
		for i := range r.toggles {
			t := &r.toggles[i]
			for rest := (m.registers[t.yes.index()][block] ^ t.yes.sign()) & present; rest != 0; rest &= rest - 1 {
				list[offsets[bits.TrailingZeros64(rest)&63]+t.word] ^= t.mask
			}
		}
	}
	m.spend(successorEffort * (at - before) / words)
	return list[:at]
}
