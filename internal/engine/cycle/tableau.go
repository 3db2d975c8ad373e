package cycle

import (
	"github.com/fathom/fathom/internal/tla/model"
)

// marks is a set of conditions on loops.
type marks [4]uint64

const (
	maxConditions = 64 * len(marks{})
	maxPromises   = 10
)

func (m *marks) set(i int) { m[i/64] |= 1 << (i % 64) }

func (m marks) or(n marks) marks { return marks{m[0] | n[0], m[1] | n[1], m[2] | n[2], m[3] | n[3]} }

func (m marks) without(n marks) marks {
	return marks{m[0] &^ n[0], m[1] &^ n[1], m[2] &^ n[2], m[3] &^ n[3]}
}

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
	// passing says that the move must not lie on the loop.
	passing bool
}

// A tableau reads a conjunction of formulas, one edge at a time. Fairness, []<>p and <>[]p only
// concern the loop, and cost it no states.
//
// A move may promise more than it must. So one run promises just what is true at each position,
// and that run has the same loop as the behaviour, which keeps the length of lassos exact.
type tableau struct {
	labels []string
	// conditions are pairs: if the first holds on the loop, so must the second. A nil first always does.
	conditions [][2]*formula
	steady     []*formula
	promised   []*formula
	// opening is the other conjuncts, which are promised at the first position.
	opening promises
	bits    map[*formula]promises

	moves []move
	// choices holds the indexes of the moves for each label, by the promises before them.
	choices map[promises][][]uint32
	known   map[move]uint32
}

func newTableau(conjuncts []*formula, labels []string) (*tableau, error) {
	t := &tableau{labels: labels, bits: map[*formula]promises{}, choices: map[promises][][]uint32{}, known: map[move]uint32{}}
	for _, f := range conjuncts {
		if p := f.under(model.Henceforth, model.Sometime); p != nil {
			t.conditions = append(t.conditions, [2]*formula{nil, p})
		} else if p := f.under(model.Sometime, model.Henceforth); p != nil {
			t.steady = append(t.steady, p)
		} else if f.connective == model.StrongFairness {
			t.conditions = append(t.conditions, [2]*formula(f.args))
		} else {
			t.opening |= t.promise(t.register(f))
		}
	}
	if len(t.promised) > maxPromises || len(t.conditions)+len(t.promised) > maxConditions {
		return nil, ErrTooLarge
	}
	return t, nil
}

// register gives each [] and <> a bit, after writing out strong fairness.
func (t *tableau) register(f *formula) *formula {
	if !f.temporal {
		return f
	}
	if f.connective == model.StrongFairness {
		return t.register(build(model.Disjunction, forGood(f.args[0].negation()), infinitelyOften(f.args[1])))
	}
	args := make([]*formula, len(f.args))
	for i, arg := range f.args {
		args[i] = t.register(arg)
	}
	f = build(f.connective, args...)
	if f.connective == model.Henceforth || f.connective == model.Sometime {
		t.promise(f)
	}
	return f
}

func (t *tableau) promise(f *formula) promises {
	if t.bits[f] == 0 {
		t.bits[f], t.promised = 1<<len(t.promised), append(t.promised, f)
	}
	return t.bits[f]
}

// holds evaluates f on an edge, given what is promised from the next position on.
func (t *tableau) holds(f *formula, label string, next promises) bool {
	switch {
	case !f.temporal:
		return f.holds(label)
	case f.connective == model.Henceforth:
		return next&t.bits[f] != 0 && t.holds(f.args[0], label, next)
	case f.connective == model.Sometime:
		return next&t.bits[f] != 0 || t.holds(f.args[0], label, next)
	}
	decisive := f.connective == model.Disjunction
	for _, arg := range f.args {
		if t.holds(arg, label, next) == decisive {
			return decisive
		}
	}
	return !decisive
}

func (t *tableau) keeps(now promises, label string, next promises) bool {
	for i, f := range t.promised {
		if now&(1<<i) != 0 && !t.holds(f, label, next) {
			return false
		}
	}
	return true
}

// movesFrom returns the moves out of a state of the tableau. It fills them in as they are asked for.
func (t *tableau) movesFrom(now promises) func(label uint32) []uint32 {
	byLabel := t.choices[now]
	if byLabel == nil {
		byLabel = make([][]uint32, len(t.labels))
		t.choices[now] = byLabel
	}
	return func(label uint32) []uint32 {
		if byLabel[label] == nil {
			byLabel[label] = []uint32{}
			for next := range promises(1 << len(t.promised)) {
				if t.keeps(now, t.labels[label], next) {
					byLabel[label] = append(byLabel[label], t.move(t.labels[label], next))
				}
			}
		}
		return byLabel[label]
	}
}

func (t *tableau) move(label string, next promises) uint32 {
	m := move{next: next}
	for _, p := range t.steady {
		m.passing = m.passing || !p.holds(label)
	}
	for i, pair := range t.conditions {
		if pair[0] == nil || pair[0].holds(label) {
			m.raises.set(i)
		}
		if pair[1].holds(label) {
			m.meets.set(i)
		}
	}
	for i, f := range t.promised {
		if f.connective == model.Sometime && next&(1<<i) != 0 {
			m.raises.set(len(t.conditions) + i)
			if t.holds(f.args[0], label, next) {
				m.meets.set(len(t.conditions) + i)
			}
		}
	}
	id, known := t.known[m]
	if !known {
		id, t.moves = uint32(len(t.moves)), append(t.moves, m)
		t.known[m] = id
	}
	return id
}
