package walk

import (
	"math/rand/v2"
)

// An archive sorts the states that walks reach into cells, under each of several abstractions, and
// keeps a state for each cell. Walks start from the cells that have seldom been reached.
type archive struct {
	random       *rand.Rand
	abstractions []*abstraction
	cells        int
	width        int
}

// An abstraction puts the states that have the same projection into one cell.
type abstraction struct {
	projection
	variables []int
	index     map[uint64]int32
	cells     []cell
}

// A projection says what an abstraction keeps of a node.
type projection struct {
	// count is the number of variables whose values count.
	count int
	// used says that the set of actions on the way counts too, and profiles that the invariants' profiles do.
	used, profiles bool
}

type cell struct {
	// nearest has the fewest steps, and recent is some other state of the cell.
	nearest, recent *node
	visits          int
}

func newArchive(variables int, random *rand.Rand) *archive {
	a := &archive{random: random, width: variables}
	for _, p := range projections() {
		a.abstractions = append(a.abstractions, &abstraction{projection: p, variables: random.Perm(variables)[:min(p.count, variables)], index: map[uint64]int32{}})
	}
	return a
}

func (a *archive) size() int {
	if a == nil {
		return 0
	}
	return a.cells
}

func (a *archive) bytes() int64 {
	if a == nil {
		return 0
	}
	const perCell, perNode = 64, 96
	return int64(a.cells) * int64(perCell+perNode+4*a.width)
}

func (a *archive) offer(n *node) {
	for _, x := range a.abstractions {
		key := x.key(n)
		at, known := x.index[key]
		if !known {
			if len(x.cells) < maxCells {
				x.index[key], x.cells = int32(len(x.cells)), append(x.cells, cell{nearest: n, recent: n})
				a.cells++
			}
			continue
		}
		c := &x.cells[at]
		if c.visits++; n.depth <= c.nearest.depth {
			c.nearest = n
		} else if n.depth <= c.nearest.depth+maxExtraSteps {
			c.recent = n
		}
	}
}

// key is a hash. Two cells that share one only make the search a little less thorough.
func (x *abstraction) key(n *node) (key uint64) {
	mix := func(part uint64) {
		key = (key ^ part) * 0x9e3779b97f4a7c15
		key ^= key >> 29
	}
	if x.used {
		mix(n.used)
	}
	for i := 0; x.profiles && i < len(n.profiles); i++ {
		mix(uint64(n.profiles[i]))
	}
	for _, variable := range x.variables {
		mix(uint64(n.state[variable]))
	}
	return key
}

// pick returns the state to start a walk from, or nil for an initial one.
func (a *archive) pick() *node {
	if a == nil || a.cells == 0 || a.random.IntN(freshWalks) == 0 {
		return nil
	}
	x := a.abstractions[a.random.IntN(len(a.abstractions))]
	best := &x.cells[a.random.IntN(len(x.cells))]
	for range tournament {
		if c := &x.cells[a.random.IntN(len(x.cells))]; c.visits < best.visits {
			best = c
		}
	}
	best.visits++
	if a.random.IntN(2) == 0 {
		return best.recent
	}
	return best.nearest
}
