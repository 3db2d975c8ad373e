package sweep

import (
	"math/bits"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A field is a lone variable in one bit, or a one-hot group as the number of its true member.
type field struct {
	vars          []int
	offset, width int
}

// code is what the field holds when its i-th variable is true.
func (f field) code(i int) int {
	if len(f.vars) == 1 && f.width == 1 {
		return 1
	}
	return i
}

// A packing lays the variables of a system out in words.
type packing struct {
	fields           []field
	fieldOf          []int // by variable
	bits, stateWords int
}

func newPacking(sys *system.System) *packing {
	p := &packing{fieldOf: make([]int, len(sys.Vars))}
	grouped := make([]bool, len(sys.Vars))
	add := func(vars []int, width int) {
		for _, v := range vars {
			p.fieldOf[v], grouped[v] = len(p.fields), true
		}
		p.fields = append(p.fields, field{vars, p.bits, width})
		p.bits += width
	}
	for _, group := range sys.OneHot {
		add(group, bits.Len(uint(len(group)-1)))
	}
	for v := range sys.Vars {
		if !grouped[v] {
			add([]int{v}, 1)
		}
	}
	p.stateWords = max(1, bitset.Words(p.bits))
	return p
}

func (p *packing) unpack(packed []uint64) system.State {
	state := make(system.State, len(p.fieldOf))
	for _, f := range p.fields {
		code := 0
		for j := range f.width {
			bit := f.offset + j
			code |= int(packed[bit/64]>>(bit%64)&1) << j
		}
		for i, v := range f.vars {
			if f.code(i) == code {
				state[v] = 1
			}
		}
	}
	return state
}

// decoding expresses each state variable by the packed bits.
func (p *packing) decoding(g *term.Graph, sys *system.System, packed []term.Term) map[term.Term]term.Term {
	decoded := map[term.Term]term.Term{}
	for _, f := range p.fields {
		for i, v := range f.vars {
			matches := term.True
			for j := range f.width {
				matches = g.And(matches, g.Iff(packed[f.offset+j], term.Bool(f.code(i)>>j&1 == 1)))
			}
			decoded[sys.Vars[v].Now] = matches
		}
	}
	return decoded
}

// encoding gives the packed bits of a field, from the values of its variables.
func (f field) encoding(g *term.Graph, valueOf func(v int) term.Term) []term.Term {
	packed := make([]term.Term, f.width)
	for i, v := range f.vars {
		holds := valueOf(v)
		for j := range packed {
			if f.code(i)>>j&1 == 1 {
				packed[j] = g.Or(packed[j], holds)
			}
		}
	}
	return packed
}
