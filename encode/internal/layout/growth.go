package layout

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// How far symbolic passes may take one position beyond the states that have been seen.
const (
	integerRounds = 8
	// A guess at one entry of a queue or a map is repeated in all of them.
	entryIntegerRounds = 2
	lengthRounds       = 1
	memberRounds       = 5
	// Each member of a set costs a bit, and an action wherever \E takes one. A key of a map costs more.
	guessedMembers = 256
	guessedKeys    = 64
	// A symbolic key is looked at only if it has at most this many possible values.
	keyCases = 512
)

type spending struct {
	integers, keys int // rounds
	guessed        int // keys
}

func (s spending) merged(other spending) spending {
	return spending{max(s.integers, other.integers), max(s.keys, other.keys), max(s.guessed, other.guessed)}
}

// Growth widens a layout by the values that symbolic steps may produce.
type Growth struct {
	b      *sym.Builder
	layout *Layout
	// unbounded turns counters that outgrow their allowance into integer terms.
	unbounded bool
	// thorough lifts the allowances. Initial states are no guess, and must all fit.
	thorough bool
	// integerRounds is the allowance of the position being admitted.
	integerRounds int
	// charged holds the allowances that this round has drawn on.
	charged map[*int]bool
	grew    bool
}

// Grow starts one round of widening.
func (l *Layout) Grow(b *sym.Builder, unbounded bool) *Growth {
	return &Growth{b: b, layout: l.clone(), unbounded: unbounded, integerRounds: integerRounds, charged: map[*int]bool{}}
}

// Admit makes room for what a step may assign, under the assumptions of the builder's prober.
func (g *Growth) Admit(variable int, v *sym.Value) {
	g.b.Capture(func() { g.admit(g.layout.shapes[variable], v, term.True) })
}

// AdmitInitial is Admit for an initial value.
func (g *Growth) AdmitInitial(variable int, v *sym.Value) {
	g.thorough = true
	g.Admit(variable, v)
	g.thorough = false
}

// Result is the wider layout, and whether it differs.
func (g *Growth) Result() (*Layout, bool) {
	g.layout.generalise()
	return g.layout, g.grew
}

func (g *Growth) note(grew bool) { g.grew = g.grew || grew }

// affords draws on an allowance, once in a round.
func (g *Growth) affords(spent *int, rounds int) bool {
	if g.thorough || g.charged[spent] {
		return true
	}
	if *spent >= rounds {
		return false
	}
	*spent++
	g.charged[spent] = true
	return true
}

func (g *Growth) possible(conditions ...term.Term) bool {
	return g.b.Prober.Possible(g.b.Graph.All(conditions...))
}

func (g *Growth) admit(s *shape, v *sym.Value, when term.Term) {
	if v.Const != nil {
		g.note(g.possible(when) && s.add(v.Const))
		return
	}
	for _, atom := range v.Atoms {
		if !s.holdsAtom(atom.Value.Const) && g.possible(when, atom.When) {
			g.admitAtom(s, atom.Value.Const)
		}
	}
	if g.possible(when, v.IntWhen) {
		g.admitInteger(s, v, g.b.Graph.And(when, v.IntWhen))
	}
	if g.possible(when, v.SetWhen) {
		g.admitSet(s, g.b.List(v.Set), g.b.Graph.And(when, v.SetWhen))
	}
	if g.possible(when, v.FuncWhen) {
		g.admitFunction(s, v, g.b.Graph.And(when, v.FuncWhen))
	}
}

func (g *Growth) admitAtom(s *shape, atom value.Value) {
	n, isInteger := atom.(value.Int)
	if !isInteger || g.thorough || s.isLikely(int64(n)) && g.affords(&s.spent.integers, g.integerRounds) {
		g.note(s.addAtom(atom))
	} else if g.unbounded {
		g.note(s.addWord(word{unbounded: true}))
	}
}

// isLikely rejects what sums and differences of unrelated values would add without end.
func (s *shape) isLikely(n int64) bool {
	known := s.integers()
	return s.word == nil && len(known) < maxIntegerAtoms && (len(known) == 0 || n >= min(known[0], -1) && n <= 2*known[len(known)-1]+2)
}

