package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// If is IF condition THEN yes ELSE no.
func (b *Builder) If(condition term.Term, yes, no *Value) *Value {
	switch {
	case condition == term.True || yes == no:
		return yes
	case condition == term.False:
		return no
	}
	return b.Select([]Choice{{condition, yes}, {condition.Not(), no}})
}

// Select is the value whose condition holds. At most one may; the result means nothing where none does.
func (b *Builder) Select(choices []Choice) *Value {
	choices = b.mergeChoices(choices)
	switch len(choices) {
	case 0:
		return b.undefined
	case 1:
		return choices[0].Value
	}
	b.Watch()
	p := Parts{
		IntWhen:  b.mux(choices, func(v *Value) term.Term { return v.IntWhen }),
		SetWhen:  b.mux(choices, func(v *Value) term.Term { return v.SetWhen }),
		FuncWhen: b.mux(choices, func(v *Value) term.Term { return v.FuncWhen }),
	}
	if slices.ContainsFunc(choices, func(c Choice) bool { return len(c.Value.Atoms) > 0 }) {
		rows := b.selectTables(choices, atomTable)
		p.Atoms = make([]Choice, len(rows))
		for i, row := range rows {
			p.Atoms[i] = Choice{row.When, row.Key}
		}
	}
	for i, c := range having(choices, func(v *Value) term.Term { return v.IntWhen }) {
		if i == 0 {
			p.Int = c.Value.Int
		}
		p.Int = b.Numbers.If(b.Graph.Or(c.When, term.Bool(i == 0)), c.Value.Int, p.Int)
	}
	if p.SetWhen != term.False {
		p.Set = b.selectSets(having(choices, func(v *Value) term.Term { return v.SetWhen }))
	}
	if p.FuncWhen != term.False {
		functions := having(choices, func(v *Value) term.Term { return v.FuncWhen })
		p.Func = b.selectTables(functions, func(v *Value) Table { return v.Func })
	}
	made := b.Make(p)
	if made.Const == nil && !made.IsUndefined() {
		made.Computed = slices.ContainsFunc(choices, func(c Choice) bool { return c.Value.Computed })
	}
	return made
}

func atomTable(v *Value) Table {
	rows := make(Table, len(v.Atoms))
	for i, atom := range v.Atoms {
		rows[i] = Entry{When: atom.When, Key: atom.Value}
	}
	return rows
}

// mergeChoices drops the choices that mean nothing, and joins those with one value.
func (b *Builder) mergeChoices(choices []Choice) []Choice {
	merged := make([]Choice, 0, len(choices))
	for _, c := range choices {
		if c.When == term.False || c.Value.IsUndefined() {
			continue
		}
		// Looking back only so far keeps long lists linear; a repeat is merely less compact.
		recent := merged[max(0, len(merged)-32):]
		if i := slices.IndexFunc(recent, func(m Choice) bool { return m.Value == c.Value }); i >= 0 {
			recent[i].When = b.Graph.Or(recent[i].When, c.When)
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

func having(choices []Choice, part func(*Value) term.Term) []Choice {
	var kept []Choice
	for _, c := range choices {
		if part(c.Value) != term.False {
			kept = append(kept, c)
		}
	}
	return kept
}

func (b *Builder) mux(choices []Choice, part func(*Value) term.Term) term.Term {
	rows := make([]offer, 0, 4)
	for _, c := range choices {
		if t := part(c.Value); t != term.False {
			rows = append(rows, offer{c.When, Entry{When: t}})
		}
	}
	return b.muxOffers(rows, choices)
}

// An offer is a row of the value that is chosen where `chosen` holds.
type offer struct {
	chosen term.Term
	Entry
}

// muxOffers is the condition that the chosen value has its row.
func (b *Builder) muxOffers(offers []offer, choices []Choice) term.Term {
	if len(offers) == len(choices) {
		if !slices.ContainsFunc(offers, func(o offer) bool { return o.When != offers[0].When }) {
			return offers[0].When
		}
		if len(offers) == 2 {
			return b.Graph.If(offers[0].chosen, offers[0].When, offers[1].When)
		}
	}
	some := term.False
	for _, o := range offers {
		some = b.Graph.Or(some, b.Graph.And(o.chosen, o.When))
	}
	return some
}

// sortedOffers lists the rows of all choices by key, and those of one key in the order of the choices.
func sortedOffers(choices []Choice, tableOf func(*Value) Table) []offer {
	if len(choices) == 1 {
		rows := tableOf(choices[0].Value)
		offers := make([]offer, len(rows))
		for i, row := range rows {
			offers[i] = offer{choices[0].When, row}
		}
		return offers
	}
	left, right := sortedOffers(choices[:len(choices)/2], tableOf), sortedOffers(choices[len(choices)/2:], tableOf)
	offers := make([]offer, 0, len(left)+len(right))
	for len(left) > 0 && len(right) > 0 {
		if compareKeys(left[0].Key, right[0].Key) <= 0 {
			offers, left = append(offers, left[0]), left[1:]
		} else {
			offers, right = append(offers, right[0]), right[1:]
		}
	}
	return append(append(offers, left...), right...)
}

func (b *Builder) selectTables(choices []Choice, tableOf func(*Value) Table) Table {
	offers := sortedOffers(choices, tableOf)
	rows := make(Table, 0, len(offers)/len(choices)+1)
	var values []Choice
	for len(offers) > 0 {
		b.Watch()
		n := 1
		for n < len(offers) && offers[n].Key == offers[0].Key {
			n++
		}
		row := Entry{b.muxOffers(offers[:n], choices), offers[0].Key, offers[0].Value}
		if slices.ContainsFunc(offers[:n], func(o offer) bool { return o.Value != row.Value }) {
			values = values[:0]
			for _, o := range offers[:n] {
				values = append(values, Choice{o.chosen, o.Value})
			}
			row.Value = b.Select(values)
		}
		if row.When != term.False {
			rows = append(rows, row)
		}
		offers = offers[n:]
	}
	return rows
}

func (b *Builder) selectSets(choices []Choice) *Set {
	if len(choices) == 1 {
		return choices[0].Value.Set
	}
	if slices.ContainsFunc(choices, func(c Choice) bool { return !b.isSmall(c.Value.Set) }) {
		return &Set{rule: selection(choices)}
	}
	set := &Set{listed: true}
	faults := b.Capture(func() { set.members = b.selectTables(choices, func(v *Value) Table { return b.List(v.Set) }) })
	if faults != (Faults{}) {
		// They belong to listing one of the sets, which may never be asked for.
		return &Set{rule: selection(choices)}
	}
	for _, c := range choices {
		set.origins = b.addOrigins(set.origins, c.Value.Set, c.When)
	}
	return set
}
