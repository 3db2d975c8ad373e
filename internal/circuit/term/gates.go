package term

// A gateTable finds an AND gate by its operands. It is a hash table with open addressing, which takes
// a third of the time and the memory of a map.
type gateTable struct {
	entries []gateEntry // a power of two of them, at most half in use
	used    int
}

// A gateEntry is free if its gate is False.
type gateEntry struct{ a, b, gate Term }

const firstGateEntries = 64

// find returns the entry with these operands, or else the free one in which they belong.
func (t *gateTable) find(a, b Term) *gateEntry {
	mask := uint64(len(t.entries) - 1)
	for i := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if e := &t.entries[i&mask]; e.gate == False || e.a == a && e.b == b {
			return e
		}
	}
}

func (t *gateTable) add(e gateEntry) {
	if t.used++; 2*t.used > len(t.entries) {
		old := t.entries
		t.entries = make([]gateEntry, 2*len(old))
		for _, kept := range old {
			if kept.gate != False {
				*t.find(kept.a, kept.b) = kept
			}
		}
	}
	*t.find(e.a, e.b) = e
}
