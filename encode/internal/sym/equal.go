package sym

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/value"
)

// Equal is x = y, with TLC's error for values that it cannot compare.
func (b *Builder) Equal(x, y *Value) term.Term {
	b.raiseClash(b.clash(x, y))
	return b.Same(x, y)
}

// Same is x = y, where values of different kinds are simply unequal.
func (b *Builder) Same(x, y *Value) term.Term {
	if x == y || x.Const != nil && y.Const != nil {
		return term.Bool(x == y)
	}
	if sharesPool(x, y) || plainlyDiffer(x, y) {
		return term.False
	}
	if x.id > y.id {
		x, y = y, x
	}
	if x.SetWhen == term.False && x.FuncWhen == term.False || y.SetWhen == term.False && y.FuncWhen == term.False {
		return b.sameScalar(x, y)
	}
	same, known := b.equalities[[2]*Value{x, y}]
	if known {
		return same
	}
	b.Watch()
	faults := b.Capture(func() {
		g, sets, functions := b.Graph, term.False, term.False
		b.Under(g.And(x.SetWhen, y.SetWhen), func() { sets = b.sameSets(x.Set, y.Set) })
		b.Under(g.And(x.FuncWhen, y.FuncWhen), func() { functions = b.sameFunctions(x.Func, y.Func) })
		same = g.Any(b.sameScalar(x, y), g.All(x.SetWhen, y.SetWhen, sets), g.All(x.FuncWhen, y.FuncWhen, functions))
	})
	if b.Raise(faults); faults == (Faults{}) {
		b.equalities[[2]*Value{x, y}] = same
	}
	return same
}

func (b *Builder) sameScalar(x, y *Value) term.Term {
	g, same := b.Graph, term.False
	if x.Const == nil && y.Const == nil && x.isOnly(value.KindBool) && y.isOnly(value.KindBool) {
		return g.Iff(b.Truth(x), b.Truth(y))
	}
	for i, j := 0, 0; i < len(x.Atoms) && j < len(y.Atoms); {
		switch order := compareKeys(x.Atoms[i].Value, y.Atoms[j].Value); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			same = g.Or(same, g.And(x.Atoms[i].When, y.Atoms[j].When))
			i, j = i+1, j+1
		}
	}
	if x.IntWhen != term.False || y.IntWhen != term.False {
		if both := g.And(b.IsInteger(x), b.IsInteger(y)); both != term.False {
			same = g.Or(same, g.And(both, b.Numbers.Equal(b.AsInteger(x), b.AsInteger(y))))
		}
	}
	return same
}

func (b *Builder) sameSets(x, y *Set) term.Term {
	if same, ok := b.sameByRule(x, y); ok {
		return same
	}
	return b.sameKeys(b.List(x), b.List(y))
}

func (b *Builder) sameKeys(x, y Table) term.Term {
	if !x.IsOrdered() || !y.IsOrdered() {
		return b.Graph.And(b.keysWithin(x, y), b.keysWithin(y, x))
	}
	same := term.True
	zip(x, y, func(p, q Entry) bool {
		same = b.Graph.And(same, b.Graph.Iff(p.When, q.When))
		return same != term.False
	})
	return same
}

func (b *Builder) sameFunctions(x, y Table) term.Term {
	g, same := b.Graph, b.sameKeys(x, y)
	aligned := x.IsOrdered() && x.HasKeysOf(y)
	for i, row := range x {
		if same == term.False {
			break
		}
		var other Choice
		if aligned {
			other = Choice{y[i].When, y[i].Value}
		} else {
			other = b.Lookup(y, row.Key)
		}
		if other.When != term.False {
			same = g.And(same, g.Implies(row.When, b.Same(row.Value, other.Value)))
		}
	}
	return same
}
