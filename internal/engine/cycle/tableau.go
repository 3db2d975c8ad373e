package cycle

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
)

// marks is a set of conditions on loops.
type marks [4]uint64

const maxConditions = 64 * len(marks{})

func (m *marks) set(i int) { m[i/64] |= 1 << (i % 64) }

func (m marks) or(n marks) marks { return marks{m[0] | n[0], m[1] | n[1], m[2] | n[2], m[3] | n[3]} }

func (m marks) without(n marks) marks {
	return marks{m[0] &^ n[0], m[1] &^ n[1], m[2] &^ n[2], m[3] &^ n[3]}
}

func (m *marks) intersects(n *marks) bool { return m[0]&n[0]|m[1]&n[1]|m[2]&n[2]|m[3]&n[3] != 0 }

// An effect is what some edges do for a loop. It is fair if it meets every condition that it raises.
type effect struct{ raises, meets marks }

func (e effect) with(f effect) effect { return effect{e.raises.or(f.raises), e.meets.or(f.meets)} }

func (e effect) unmet() marks { return e.raises.without(e.meets) }

// promises is a set of temporal subformulas that must hold from the present position on.
type promises uint16

// A move is one way to take an edge.
type move struct {
	next promises
	effect
	// transient says that the move must not lie on the loop.
	transient bool
}

// A tableau reads one case of a formula, one edge at a time. Only its general conjuncts cost states.
//
// In an exact tableau a move may promise more than it must. So one run promises just what is true at
// each position, and that run has the same loop as the behaviour, which keeps the length of lassos
// exact. Otherwise a move promises as little as it can, and a run may need several rounds of the loop.
type tableau struct {
	ltl.Case[int]
	atoms  []int
	labels []string
	exact  bool

	promised []*Formula
	// opening is the general conjuncts, which are promised at the first position.
	opening promises
	bits    map[*Formula]promises
	// unconditional holds the conditions that every move raises.
	unconditional marks

	moves []move
	// choices holds the indexes of the moves, by the promises before them and by label.
	choices [][][]uint32
	known   map[move]uint32
}

func newTableau(c ltl.Case[int], atoms []int, labels []string, exact bool) (*tableau, error) {
	t := &tableau{Case: c, atoms: atoms, labels: labels, exact: exact, bits: map[*Formula]promises{}, known: map[move]uint32{}}
	for _, f := range ltl.Subformulas(c.General, ltl.Always, ltl.Eventually) {
		t.promise(f)
	}
	for _, f := range c.General {
		t.opening |= t.promise(f)
	}
	if len(t.promised) > maxPromises || len(c.Conditions)+len(t.promised) > maxConditions {
		return nil, ErrTooLarge
	}
	for i := range len(c.Conditions) + len(t.promised) {
		if i >= len(c.Conditions) || c.Conditions[i].If == nil {
			t.unconditional.set(i)
		}
	}
	t.choices = make([][][]uint32, 1<<len(t.promised))
	return t, nil
}

func (t *tableau) promise(f *Formula) promises {
	if t.bits[f] == 0 {
		t.bits[f], t.promised = 1<<len(t.promised), append(t.promised, f)
	}
	return t.bits[f]
}

// openings lists the states in which a run may start.
func (t *tableau) openings() []promises {
	var all []promises
	for p := range promises(len(t.choices)) {
		if p == t.opening || t.exact && p&t.opening == t.opening {
			all = append(all, p)
		}
	}
	return all
}

// holds evaluates f on an edge, given what is promised from the next position on.
func (t *tableau) holds(f *Formula, label string, next promises) bool {
	switch f.Connective {
	case ltl.Atom:
		return label[f.Atom] == True
	case ltl.Not:
		return !t.holds(f.Args[0], label, next)
	case ltl.Always:
		return next&t.bits[f] != 0 && t.holds(f.Args[0], label, next)
	case ltl.Eventually:
		return next&t.bits[f] != 0 || t.holds(f.Args[0], label, next)
	case ltl.And:
		return t.allHold(f.Args, label, next)
	default:
		return slices.ContainsFunc(f.Args, func(arg *Formula) bool { return t.holds(arg, label, next) })
	}
}

func (t *tableau) allHold(formulas []*Formula, label string, next promises) bool {
	return !slices.ContainsFunc(formulas, func(f *Formula) bool { return !t.holds(f, label, next) })
}

func (t *tableau) keeps(now promises, label string, next promises) bool {
	for i, f := range t.promised {
		if now&(1<<i) != 0 && !t.holds(f, label, next) {
			return false
		}
	}
	return true
}

// movesOn returns the moves out of a state of the tableau. It fills them in as they are asked for.
func (t *tableau) movesOn(now promises, label uint32) []uint32 {
	if t.choices[now] == nil {
		t.choices[now] = make([][]uint32, len(t.labels))
	}
	if t.choices[now][label] == nil {
		t.choices[now][label] = t.findMoves(now, t.labels[label])
	}
	return t.choices[now][label]
}

func (t *tableau) findMoves(now promises, label string) []uint32 {
	found := []uint32{}
	if slices.ContainsFunc(t.atoms, func(atom int) bool { return label[atom] == Undefined }) || !t.allHold(t.Invariants, label, 0) {
		return found
	}
	for next := range promises(len(t.choices)) {
		// A subset is a smaller number, so it has been tried before.
		needless := !t.exact && slices.ContainsFunc(found, func(id uint32) bool { return t.moves[id].next&^next == 0 })
		if !needless && t.keeps(now, label, next) {
			found = append(found, t.move(label, next))
		}
	}
	return found
}

func (t *tableau) move(label string, next promises) uint32 {
	m := move{next: next, effect: effect{raises: t.unconditional}, transient: !t.allHold(t.Persistent, label, next)}
	for i, condition := range t.Conditions {
		if condition.If != nil && t.holds(condition.If, label, next) {
			m.raises.set(i)
		}
		if t.holds(condition.Then, label, next) {
			m.meets.set(i)
		}
	}
	// No <> may be put off for ever.
	for i, f := range t.promised {
		if f.Connective != ltl.Eventually || next&(1<<i) == 0 || t.holds(f.Args[0], label, next) {
			m.meets.set(len(t.Conditions) + i)
		}
	}
	id, known := t.known[m]
	if !known {
		id, t.moves = uint32(len(t.moves)), append(t.moves, m)
		t.known[m] = id
	}
	return id
}
