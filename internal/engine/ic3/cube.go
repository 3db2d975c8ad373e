package ic3

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// A literal is twice the index of a state variable, plus one if it says that the variable is true.
type literal int32

func literalOf(variable int, value bool) literal {
	return literal(2*variable) + literal(term.Bool(value))
}

func (l literal) variable() int { return int(l >> 1) }
func (l literal) not() literal  { return l ^ 1 }
func (l literal) value() bool   { return l&1 == 1 }

// in is the term that says that the literal holds in the state.
func (l literal) in(state unroll.State) term.Term { return state[l.variable()].NotIf(!l.value()) }

// A point is one state.
type point []bool

// A cube is the states that meet all its literals, which ascend. Cubes are never changed in place.
type cube []literal

func (c cube) holdsAt(p point) bool {
	for _, l := range c {
		if p[l.variable()] != l.value() {
			return false
		}
	}
	return true
}

// covers reports whether every literal of c is in other.
func (c cube) covers(other cube) bool {
	for _, l := range c {
		for len(other) > 0 && other[0] < l {
			other = other[1:]
		}
		if len(other) == 0 || other[0] != l {
			return false
		}
	}
	return true
}

// signature has a bit for each literal. A cube covers another only if it has no bit that the other lacks.
func (c cube) signature() uint64 {
	var bits uint64
	for _, l := range c {
		bits |= 1 << (l % 61)
	}
	return bits
}

func (c cube) with(more ...literal) cube {
	joined := slices.Concat(c, more)
	slices.Sort(joined)
	return slices.Compact(joined)
}

// in lists the terms that say that the state is in the cube.
func (c cube) in(state unroll.State) []term.Term {
	terms := make([]term.Term, len(c), len(c)+2)
	for i, l := range c {
		terms[i] = l.in(state)
	}
	return terms
}

// outside is the clause that says that the state is not in the cube.
func (c cube) outside(state unroll.State) []term.Term {
	terms := c.in(state)
	for i, t := range terms {
		terms[i] = t.Not()
	}
	return terms
}

func clauses(sys *system.System, cubes []cube) []engine.Clause {
	now := make(unroll.State, len(sys.Vars))
	for i, v := range sys.Vars {
		now[i] = v.Now
	}
	list := make([]engine.Clause, len(cubes))
	for i, c := range cubes {
		list[i] = c.outside(now)
	}
	return list
}
