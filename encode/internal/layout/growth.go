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
	guessedStrings = 16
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
	// inPool is set while the fields of a member of a pool are admitted.
	inPool bool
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
	if g.b.Watch(); when == term.False {
		return
	}
	if v.Const != nil {
		isAtom := len(v.Atoms) > 0
		g.note((!isAtom || !s.holdsAtom(v.Const)) && g.possible(when) && s.add(v.Const))
		return
	}
	for _, atom := range v.Atoms {
		if !s.holdsAtom(atom.Value.Const) && g.possible(when, atom.When) {
			g.admitAtom(s, atom.Value.Const, v.Computed)
		}
	}
	if g.possible(when, v.IntWhen) {
		g.admitInteger(s, v, g.b.Graph.And(when, v.IntWhen))
	}
	for _, k := range [...]kind{sets, functions} {
		// Probing is the costly part, so it waits until something would be added.
		if holds := g.b.Graph.And(when, k.holds(g.b, v)); holds != term.False && (s.forms[k] != nil || g.possible(holds)) {
			f, isNew := s.ensure(k)
			if g.note(isNew); g.needsPool(k, v) {
				f = asPool(f)
				s.forms[k] = f
			}
			f.admit(g, &s.spent, v, holds)
		}
	}
}

// needsPool reports whether v, of that kind, has keys that a layout with slots holds in a pool.
func (g *Growth) needsPool(k kind, v *sym.Value) bool {
	if !g.layout.slotted || g.inPool {
		return false
	}
	if k == sets {
		return slices.ContainsFunc(g.b.List(v.Set), func(e sym.Entry) bool { return e.Key.FuncWhen != term.False })
	}
	return slices.ContainsFunc(v.Func, func(e sym.Entry) bool {
		return len(e.Key.Func) > 0 && e.Key.Func[0].Key.Const != nil && e.Key.Func[0].Key.Const.Kind() == value.KindString
	})
}

// lengthRounds is the allowance for making a sequence longer. A layout with slots is large enough
// as it is, so it gets room for copies of what it holds, and for nothing longer.
func (g *Growth) lengthRounds(v *sym.Value) int {
	switch {
	case !g.layout.slotted:
		return lengthRounds
	case v.Computed:
		return 0
	}
	return memberRounds
}

// isWanted is lengthRounds for an integer.
func (g *Growth) isWanted(s *shape, n int64, computed bool) bool {
	switch known := s.integers(); {
	case !g.layout.slotted:
		return s.isLikely(n) && g.affords(&s.spent.integers, g.integerRounds)
	case !computed || len(known) > 0 && known[0] < n && n < known[len(known)-1]:
		return true
	}
	return s.guessed && s.word() == nil && g.affords(&s.spent.integers, entryIntegerRounds)
}

func (g *Growth) admitAtom(s *shape, atom value.Value, computed bool) {
	n, isInteger := atom.(value.Int)
	switch {
	case !isInteger && computed && !g.thorough:
		// Strings that are built from those of the state multiply with each round.
		g.note(g.affordsKey(&s.spent, guessedStrings, lengthRounds) && s.addAtom(atom))
	case !isInteger || g.thorough || g.isWanted(s, int64(n), computed):
		g.note(s.addAtom(atom))
	case g.unbounded:
		g.note(s.addWord(word{unbounded: true}))
	}
}

// isLikely rejects what sums and differences of unrelated values would add without end.
func (s *shape) isLikely(n int64) bool {
	known := s.integers()
	return s.word() == nil && len(known) < maxIntegerAtoms && (len(known) == 0 || n >= min(known[0], -1) && n <= 2*known[len(known)-1]+2)
}

func (g *Growth) admitInteger(s *shape, v *sym.Value, when term.Term) {
	n := v.Int
	switch {
	case !n.IsBounded():
		g.note(s.addWord(word{unbounded: true}))
	case n.Hi-n.Lo < maxIntegerAtoms:
		for i := n.Lo; i <= n.Hi; i++ {
			if !s.holdsAtom(value.Int(i)) && g.possible(when, g.b.Numbers.Equal(n, number.Constant(i))) {
				g.admitAtom(s, value.Int(i), v.Computed)
			}
		}
	case s.word() != nil:
		s.word().admit(g, &s.spent, v, when)
	case g.thorough || g.layout.slotted && !v.Computed:
		g.note(s.addWord(wordAround(n.Lo, n.Hi)))
	case g.affords(&s.spent.integers, g.integerRounds):
		// The range of x + 1 is always one bit wider than that of x, so round down.
		g.note(s.addWord(wordAround(0, 1<<(bits.Len64(uint64(max(n.Hi, 1)+1))-1)-1)))
	}
}

func (g *Growth) affordsKey(spent *spending, limit, rounds int, conditions ...term.Term) bool {
	affords := (g.thorough || spent.guessed < limit) && g.possible(conditions...) && g.affords(&spent.keys, rounds)
	if affords && !g.thorough {
		spent.guessed++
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
