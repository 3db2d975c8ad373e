package system

import "github.com/fathom/fathom/internal/circuit/term"

// Symmetry says that states which differ by a renaming have the same futures, up to that renaming,
// and meet the same goals. The zero Symmetry says nothing.
type Symmetry struct {
	// Renamings generate the group. Each has no inputs, and its Guard says that the renamed state can be stored.
	Renamings []Action
	// Unconditional is how many of them, from the first on, hold even where Broken is reached.
	Unconditional int
	// Broken is reached where the others may stop holding. A search that merges states by them must watch
	// it like a goal, and start again without them if it is reached. It has the inputs of its actions.
	Broken Goal
}

// Literals gives each variable the literal, over Now, that a renaming moves into it. That is only a
// guess where the renaming is no plain permutation, so whatever is derived from it must be checked.
// An integer is given itself.
func (s *System) Literals(renaming Action) []term.Term {
	literals := make([]term.Term, len(s.Vars))
	for i, v := range s.Vars {
		literals[i] = v.Now
	}
	// A value is allocated after the conditions under which it exists, so the newest variable is the one that moves.
	known := map[term.Term]term.Term{}
	var newest func(term.Term) term.Term
	newest = func(t term.Term) term.Term {
		n := s.Graph.Node(t)
		if n.Op != term.OpAnd {
			return t
		}
		if known[t.Plain()] == term.False {
			known[t.Plain()] = max(newest(n.A), newest(n.B))
		}
		return known[t.Plain()] ^ t&1
	}
	for _, write := range renaming.Writes {
		if literal := newest(write.Value); s.Graph.Node(literal).Op == term.OpVar {
			literals[write.Var] = literal
		}
	}
	return literals
}
