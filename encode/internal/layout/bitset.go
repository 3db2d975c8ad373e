package layout

import (
	"math"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// A bitSet is the form of a set with one bit for each member that it may have.
type bitSet struct{ rows table }

func (t *bitSet) mapped(rename renaming) form { return &bitSet{t.rows.mapped(rename)} }

func (t *bitSet) add(v value.Value) (grew bool) {
	set, _ := v.(*value.Set)
	for _, element := range set.Elements() {
		_, added := t.rows.ensure(element)
		grew = grew || added
	}
	return grew
}

func (t *bitSet) merged(other form) form {
	o, alike := other.(*bitSet)
	if !alike {
		return asPool(t).merged(other)
	}
	t.rows.merge(o.rows)
	return t
}

func (*bitSet) generalise() {}

func (t *bitSet) size() int { return len(t.rows) }

func (t *bitSet) variety() float64 { return math.Exp2(float64(len(t.rows))) }

func (*bitSet) positions() []*shape { return nil }

func (t *bitSet) admit(g *Growth, spent *spending, v *sym.Value, when term.Term) {
	for _, member := range g.knownKeys(g.b.List(v.Set)) {
		if _, found := t.rows.find(member.Key.Const); !found && g.affordsKey(spent, guessedMembers, memberRounds, when, member.When) {
			t.rows.ensure(member.Key.Const)
			g.grew = true
		}
	}
}

func (t *bitSet) text(int) string { return "(SUBSET " + t.rows.keys(anyRow).String() + ")" }

type bitSetPart struct{ presence }

func (t *bitSet) allocate(a *Vector, when, _ term.Term, parts *sym.Parts) cellPart {
	p, members := t.rows.allocate(a, true)
	parts.SetWhen, parts.Set = when, a.b.Members(members).Set
	return bitSetPart{p}
}

func (p bitSetPart) store(s *storer, v *sym.Value, active term.Term) {
	rows, outside := s.b.Align(s.members(v, active), p.keys)
	s.overflow(active, outside)
	for i, bit := range p.bits {
		s.write(bit, s.b.Graph.And(active, rows[i].When))
	}
}

func (p bitSetPart) decode(state system.State) value.Value {
	var members []value.Value
	for i, bit := range p.bits {
		if state[bit] != 0 {
			members = append(members, p.keys[i].Key.Const)
		}
	}
	return value.SortedSet(members)
}

func (p bitSetPart) describe(g glossary, path string, exists []string) {
	for i, bit := range p.bits {
		g.define(bit, exists, membership(p.keys[i].Key.Const.String(), path))
	}
}
