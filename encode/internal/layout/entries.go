package layout

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Entries is the form of a function with a position for each key that it may have.
type entries struct {
	rows table
	// sequence says that every function seen has the domain 1..n, so that a length says which keys are there.
	sequence bool
	// used says that it holds some function, so that a key that is added now is optional.
	used bool
}

func (t *entries) mapped(rename renaming) form {
	return &entries{t.rows.mapped(rename), t.sequence, t.used}
}

func (t *entries) add(v value.Value) (grew bool) {
	f, _ := v.(*value.Func)
	grew = t.sequence && !f.IsSequence()
	t.sequence = t.sequence && f.IsSequence()
	for i, result := range f.Values() {
		r, added := t.rows.ensure(f.Key(i))
		if added {
			r.child, r.optional = &shape{}, t.used
		}
		grew = r.child.add(result) || grew
	}
	if t.used = true; len(t.rows) == f.Len() {
		return grew
	}
	for i, r := range t.rows {
		if !r.optional {
			_, present := f.Index(r.key)
			t.rows[i].optional, grew = !present, grew || !present
		}
	}
	return grew
}

func (t *entries) merged(other form) form {
	o, alike := other.(*entries)
	if !alike {
		return asPool(t).merged(other)
	}
	t.rows.merge(o.rows)
	t.sequence = t.sequence && o.sequence
	return t
}

// isCollection picks out queues and maps, whose entries are alike, from records and fixed tuples.
func (t *entries) isCollection() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.optional && r.key.Kind() != value.KindString })
}

// hasFields tells records from the functions on processes.
func (t *entries) hasFields() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.key.Kind() == value.KindString })
}

// generalise lets each entry of a collection hold what any of them does.
func (t *entries) generalise() {
	if !t.isCollection() {
		for _, r := range t.rows {
			r.child.generalise()
		}
		return
	}
	common := t.rows.anyChild()
	common.generalise()
	for i := range t.rows {
		t.rows[i].child = common.clone()
	}
}

func (t *entries) size() int { return len(t.rows) }

func (t *entries) variety() float64 {
	n := 1.0
	for _, r := range t.rows {
		if n *= r.child.variety(); r.optional {
			n++
		}
	}
	return n
}

func (t *entries) positions() []*shape {
	children := make([]*shape, len(t.rows))
	for i, r := range t.rows {
		children[i] = r.child
	}
	return children
}

// shortest is the least length of a sequence.
func (t *entries) shortest() int {
	if i := slices.IndexFunc(t.rows, func(r row) bool { return r.optional }); i >= 0 {
		return i
	}
	return len(t.rows)
}

func (t *entries) admit(g *Growth, spent *spending, v *sym.Value, when term.Term) {
	rounds := memberRounds
	if t.sequence {
		// The prober often cannot see that a sequence has no gaps, so only other keys count against one.
		elements, isSequence := g.b.Elements(v)
		if (g.thorough || len(elements) < len(v.Func)) && g.possible(when, isSequence.Not()) {
			t.sequence, g.grew = false, true
		} else {
			rounds = g.lengthRounds(v)
		}
	}
	if outer := g.integerRounds; t.isCollection() {
		g.integerRounds = entryIntegerRounds
		defer func() { g.integerRounds = outer }()
	}
	for _, entry := range g.knownKeys(v.Func) {
		i, found := t.rows.find(entry.Key.Const)
		if !found && t.admitsKey(g, spent, rounds, entry, when) {
			t.rows = slices.Insert(t.rows, i, row{entry.Key.Const, t.used, &shape{guessed: true}})
			found, g.grew = true, true
		}
		if found {
			g.admit(t.rows[i].child, entry.Value, g.b.Graph.And(when, entry.When))
		}
	}
	t.used = true
	for i, r := range t.rows {
		followsOptional := t.sequence && i > 0 && t.rows[i-1].optional
		if !r.optional && (followsOptional || g.possible(when, g.b.HasKey(v.Func, g.b.Of(r.key)).Not())) {
			t.rows[i].optional, g.grew = true, true
		}
	}
}

func (t *entries) admitsKey(g *Growth, spent *spending, rounds int, entry sym.Entry, when term.Term) bool {
	switch key := entry.Key.Const; {
	case t.sequence && key != value.Int(len(t.rows)+1):
		return false
	case !t.used || key.Kind() == value.KindString:
		return g.possible(when, entry.When)
	}
	return g.affordsKey(spent, guessedKeys, rounds, when, entry.When)
}

type entriesPart struct {
	*entries
	presence
	length   *cell // of a sequence, whose entries then have no bits of their own
	children []*cell
}

func (t *entries) allocate(a *Vector, when, active term.Term, parts *sym.Parts) cellPart {
	p := &entriesPart{entries: t}
	var rows sym.Table
	if p.presence, rows = t.rows.allocate(a, !t.sequence); t.sequence {
		lengths := &shape{}
		for n := t.shortest(); n <= len(rows); n++ {
			lengths.atoms = append(lengths.atoms, value.Int(n))
		}
		p.length = a.cell(lengths, active)
		for i := range rows {
			a.b.Watch()
			rows[i].When = a.b.LessEqual(rows[i].Key, p.length.value)
		}
	}
	for i, r := range t.rows {
		child := a.cell(r.child, a.b.Graph.And(active, rows[i].When))
		p.children, rows[i].Value = append(p.children, child), child.value
	}
	parts.FuncWhen, parts.Func = when, rows
	return p
}

func (p *entriesPart) store(s *storer, v *sym.Value, active term.Term) {
	if p.sequence {
		p.storeSequence(s, v, active)
		return
	}
	rows, outside := s.b.Align(v.Func, p.keys)
	s.overflow(active, outside)
	for i, bit := range p.bits {
		entry, present := rows[i], active
		if bit == noBit {
			s.overflow(active, entry.When.Not())
		} else {
			present = s.b.Graph.And(active, entry.When)
			s.write(bit, present)
		}
		s.store(p.children[i], entry.Value, present)
	}
}

func (p *entriesPart) storeSequence(s *storer, v *sym.Value, active term.Term) {
	var elements []sym.Choice
	isSequence := term.True
	s.b.Under(active, func() { elements, isSequence = s.b.Elements(v) })
	s.overflow(active, isSequence.Not())
	s.store(p.length, s.b.Length(elements), active)
	for i, child := range p.children {
		if i < len(elements) {
			s.store(child, elements[i].Value, s.b.Graph.And(active, elements[i].When))
		} else {
			s.store(child, s.b.Undefined(), term.False)
		}
	}
}

func (p *entriesPart) decode(state system.State) value.Value {
	n := len(p.children)
	if p.sequence {
		n = p.shortest() + p.length.selector.chosen(state)
	}
	var keys, values []value.Value
	for i, bit := range p.bits[:n] {
		if bit == noBit || state[bit] != 0 {
			keys, values = append(keys, p.rows[i].key), append(values, p.children[i].decode(state))
		}
	}
	return value.NewFunc(value.SortedSet(keys), values)
}
