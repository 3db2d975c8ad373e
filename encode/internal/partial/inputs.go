package partial

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A pool holds free variables. Alternatives share them, since only one is taken at a time.
type pool struct {
	graph          *term.Graph
	bits, integers []term.Term
	// picks are the members that its variables choose.
	picks []*sym.Value
}

// A cursor counts the variables of a pool that one branch has used.
type cursor struct{ bits, integers int }

func (c cursor) joined(other cursor) cursor {
	return cursor{max(c.bits, other.bits), max(c.integers, other.integers)}
}

// A supply hands out the variables of a pool from a cursor on.
type supply struct {
	*pool
	cursor
}

func take(variables *[]term.Term, used *int, fresh func() term.Term) term.Term {
	if *used == len(*variables) {
		*variables = append(*variables, fresh())
	}
	*used++
	return (*variables)[*used-1]
}

func (s *supply) Bit() term.Term { return take(&s.pool.bits, &s.cursor.bits, s.graph.Var) }

func (s *supply) Integer() term.Term {
	return take(&s.pool.integers, &s.cursor.integers, s.graph.IntVar)
}

func (*supply) Slots(string) int { return 0 }

// Inputs lists the free variables that actions have used.
func (v *Evaluator) Inputs() []term.Term { return v.inputs.variables() }

func (p *pool) variables() []term.Term {
	return append(append([]term.Term(nil), p.bits...), p.integers...)
}

// pick lets inputs choose a member of the set.
func (v *Evaluator) pick(set *sym.Set, from cursor) (sym.Choice, cursor) {
	inputs := &supply{v.inputs, from}
	picked := v.Pick(set, inputs)
	v.inputs.picks = append(v.inputs.picks, picked.Value)
	return picked, inputs.cursor
}
