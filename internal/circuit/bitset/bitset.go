// Package bitset is sets of small numbers, with one bit for each.
package bitset

import "math/bits"

// Set has i if bit i%64 of word i/64 is set. It does not grow.
type Set []uint64

// Words is the length of a Set for the numbers below n.
func Words(n int) int { return (n + 63) / 64 }

// New returns an empty Set for the numbers below n.
func New(n int) Set { return make(Set, Words(n)) }

// Has reports whether i is a member.
func (s Set) Has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

// Add makes i a member.
func (s Set) Add(i int) { s[i/64] |= 1 << (i % 64) }

// Include adds the members of a Set that is no longer.
func (s Set) Include(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// All yields the members in ascending order.
func (s Set) All(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
