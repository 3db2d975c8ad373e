package compact

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/interp/intern"
)

// A memo caches the values of one node for one machine, in a direct-mapped table. It compares the work
// that it saves with the work that it costs, and is bypassed, with exponential backoff, while it saves less.
type memo struct {
	// Each row holds the keys, and then the value.
	rows []intern.ID
	// shift turns a hash into the number of a row.
	shift uint8
	// kept says that the values are nodes, which a miss has to enter into the table.
	kept              bool
	bypasses, backoff int32
	lookups, hits     int32
	// stores counts the rows that were written since the table grew.
	stores int32
	// work is that of the misses in this window whose values were stored, and missCost its average so far.
	work             uint64
	misses, missCost int32
}

const (
	minRowBits = 5
	maxRowBits = 20
	// memoWindow is the number of lookups between two calls of adapt.
	memoWindow = 1 << 10
	maxBackoff = 1 << 17
)

// A memoSite is a node whose values are cached.
type memoSite struct {
	index int
	keys  []operand
	// cost is the work of a lookup, and direct the work of an evaluation that is not counted as it is done.
	cost, direct int
	// permanent keeps a recursive function from taking exponential time.
	permanent bool
	// compute returns None if there is nothing to store.
	compute code
}

func lookupCost(keys []*path) int {
	cost := 5
	for _, key := range keys {
		cost += 1 + 3*key.steps
	}
	return cost
}

// cached compiles a node, behind a memo if that can pay.
func (c *compiler) cached(f *facts, compile func() code) code {
	if keys, ok := c.worthCaching(f); ok {
		return c.memoise(f, keys, false, compile)
	}
	return compile()
}

func (c *compiler) worthCaching(f *facts) ([]*path, bool) {
	if !c.caching || len(f.open) > 0 || f.cost < 12 {
		return nil, false
	}
	keys := c.keysOf(f.inputs)
	// What has the keys of the enclosing memo misses whenever that does.
	return keys, len(keys) <= maxKeys && 2*f.cost >= 3*lookupCost(keys) && (c.enclosing == nil || !slices.Equal(keys, *c.enclosing))
}

func (c *compiler) memoise(f *facts, keys []*path, permanent bool, compile func() code) code {
	s := &memoSite{index: c.memos, cost: lookupCost(keys), direct: f.direct, permanent: permanent}
	c.memos++
	for _, key := range keys {
		s.keys = append(s.keys, c.peek(key))
	}
	outer := c.enclosing
	c.enclosing = &keys
	s.compute = compile()
	c.enclosing = outer
	return s.get
}

func (s *memoSite) get(m *Machine) intern.ID {
	memo := &m.memos[s.index]
	if memo.bypasses > 0 {
		memo.bypasses--
		return s.compute(m)
	}
	if memo.lookups--; memo.lookups < 0 {
		s.adapt(m, memo)
	}
	var room [maxKeys]intern.ID
	keys, hash := room[:len(s.keys)], uint64(1)
	for i := range keys {
		keys[i] = m.Keep(s.keys[i].get(m))
		hash = (hash + uint64(keys[i])) * 0x9e3779b97f4a7c15
		hash ^= hash >> 31
	}
	hash *= 0xd6e8feb86659fd93
	m.Work += uint64(s.cost)
	row := memo.row(hash, len(keys))
	if v := row[len(keys)]; v != intern.None && slices.Equal(keys, row[:len(keys)]) {
		memo.hits++
		return v
	}
	before := m.Work
	v := s.compute(m)
	if v == intern.None {
		return v
	}
	memo.work, memo.misses = memo.work+m.Work-before, memo.misses+1
	v = m.Keep(v)
	memo.kept = v.IsNode()
	// A recursive call may have replaced the table.
	row = memo.row(hash, len(keys))
	row[copy(row, keys)] = v
	memo.stores++
	return v
}

func (memo *memo) row(hash uint64, keys int) []intern.ID {
	return memo.rows[int(hash>>(memo.shift&63))*(keys+1):][:keys+1]
}

// adapt enlarges the table, or bypasses it for a while, by the hits of the last window.
func (s *memoSite) adapt(m *Machine, memo *memo) {
	width, rows := len(s.keys)+1, 1<<(64-memo.shift)
	if memo.rows == nil {
		memo.rows, memo.shift, memo.lookups = make([]intern.ID, width<<minRowBits), 64-minRowBits, memoWindow/8
		return
	}
	window := int64(min(memoWindow, 4*rows))
	hits := min(int64(memo.hits), window)
	if memo.misses > 0 {
		memo.missCost = int32(min(maxCost, memo.work/uint64(memo.misses)))
	}
	missCost, missPenalty := int64(memo.missCost)+int64(s.direct), int64(6)
	if memo.kept {
		missCost, missPenalty = missCost+20, missPenalty+40
	}
	// A large table is not in the processor's cache.
	hitCost := int64(s.cost + 8*max(0, bits.Len(uint(len(memo.rows)))-15))
	crowded := int(memo.stores) > rows/2 && int64(memo.misses) > window/32 && rows < 1<<maxRowBits && missCost > hitCost*3/2 && 3*len(memo.rows) <= m.memoWords
	pays := hits*missCost > window*hitCost+int64(memo.misses)*missPenalty
	switch {
	case crowded && (pays || s.permanent || rows < memoWindow || int64(rows) < missCost*hits/16):
		s.enlarge(m, memo)
	case pays || s.permanent:
		memo.backoff /= 2
	default:
		memo.backoff = min(maxBackoff, max(memoWindow, 2*memo.backoff))
		memo.bypasses = memo.backoff
	}
	memo.lookups, memo.hits, memo.misses, memo.work = int32(min(memoWindow, 4<<(64-memo.shift))), 0, 0, 0
}

// enlarge copies each row to the four that its hash can now select. Three of the copies never match.
func (s *memoSite) enlarge(m *Machine, memo *memo) {
	width, rows := len(s.keys)+1, make([]intern.ID, 0, 4*len(memo.rows))
	for row := range slices.Chunk(memo.rows, width) {
		rows = append(append(append(append(rows, row...), row...), row...), row...)
	}
	m.memoWords -= len(rows) - len(memo.rows)
	m.program.memoBytes.Add(int64(4 * (len(rows) - len(memo.rows))))
	memo.rows, memo.shift, memo.stores = rows, memo.shift-2, 0
}
