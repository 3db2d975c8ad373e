package layout

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A word is the form of the integers lo..hi, where hi+1 is a power of two and lo is zero or -hi-1.
// An unbounded one is an integer term.
type word struct {
	lo, hi    int64
	unbounded bool
}

func wordAround(lo, hi int64) word {
	w := word{hi: min(int64(1)<<bits.Len64(uint64(max(hi, ^lo, 1)))-1, math.MaxInt32)}
	if lo < 0 {
		w.lo = ^w.hi
	}
	return w
}

func (w *word) holds(n int64) bool { return w.unbounded || w.lo <= n && n <= w.hi }

func (w *word) mapped(renaming) form {
	copied := *w
	return &copied
}

func (w *word) add(v value.Value) bool {
	n, _ := v.(value.Int)
	before, around := *w, wordAround(int64(n), int64(n))
	w.merged(&around)
	return *w != before
}

func (w *word) merged(other form) form {
	if o, _ := other.(*word); w.unbounded || o.unbounded {
		*w = word{unbounded: true}
	} else {
		*w = wordAround(min(w.lo, o.lo), max(w.hi, o.hi))
	}
	return w
}

func (*word) generalise() {}

func (*word) size() int { return 0 }

func (w *word) variety() float64 {
	if w.unbounded {
		return math.Inf(1)
	}
	return float64(w.hi - w.lo + 1)
}

func (*word) positions() []*shape { return nil }

func (w *word) admit(g *Growth, _ *spending, v *sym.Value, when term.Term) {
	switch n := v.Int; {
	case w.unbounded || !g.possible(when, g.b.Numbers.Between(n, w.lo, w.hi).Not()):
	case g.thorough || g.layout.slotted && !v.Computed:
		g.note(w.add(value.Int(n.Lo)))
		g.note(w.add(value.Int(n.Hi)))
	case g.unbounded:
		*w, g.grew = word{unbounded: true}, true
	}
}

func (w *word) text(int) string {
	if w.unbounded {
		return "Int"
	}
	return fmt.Sprintf("(%d..%d)", w.lo, w.hi)
}

type wordPart struct {
	*word
	digits []int
}

func (w *word) allocate(a *Vector, when, _ term.Term, parts *sym.Parts) cellPart {
	p := &wordPart{word: w}
	if parts.IntWhen = when; w.unbounded {
		p.digits = []int{a.add(a.b.Graph.IntVar())}
		parts.Int = number.Unbounded(a.Vars[p.digits[0]])
		return p
	}
	digits := make([]term.Term, bits.Len64(uint64(w.hi-w.lo)))
	for i := range digits {
		digits[i] = a.b.Graph.Var()
		p.digits = append(p.digits, a.add(digits[i]))
	}
	parts.Int, a.Words = number.FromBits(digits, w.lo, w.hi), append(a.Words, p.digits)
	return p
}

func (p *wordPart) store(s *storer, v *sym.Value, active term.Term) {
	g, numbers, n := s.b.Graph, s.b.Numbers, s.b.AsInteger(v)
	if p.unbounded {
		s.write(p.digits[0], g.If(active, numbers.Term(n), g.Number(0)))
		return
	}
	s.overflow(active, numbers.Between(n, p.lo, p.hi).Not())
	n = numbers.Bound(n, p.lo, p.hi)
	for i, digit := range p.digits {
		s.write(digit, g.And(active, n.Bit(i)))
	}
}

func (p *wordPart) decode(state system.State) value.Value {
	var n int64
	for i, digit := range p.digits {
		n |= state[digit] << i
	}
	if !p.unbounded && n > p.hi {
		n += 2 * p.lo
	}
	return value.Int(n)
}

func (p *wordPart) describe(g glossary, path string, exists []string) {
	for i, digit := range p.digits {
		g.define(digit, exists, relation(fmt.Sprintf(`(%s \div %d) %% 2`, path, 1<<i), "=", "#", "1"))
	}
}
