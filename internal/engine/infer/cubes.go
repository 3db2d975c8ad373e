package infer

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A separator lists the cubes that hold a given state and no sample. They are the hitting sets of the
// differences between the state and the samples. It branches on the nearest sample that is not yet hit.
type separator struct {
	*Instance
	state       []Literal // by atom
	differences []bitset.Set
	// constant lists the atoms that have one value in all states.
	constant []int
	// visit takes a cube. Either function returns false to end the listing.
	visit func(Cube) bool
	spend func(work int) bool
}

func newSeparator(in *Instance, model term.Valuation) *separator {
	s := &separator{Instance: in}
	words := bitset.Words(len(in.Atoms))
	point, usable := make(bitset.Set, words), make(bitset.Set, words)
	for i, atom := range in.Atoms {
		l := LiteralOf(i, model.Holds(in.now.Of(atom.Term)))
		s.state = append(s.state, l)
		if l.Value() {
			point.Add(i)
		}
		if s.weight(i) > 0 {
			usable.Add(i)
		}
		if s.weight(i) > 0 && atom.Term.Plain() == term.False {
			s.constant = append(s.constant, i)
		}
	}
	storage, byDistance := make([]uint64, words*len(in.rows)), make([][]bitset.Set, len(in.Atoms)+1)
	for i, row := range in.rows {
		difference, distance := storage[i*words:][:words], 0
		for w := range difference {
			difference[w] = (row[w] ^ point[w]) & usable[w]
			distance += bits.OnesCount64(difference[w])
		}
		byDistance[distance] = append(byDistance[distance], difference)
	}
	s.differences = slices.Concat(byDistance...)
	return s
}

func (s *separator) weight(atom int) int { return s.Atoms[atom].Weights[s.state[atom]&1] }

// list visits cubes of exactly this weight.
func (s *separator) list(weight int) {
	s.extend(nil, s.differences, bitset.New(len(s.Atoms)), weight)
}

// extend adds literals of a total weight to a cube that hits all but some of the open differences.
// It takes no atom that is marked as tried.
func (s *separator) extend(c Cube, open []bitset.Set, tried bitset.Set, weight int) bool {
	scanned := len(open)
	open = unhit(c, open)
	if !s.spend(50 + 2*(scanned-len(open))) {
		return false
	}
	if weight == 0 {
		return len(open) > 0 || s.visit(slices.Clone(c))
	}
	// A cube with no sample that is still too light has been refused. It may do for only some values.
	branches := s.constant
	if len(open) > 0 {
		branches = s.branches(c, open, weight)
	}
	tried = slices.Clone(tried)
	for _, atom := range branches {
		if tried.Has(atom) || s.weight(atom) > weight {
			continue
		}
		tried.Add(atom)
		if !s.extend(append(c, s.state[atom]), open, tried, weight-s.weight(atom)) {
			return false
		}
	}
	return true
}

// branches lists the atoms that hit the first open difference or, if only one more fits, all of them.
func (s *separator) branches(c Cube, open []bitset.Set, weight int) []int {
	common, scanned := slices.Clone(open[0]), len(open)
	for left := weight == 1; left && len(open) > 0; open = unhit(c, open[1:]) {
		left = false
		for w := range common {
			common[w] &= open[0][w]
			left = left || common[w] != 0
		}
	}
	s.spend(3 * (scanned - len(open)))
	return slices.Collect(common.All)
}

// unhit skips to the first difference that has no atom of the cube.
func unhit(c Cube, differences []bitset.Set) []bitset.Set {
next:
	for i, difference := range differences {
		for _, l := range c {
			if difference[l>>7]>>(l>>1&63)&1 == 1 {
				continue next
			}
		}
		return differences[i:]
	}
	return nil
}
