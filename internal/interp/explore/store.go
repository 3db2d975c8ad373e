package explore

import (
	"math"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/intern"
)

// noState stands where there is no state: before an initial one, or as its parent.
const noState = ^uint32(0)

// A store numbers the states in the order in which a serial search finds them.
type store struct {
	size int
	// keys tell the states apart. If they are not the states themselves, states holds those that are still needed.
	keys, states table
	// parents holds the state from which each was first reached, or noState.
	parents table
	index   index
}

// A table has one row of IDs for each state.
type table struct {
	region *arena.Region
	words  []intern.ID
	packing
}

func (s *store) open(pool *arena.Pool, keyWidth, variables int, merged bool) error {
	if merged {
		if err := s.states.open(pool, plainPacking(variables), arena.Recent); err != nil {
			return err
		}
	}
	if err := s.keys.open(pool, plainPacking(keyWidth), arena.Recent); err != nil {
		return err
	}
	return s.parents.open(pool, plainPacking(1), arena.Sequential)
}

func (t *table) open(pool *arena.Pool, p packing, access arena.Access) (err error) {
	const maxBytes = 1 << 39
	if t.region, err = pool.Reserve(min(maxBytes, 4*max(1, p.width)*math.MaxUint32), 0, access); err == nil {
		t.words, t.packing = arena.View[intern.ID](t.region), p
	}
	return err
}

func (t *table) row(id uint32) []intern.ID { return t.words[int(id)*t.width:][:t.width] }

// grow makes room for size states.
func (s *store) grow() error {
	for _, t := range []*table{&s.keys, &s.states, &s.parents} {
		if t.region != nil {
			if err := t.region.Grow(4 * t.width * s.size); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *store) bytesPerState() int { return 4 * (s.keys.width + s.states.width + s.parents.width) }

func (s *store) parent(id uint32) uint32 { return uint32(s.parents.words[id]) }
