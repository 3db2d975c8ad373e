package sym

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
)

// An integer picked from fewer than this many is a list of atoms, and from more it is bits.
const fewToPickFrom = 16

// Inputs supplies free variables.
type Inputs interface {
	Bit() term.Term
	Integer() term.Term
	// Slots says how many elements to allow values of a sort that has no largest, such as
	// "sequences". Zero means that no bound is acceptable.
	Slots(sort string) int
}

// Pick returns a member that the inputs choose, and the condition that they choose one.
// Every member is chosen by some values of the inputs.
func (b *Builder) Pick(s *Set, inputs Inputs) Choice {
	if s.rule != nil {
		return s.rule.pick(b, inputs)
	}
	if lo, hi, ok := s.members.interval(); ok {
		return interval{b.Number(int(lo)), b.Number(int(hi))}.pick(b, inputs)
	}
	return b.pickListed(s.members, inputs)
}

func (b *Builder) pickListed(members Table, inputs Inputs) Choice {
	choices, possible := make([]Choice, len(members)), term.False
	for i, chosen := range b.PickOne(len(members), inputs) {
		choices[i] = Choice{chosen, members[i].Key}
		possible = b.Graph.Or(possible, b.Graph.And(chosen, members[i].When))
	}
	if len(members) > 0 && !slices.ContainsFunc(members, func(e Entry) bool { return e.When != term.True }) {
		possible = term.True
	}
	return Choice{possible, b.Select(choices)}
}

// PickOne returns n conditions on the inputs, of which exactly one holds.
func (b *Builder) PickOne(n int, inputs Inputs) []term.Term {
	if n == 0 {
		return nil
	}
	conditions := []term.Term{term.True}
	for len(conditions) < n {
		bit := inputs.Bit()
		for i := range min(len(conditions), n-len(conditions)) {
			conditions = append(conditions, b.Graph.And(conditions[i], bit))
			conditions[i] = b.Graph.And(conditions[i], bit.Not())
		}
	}
	return conditions
}

// pickBelow is any integer in 0..n-1.
func (b *Builder) pickBelow(n int64, inputs Inputs) number.Int {
	digits := make([]term.Term, bits.Len64(uint64(n-1)))
	for i := range digits {
		digits[i] = inputs.Bit()
	}
	raw := number.FromBits(digits, 0, 1<<len(digits)-1)
	return b.Numbers.If(b.Numbers.Between(raw, 0, n-1), raw, number.Constant(0)).Narrow(0, n-1)
}

func (b *Builder) slots(inputs Inputs, sort string) int {
	n := inputs.Slots(sort)
	if n == 0 {
		b.Refuse(term.True, "an arbitrary member of this set cannot be encoded, because it has "+sort+" of every size")
	}
	return n
}
