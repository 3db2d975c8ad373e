package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Bags is x (+) y or, with Subtract, x (-) y, as the Bags module defines them. It touches only the rows of
// one bag that may be in the other. It reports false, having done nothing, unless both are plainly bags.
func (b *Builder) Bags(op model.Op, x, y *Value) (*Value, bool) {
	if !x.isBag() || !y.isBag() || x.Func.keySignature().mayClash(y.Func.keySignature()) {
		return nil, false
	}
	if op == model.Add && len(y.Func) > len(x.Func) {
		x, y = y, x
	}
	g, rows := b.Graph, slices.Clone(x.Func)
	for _, row := range y.Func {
		b.Watch()
		matches := b.matches(x.Func, row.Key)
		for _, match := range matches {
			i, _ := slices.BinarySearchFunc(x.Func, match.Key, func(e Entry, k *Value) int { return compareKeys(e.Key, k) })
			b.Under(g.And(row.When, match.When), func() {
				changed := b.Apply(op, []*Value{match.Value, row.Value})
				rows[i].Value = b.If(g.And(row.When, b.Same(match.Key, row.Key)), changed, rows[i].Value)
			})
		}
		if op == model.Add {
			row.When = g.And(row.When, b.present(matches, row.Key).Not())
			rows = append(rows, row)
		}
	}
	if op == model.Subtract {
		one := b.Number(1)
		for i, row := range rows {
			rows[i].When = g.And(row.When, b.LessEqual(one, row.Value))
		}
	}
	return b.Function(rows), true
}

// isBag asks for counts so small that neither their sum nor their difference can overflow.
func (v *Value) isBag() bool {
	const most = 1 << 30
	isCount := func(n *Value) bool {
		if n.IntWhen != term.False {
			return n.isOnly(value.KindInt) && n.Int.IsBounded() && -most < n.Int.Lo && n.Int.Hi < most
		}
		return len(n.Atoms) > 0 && n.isOnly(value.KindInt) && -most < knownInteger(n.Atoms[0].Value) && knownInteger(n.Atoms[len(n.Atoms)-1].Value) < most
	}
	return v.FuncWhen == term.True && !slices.ContainsFunc(v.Func, func(e Entry) bool { return !isCount(e.Value) })
}
