package diagram

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
)

// A field is a lone variable in one bit, or a one-hot group as the number of its true member.
type field struct {
	vars  []int
	width int
}

func (f field) isGroup() bool { return len(f.vars) > 1 || f.width == 0 }

// A block is the fields that stay together in every order: one field, the digits of a number, or the
// interleaved digits of several wide numbers.
type block []int

// A coding says which bits hold a state.
type coding struct {
	fields  []field
	fieldOf []int // by variable
}

func newCoding(sys *system.System) *coding {
	c := &coding{fieldOf: slices.Repeat([]int{-1}, len(sys.Vars))}
	add := func(vars []int, width int) {
		for _, v := range vars {
			c.fieldOf[v] = len(c.fields)
		}
		c.fields = append(c.fields, field{vars, width})
	}
	groups := map[int][]int{}
	for _, group := range sys.OneHot {
		groups[slices.Min(group)] = group
	}
	for v := range sys.Vars {
		if group := groups[v]; group != nil {
			add(group, bits.Len(uint(len(group)-1)))
		} else if c.fieldOf[v] < 0 {
			add([]int{v}, 1)
		}
	}
	return c
}

// blocks interleaves the wide numbers that occur in one of the sets of fields.
func (c *coding) blocks(words [][]int, related []fieldSet) []block {
	leader, digit := make([]int, len(c.fields)), make([]int, len(c.fields))
	wide := make([]bool, len(c.fields))
	for f := range leader {
		leader[f] = f
	}
	find := func(f int) int {
		for leader[f] != f {
			leader[f] = leader[leader[f]]
			f = leader[f]
		}
		return f
	}
	for _, word := range words {
		for i, v := range word {
			f := c.fieldOf[v]
			leader[f], digit[f], wide[f] = c.fieldOf[word[0]], i, len(word) >= wideNumber
		}
	}
	for _, set := range related {
		members := slices.DeleteFunc(slices.Collect(set.All), func(f int) bool { return !wide[f] })
		for _, f := range members {
			leader[find(f)] = find(members[0])
		}
	}
	byLeader := make([]block, len(c.fields))
	for f := range c.fields {
		byLeader[find(f)] = append(byLeader[find(f)], f)
	}
	for _, b := range byLeader {
		slices.SortStableFunc(b, func(f, g int) int { return cmp.Compare(digit[f], digit[g]) })
	}
	return slices.DeleteFunc(byLeader, func(b block) bool { return b == nil })
}
