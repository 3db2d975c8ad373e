// Package sample collects reachable states of a system by random walks, 64 at a time. The walks are
// seeded and their work is counted, so one system always gives the same states.
//
// Walks start again from states that were found earlier, with a preference for those in which a
// rarely true variable is true. Each allows only some of the actions, as in Groce et al., "Swarm Testing" (2012).
package sample

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Set is a list of distinct reachable states, which only grows.
type Set struct {
	*lanes
	poll func() error
	step []term.Term // the cone of the starts and the actions

	booleans, integers []int // indexes of System.Vars
	// A row is the Booleans, packed, and then the integers.
	rows [][]uint64
	seen map[uint64]bool
	seed maphash.Seed
	// having has, for each Boolean, a uniform sample of the rows in which it is true.
	having []reservoir
}

type reservoir struct {
	rows    [32]int32
	offered int
}

// Len is the number of states.
func (s *Set) Len() int { return len(s.rows) }

// State returns the state at an index.
func (s *Set) State(index int) system.State {
	state, row := make(system.State, len(s.system.Vars)), s.rows[index]
	for i, variable := range s.booleans {
		state[variable] = int64(row[i/width] >> (i % width) & 1)
	}
	for i, variable := range s.integers {
		state[variable] = int64(row[s.words()+i])
	}
	return state
}

func (s *Set) words() int { return bitset.Words(len(s.booleans)) }

// Columns evaluates Boolean terms without inputs in the states from the index 64 * first on. Each column
// has a bit for each state; the last state fills up the last word.
func (s *Set) Columns(terms []term.Term, first int) ([][]uint64, error) {
	columns, cone := make([][]uint64, len(terms)), s.system.Graph.Cone(terms...)
	for start := first * width; start < s.Len(); start += width {
		if err := s.poll(); err != nil {
			return nil, err
		}
		s.load(func(lane int) int { return min(start+lane, s.Len()-1) })
		s.evaluate(cone)
		for i, t := range terms {
			columns[i] = append(columns[i], s.of(t))
		}
	}
	return columns, nil
}

// load puts a state into each lane.
func (s *Set) load(index func(lane int) int) {
	vars := s.system.Vars
	for _, variable := range s.booleans {
		s.bits[vars[variable].Now.Index()] = 0
	}
	for lane := range width {
		row := s.rows[index(lane)]
		for i := range bitset.Set(row[:s.words()]).All {
			s.bits[vars[s.booleans[i]].Now.Index()] |= 1 << lane
		}
		for i, variable := range s.integers {
			s.integer(vars[variable].Now)[lane] = int64(row[s.words()+i])
		}
	}
}

// store adds the states in these lanes that are new.
func (s *Set) store(lanes uint64) {
	size := s.words() + len(s.integers)
	rows := make([]uint64, width*size)
	for i, variable := range s.booleans {
		for rest := s.of(s.system.Vars[variable].Now) & lanes; rest != 0; rest &= rest - 1 {
			rows[bits.TrailingZeros64(rest)*size+i/width] |= 1 << (i % width)
		}
	}
	for lane := range (bitset.Set{lanes}).All {
		row := rows[lane*size:][:size]
		for i, variable := range s.integers {
			row[s.words()+i] = uint64(s.integer(s.system.Vars[variable].Now)[lane])
		}
		s.add(row)
	}
}

func (s *Set) add(row []uint64) {
	var key uint64
	for _, word := range row {
		key = maphash.Comparable(s.seed, [2]uint64{key, word})
	}
	if s.seen[key] {
		return
	}
	for i := range bitset.Set(row[:s.words()]).All {
		r := &s.having[i]
		slot := r.offered
		if r.offered++; slot >= len(r.rows) {
			slot = s.random.IntN(r.offered)
		}
		if slot < len(r.rows) {
			r.rows[slot] = int32(s.Len())
		}
	}
	s.seen[key], s.rows = true, append(s.rows, slices.Clone(row))
}