func (g *Growth) admitInteger(s *shape, v *sym.Value, when term.Term) {
	n := v.Int
	switch {
	case !n.IsBounded():
		g.note(s.addWord(word{unbounded: true}))
	case n.Hi-n.Lo < maxIntegerAtoms:
		for i := n.Lo; i <= n.Hi; i++ {
			if !s.holdsAtom(value.Int(i)) && g.possible(when, g.b.Numbers.Equal(n, number.Constant(i))) {
				g.admitAtom(s, value.Int(i))
			}
		}
	case s.word != nil && (s.word.unbounded || !g.possible(when, g.b.Numbers.Between(n, s.word.lo, s.word.hi).Not())):
	case g.thorough:
		g.note(s.addWord(wordAround(n.Lo, n.Hi)))
	case s.word != nil && g.unbounded:
		g.note(s.addWord(word{unbounded: true}))
	case s.word == nil && g.affords(&s.spent.integers, g.integerRounds):
		// The range of x + 1 is always one bit wider than that of x, so round down.
		g.note(s.addWord(wordAround(0, 1<<(bits.Len64(uint64(max(n.Hi, 1)+1))-1)-1)))
	}
}

func (g *Growth) admitSet(s *shape, members sym.Table, when term.Term) {
	g.note(s.add(value.NewSet()))
	for _, member := range g.knownKeys(members) {
		if _, found := s.set.find(member.Key.Const); !found && g.affordsKey(s, guessedMembers, memberRounds, when, member.When) {
			s.set.ensure(member.Key.Const)
			g.grew = true
		}
	}
}

func (g *Growth) affordsKey(s *shape, limit, rounds int, conditions ...term.Term) bool {
	affords := (g.thorough || s.spent.guessed < limit) && g.possible(conditions...) && g.affords(&s.spent.keys, rounds)
	if affords && !g.thorough {
		s.spent.guessed++
	}
	return affords
}

// knownKeys replaces each symbolic key by its possible values, or drops it if they are too many.
func (g *Growth) knownKeys(t sym.Table) sym.Table {
	known, symbolic := t.Split()
	known = slices.Clip(known)
	limit := keyCases
	if g.thorough {
		limit = sym.MaxMembers
	}
	for _, r := range symbolic {
		cases, _ := g.b.Cases(r.Key, limit)
		for _, c := range cases {
			known = append(known, sym.Entry{When: g.b.Graph.And(r.When, c.When), Key: c.Value, Value: r.Value})
		}
	}
	return known
}

func (g *Growth) admitFunction(s *shape, v *sym.Value, when term.Term) {
	first := s.fn == nil
	if first {
		s.fn, g.grew = &table{sequence: true}, true
	}
	rounds := memberRounds
	if s.fn.sequence {
		// The prober often cannot see that a sequence has no gaps, so only other keys count against one.
		elements, isSequence := g.b.Elements(v)
		if (g.thorough || len(elements) < len(v.Func)) && g.possible(when, isSequence.Not()) {
			s.fn.sequence, g.grew = false, true
		} else {
			rounds = lengthRounds
		}
	}
	if outer := g.integerRounds; s.fn.isCollection() {
		g.integerRounds = entryIntegerRounds
		defer func() { g.integerRounds = outer }()
	}
	for _, entry := range g.knownKeys(v.Func) {
		i, found := s.fn.find(entry.Key.Const)
		if !found && g.admitsKey(s, first, rounds, entry, when) {
			s.fn.rows = slices.Insert(s.fn.rows, i, row{entry.Key.Const, !first, &shape{}})
			found, g.grew = true, true
		}
		if found {
			g.admit(s.fn.rows[i].child, entry.Value, g.b.Graph.And(when, entry.When))
		}
	}
	for i, r := range s.fn.rows {
		followsOptional := s.fn.sequence && i > 0 && s.fn.rows[i-1].optional
		if !r.optional && (followsOptional || g.possible(when, g.b.HasKey(v.Func, g.b.Of(r.key)).Not())) {
			s.fn.rows[i].optional, g.grew = true, true
		}
	}
}

func (g *Growth) admitsKey(s *shape, first bool, rounds int, entry sym.Entry, when term.Term) bool {
	switch key := entry.Key.Const; {
	case s.fn.sequence && key != value.Int(len(s.fn.rows)+1):
		return false
	case first || key.Kind() == value.KindString:
		return g.possible(when, entry.When)
	}
	return g.affordsKey(s, guessedKeys, rounds, when, entry.When)
}
