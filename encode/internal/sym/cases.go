package sym

import (
	"math"
	"slices"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Cases lists the known values that v can be, each with its condition, unless there are more than limit.
func (b *Builder) Cases(v *Value, limit int) ([]Choice, bool) {
	if v.Const != nil {
		return []Choice{{term.True, v}}, true
	}
	// The estimate ignores that guards exclude each other, so allow it some slack.
	if b.variety(v) > 8*float64(limit) {
		return nil, false
	}
	cases := slices.Clone(v.Atoms)
	if v.IntWhen != term.False {
		for n := v.Int.Lo; n <= v.Int.Hi; n++ {
			cases = append(cases, Choice{b.Graph.And(v.IntWhen, b.Numbers.Equal(v.Int, number.Constant(n))), b.Of(value.Int(n))})
		}
	}
	ok := true
	if v.SetWhen != term.False {
		cases, ok = b.appendTableCases(cases, v.SetWhen, b.List(v.Set), limit, b.Members)
	}
	if ok && v.FuncWhen != term.False {
		cases, ok = b.appendTableCases(cases, v.FuncWhen, v.Func, limit, b.Function)
	}
	if !ok || len(cases) > limit {
		return nil, false
	}
	return b.mergeAtoms(cases), true
}

// variety bounds the number of values that v can be.
func (b *Builder) variety(v *Value) float64 {
	if v == nil || v.Const != nil {
		return 1
	}
	count := float64(len(v.Atoms))
	if v.IntWhen != term.False {
		if !v.Int.IsBounded() {
			return math.Inf(1)
		}
		count += float64(v.Int.Hi - v.Int.Lo + 1)
	}
	if v.SetWhen != term.False {
		if !b.isSmall(v.Set) {
			return math.Inf(1)
		}
		count += b.tableVariety(b.List(v.Set))
	}
	if v.FuncWhen != term.False {
		count += b.tableVariety(v.Func)
	}
	return count
}

func (b *Builder) tableVariety(t Table) float64 {
	count := 1.0
	for _, row := range t {
		options := b.variety(row.Key) * b.variety(row.Value)
		if row.When != term.True {
			options++
		}
		count *= options
	}
	return count
}

// A draft is a table whose rows are all known, with the condition under which it is the real one.
type draft struct {
	when term.Term
	rows Table
}

func (b *Builder) appendTableCases(cases []Choice, when term.Term, t Table, limit int, build func(Table) *Value) ([]Choice, bool) {
	drafts := []draft{{when: when}}
	for _, row := range t {
		options, ok := b.rowCases(row, limit)
		if !ok {
			return nil, false
		}
		if drafts = b.extend(drafts, row.When.Not(), options); len(drafts) > limit {
			return nil, false
		}
	}
	for _, d := range drafts {
		cases = append(cases, Choice{d.when, build(slices.Clone(d.rows))})
	}
	return cases, true
}

func (b *Builder) rowCases(row Entry, limit int) (Table, bool) {
	keys, ok := b.Cases(row.Key, limit)
	values := []Choice{{When: term.True}}
	if ok && row.Value != nil {
		values, ok = b.Cases(row.Value, limit)
	}
	var options Table
	for _, key := range keys {
		for _, v := range values {
			options = append(options, Entry{b.Graph.All(row.When, key.When, v.When), key.Value, v.Value})
		}
	}
	return options, ok
}

// extend continues each draft with no row where skip holds, and with each option where that is present.
func (b *Builder) extend(drafts []draft, skip term.Term, options Table) []draft {
	var longer []draft
	for _, d := range drafts {
		b.Watch()
		if when := b.Graph.And(d.when, skip); when != term.False {
			longer = append(longer, draft{when, d.rows})
		}
		for _, option := range options {
			if when := b.Graph.And(d.when, option.When); when != term.False {
				longer = append(longer, draft{when, append(slices.Clip(d.rows), Entry{term.True, option.Key, option.Value})})
			}
		}
	}
	return longer
}

// Under is the concrete value of v in a valuation, or nil if it has none there.
func (v *Value) Under(valuation term.Valuation) value.Value {
	if v.Const != nil {
		return v.Const
	}
	for _, atom := range v.Atoms {
		if valuation.Holds(atom.When) {
			return atom.Value.Const
		}
	}
	switch {
	case valuation.Holds(v.IntWhen):
		return value.Int(v.Int.Under(valuation))
	case valuation.Holds(v.SetWhen) && v.Set.listed:
		if pairs, ok := v.Set.members.under(valuation); ok {
			return value.FuncOf(pairs).Domain()
		}
	case valuation.Holds(v.FuncWhen):
		if pairs, ok := v.Func.under(valuation); ok {
			return value.FuncOf(pairs)
		}
	}
	return nil
}

func (t Table) under(valuation term.Valuation) ([]value.Pair, bool) {
	var pairs []value.Pair
	for _, row := range t {
		if !valuation.Holds(row.When) {
			continue
		}
		pair := value.Pair{Key: row.Key.Under(valuation), Value: value.Bool(true)}
		if row.Value != nil {
			pair.Value = row.Value.Under(valuation)
		}
		if pair.Key == nil || pair.Value == nil {
			return nil, false
		}
		pairs = append(pairs, pair)
	}
	return pairs, true
}

// Force lists every lazy set inside v, so that Under can read it.
func (b *Builder) Force(v *Value) {
	if v == nil || v.Const != nil {
		return
	}
	rows := v.Func
	b.Under(v.SetWhen, func() { rows = slices.Concat(rows, b.List(v.Set)) })
	for _, row := range rows {
		b.Under(row.When, func() {
			b.Force(row.Key)
			b.Force(row.Value)
		})
	}
}
