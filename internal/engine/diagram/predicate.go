package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A predicate says which steps satisfy a formula that is not temporal. If it reads only the state
// before, moves is nil. Otherwise moves has a function for each action and a last one for stuttering,
// which means something only on the steps of that action.
type predicate struct {
	state bdd.Node
	moves []bdd.Node
}

func (p predicate) on(move int) bdd.Node {
	if p.moves == nil {
		return p.state
	}
	return p.moves[move]
}

func (p predicate) not() predicate {
	negated := predicate{p.state.Not(), slices.Clone(p.moves)}
	for i, f := range p.moves {
		negated.moves[i] = f.Not()
	}
	return negated
}

func (m *machine) both(p, q predicate) predicate {
	if p.moves == nil && q.moves == nil {
		return predicate{state: m.And(p.state, q.state)}
	}
	moves := make([]bdd.Node, len(m.moves)+1)
	for i := range moves {
		moves[i] = m.And(p.on(i), q.on(i))
	}
	return predicate{moves: moves}
}

func (m *machine) either(p, q predicate) predicate { return m.both(p.not(), q.not()).not() }

func (m *machine) algebra() ltl.Algebra[predicate] {
	return ltl.Algebra[predicate]{True: predicate{state: bdd.True}, Not: predicate.not, And: m.both}
}

// withStutter lists the moves as a predicate does.
func (m *machine) withStutter() []bdd.Relation {
	return append(slices.Clone(m.moves), bdd.Relation{Holds: bdd.True, Writes: bdd.True})
}

// predicates translates atoms.
func (m *machine) predicates(atoms []term.Term) map[term.Term]*predicate {
	region, t, predicates := m.Region(), m.translator(nil), map[term.Term]*predicate{}
	var roots []*bdd.Node
	var actions []term.Term
	for _, atom := range atoms {
		if m.varies[atom.Index()] {
			predicates[atom], actions = &predicate{moves: make([]bdd.Node, len(m.moves)+1)}, append(actions, atom)
		} else {
			predicates[atom] = &predicate{state: t.of(atom)}
			roots = append(roots, &predicates[atom].state)
		}
	}
	for i, move := range m.withStutter() {
		if len(actions) == 0 || move.Holds == bdd.False {
			continue
		}
		t.across(move)
		for _, atom := range actions {
			predicates[atom].moves[i] = t.within(move.Holds, atom, splitDepth)
			roots = append(roots, &predicates[atom].moves[i])
		}
	}
	region.Collect(roots...)
	return predicates
}

// across prepares for terms over a state and the next, on the steps of a relation.
func (t *translator) across(move bdd.Relation) {
	written := t.Pick(move.Writes)
	t.local = map[term.Term]bdd.Node{}
	for f, field := range t.fields {
		t.Step()
		members := t.members(f, func(level bdd.Level) bdd.Node {
			if written[level] {
				level++
			}
			return t.Var(level)
		})
		for i, v := range field.vars {
			t.local[t.system.Vars[v].Next] = members[i]
		}
	}
}

// edges is a set of steps. Those that change the state are kept apart from stuttering.
type edges struct {
	// from holds all sources. A condition on the source alone is kept here, so that each action stays local.
	from     bdd.Node
	moves    []bdd.Relation
	changing *bdd.Partition
}

func (e edges) stutters() bdd.Node { return e.moves[len(e.moves)-1].Holds }

// restrict keeps the steps that satisfy all the predicates.
func (m *machine) restrict(e edges, predicates ...predicate) edges {
	shared := true
	for _, p := range predicates {
		if p.moves == nil {
			e.from = m.And(e.from, p.state)
			continue
		}
		e.moves, shared = slices.Clone(e.moves), false
		for i := range e.moves {
			e.moves[i].Holds = m.And(e.moves[i].Holds, p.moves[i])
		}
	}
	if !shared {
		e.changing = m.Partition(e.moves[:len(e.moves)-1])
	}
	return e
}

// follow ignores e.from.
func (m *machine) follow(set bdd.Node, e edges, d bdd.Direction) bdd.Node {
	return m.Or(m.Successors(set, e.changing, d), m.And(set, e.stutters()))
}
