package explore

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/intern"
)

// A packing stores a list of IDs in a row, in which the columns of a group share one ID: that of the
// vector of their values. This is tree compression (Laarman, van de Pol and Weber, "Parallel recursive state
// compression for free") with one level, whose shape is chosen from the states that have been found.
type packing struct {
	// width is that of a row, and columns that of the list.
	width, columns int
	// groups is nil if the row is the list itself.
	groups [][]int
}

func plainPacking(columns int) packing { return packing{width: columns, columns: columns} }

// pack appends a row. Similar is another row, or nil; the groups that it shares need no lookup.
func (p *packing) pack(h *intern.Heap, row, list, similar []intern.ID) []intern.ID {
	if p.groups == nil {
		return append(row, list...)
	}
	for g, group := range p.groups {
		if len(group) == 1 {
			row = append(row, list[group[0]])
			continue
		}
		if similar != nil && matches(h.Items(similar[g]), list, group) {
			row = append(row, similar[g])
			continue
		}
		start := len(h.Stack)
		for _, column := range group {
			h.Stack = append(h.Stack, list[column])
		}
		row = append(row, h.Share(intern.Vector, intern.None, h.Stack[start:]))
		h.Stack = h.Stack[:start]
	}
	return row
}

func matches(items, list []intern.ID, group []int) bool {
	for i, column := range group {
		if items[i] != list[column] {
			return false
		}
	}
	return true
}

// unpack reuses the room of list.
func (p *packing) unpack(h *intern.Heap, list, row []intern.ID) []intern.ID {
	if p.groups == nil {
		return append(list[:0], row...)
	}
	list = slices.Grow(list[:0], p.columns)[:p.columns]
	for g, group := range p.groups {
		if len(group) == 1 {
			list[group[0]] = row[g]
			continue
		}
		for i, item := range h.Items(row[g]) {
			list[group[i]] = item
		}
	}
	return list
}

const (
	// compressionSize is the number of states at which the packings are chosen.
	compressionSize = 1 << 15
	sampleSize      = 1 << 13
	// minSharing is the least number of sampled states for each vector of a group.
	minSharing = 16
)

// choosePacking goes from the columns with few values to those with many, and adds each to the first
// group that it leaves with few vectors.
func (t *table) choosePacking(first, end int) packing {
	count, seen := min(sampleSize, end-first), map[uint64]struct{}{}
	extend := func(hashes []uint64, column int) ([]uint64, int) {
		clear(seen)
		extended := make([]uint64, count)
		for i := 0; i < count && len(seen) <= count/minSharing; i++ {
			extended[i] = intern.Hash(hashes[i], t.row(uint32(first + i*(end-first)/count))[column:column+1])
			seen[extended[i]] = struct{}{}
		}
		return extended, len(seen)
	}
	order, distinct, hashes := make([]int, t.columns), make([]int, t.columns), make([][]uint64, t.columns)
	for column := range order {
		order[column] = column
		hashes[column], distinct[column] = extend(make([]uint64, count), column)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distinct[a], distinct[b]) })
	p := packing{columns: t.columns}
	for _, column := range order {
		g := slices.IndexFunc(p.groups, func(group []int) bool {
			if max(distinct[group[0]], distinct[column]) > count/minSharing {
				return false
			}
			joint, vectors := extend(hashes[group[0]], column)
			if vectors <= count/minSharing {
				hashes[group[0]] = joint
			}
			return vectors <= count/minSharing
		})
		if g < 0 {
			g, p.groups = len(p.groups), append(p.groups, nil)
		}
		p.groups[g] = append(p.groups[g], column)
	}
	p.width = len(p.groups)
	return p
}

// compress packs the tables, once, when they hold enough states for a sample.
func (s *explorer) compress(expanded int) error {
	if s.compressed || s.store.size < compressionSize || !s.uses(StateCompression) {
		return nil
	}
	s.compressed = true
	if !s.rebuildsTraces() {
		expanded = 0
	}
	if s.merging.active {
		if _, err := s.repack(&s.store.states, expanded); err != nil {
			return err
		}
	}
	if repacked, err := s.repack(&s.store.keys, 0); !repacked {
		return err
	}
	clear(s.store.index.slots)
	for id := range uint32(s.store.size) {
		s.store.index.place(slotOf(tagOf(s.store.keys.row(id)), id))
	}
	return nil
}

// repack keeps the rows from first on. It leaves a table that would not lose a few words in each.
func (s *explorer) repack(t *table, first int) (bool, error) {
	const worthwhile = 3
	if t.width <= worthwhile {
		return false, nil
	}
	p := t.choosePacking(first, s.store.size)
	if p.width+worthwhile > t.width {
		return false, nil
	}
	old := *t
	defer old.region.Close()
	if err := t.open(&s.pool, p, arena.Recent); err != nil {
		return false, err
	}
	if err := s.store.grow(); err != nil {
		return false, err
	}
	var previous []intern.ID
	for id := uint32(first); int(id) < s.store.size; id++ {
		previous = p.pack(&s.workers[0].Heap, t.row(id)[:0], old.row(id), previous)
	}
	return true, nil
}
