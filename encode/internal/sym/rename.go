package sym

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Rename applies a permutation of values to one that a state holds. The result shares no Value with v but known ones.
func (b *Builder) Rename(v *Value, rename func(value.Value) value.Value) *Value {
	if v.Const != nil {
		return b.Of(rename(v.Const))
	}
	b.Watch()
	rows := func(t Table) Table {
		renamed := make(Table, len(t))
		for i, row := range t {
			if renamed[i] = (Entry{When: row.When, Key: b.Rename(row.Key, rename)}); row.Value != nil {
				renamed[i].Value = b.Rename(row.Value, rename)
			}
		}
		return b.table(renamed, fewKeys)
	}
	parts := v.Parts
	parts.Atoms = make([]Choice, len(v.Atoms))
	for i, atom := range v.Atoms {
		parts.Atoms[i] = Choice{atom.When, b.Rename(atom.Value, rename)}
	}
	if v.SetWhen != term.False {
		parts.Set = &Set{members: rows(b.List(v.Set)), listed: true}
	}
	if v.FuncWhen != term.False {
		parts.Func = rows(v.Func)
	}
	return b.Make(parts)
}
