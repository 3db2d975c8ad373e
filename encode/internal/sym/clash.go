package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
)

// Two values clash if TLC stops with an error on comparing them. Sorting a set, or searching it,
// compares each member with its neighbours, and so meets a pair that clashes whenever there is one.
//
// A clash is an Error where it is certain. Where it depends on an order of comparisons that the
// encoder does not follow, it is an Escape.

func alone(v *Value) Table { return Table{{When: term.True, Key: v}} }

// raiseClash raises the faults that comparing values gives.
func (b *Builder) raiseClash(clash Faults) {
	b.Fail(clash.Error)
	b.Refuse(clash.Escape, "values of different kinds may be compared here, and whether that fails depends on the order of the comparisons")
}

// doubtful makes a clash one that is not certain.
func (b *Builder) doubtful(clash Faults) Faults { return Faults{Escape: b.Sound(clash).Not()} }

// partsClash is where members of two of the listed sets clash.
func (b *Builder) partsClash(parts []*Set) (clash Faults) {
	var earlier *signature
	for i, part := range parts {
		if earlier.mayClash(part.signature()) {
			for _, other := range parts[:i] {
				clash = b.Either(clash, b.membersClash(other, part))
			}
		}
		earlier = earlier.joined(part.signature())
	}
	return clash
}

// membersClash is where a member of one listed set clashes with one of another.
func (b *Builder) membersClash(x, y *Set) Faults {
	if !x.signature().mayClash(y.signature()) {
		return Faults{}
	}
	clash := b.pairsClash(x.members, y.members, func(int, int) term.Term { return term.True })
	if p, q := x.signature().sorts(), y.signature().sorts(); p&q&typedModels != 0 && (p|q)&untypedModels != 0 && len(x.members)+len(y.members) > 2 {
		// An untyped model value can stand between two typed ones, which are then not compared.
		return b.doubtful(clash)
	}
	return clash
}

// pairsClash is where the keys of two present rows clash, and are compared.
func (b *Builder) pairsClash(x, y Table, compared func(i, j int) term.Term) (clash Faults) {
	for i, p := range x {
		for j, q := range y {
			b.Watch()
			if pair := b.clash(p.Key, q.Key); pair != (Faults{}) {
				clash = b.Either(clash, b.Restrict(pair, b.Graph.All(p.When, q.When, compared(i, j))))
			}
		}
	}
	return clash
}

// clash is where TLC stops on comparing x with y.
func (b *Builder) clash(x, y *Value) (clash Faults) {
	g := b.Graph
	if x == y || !x.signature().mayClash(y.signature()) {
		return clash
	}
	x.eachClass(func(p class, whenP term.Term) {
		y.eachClass(func(q class, whenQ term.Term) {
			if p != q {
				clash.Error = g.Or(clash.Error, g.And(whenP, whenQ))
			}
		})
	})
	if sets := g.And(x.SetWhen, y.SetWhen); sets != term.False && b.isComparedAsList(x.Set) && b.isComparedAsList(y.Set) {
		var p, q Table
		b.Under(sets, func() { p, q = b.List(x.Set), b.List(y.Set) })
		clash = b.Either(clash, b.Restrict(b.listsClash(p, q), sets))
	}
	if functions := g.And(x.FuncWhen, y.FuncWhen); functions != term.False {
		clash = b.Either(clash, b.Restrict(b.Either(b.listsClash(x.Func, y.Func), b.entriesClash(x.Func, y.Func)), functions))
	}
	return clash
}

// isComparedAsList leaves out the sets that Same compares by their rules, or refuses.
func (b *Builder) isComparedAsList(s *Set) bool {
	_, isInterval := s.rule.(interval)
	return b.isSmall(s) || !isInterval && b.Bound(s) <= MaxMembers
}

// listsClash compares keys in their order if there are as many of each, and stops at the first difference.
func (b *Builder) listsClash(x, y Table) Faults {
	if !x.keySignature().mayClash(y.keySignature()) {
		return Faults{}
	}
	var clash Faults
	if x.IsOrdered() && y.IsOrdered() {
		clash = b.pairsClash(x, y, func(i, j int) term.Term { return b.sameKeys(x[:i], y[:j]) })
	} else if clash = b.pairsClash(x, y, func(int, int) term.Term { return term.True }); len(x) > 1 || len(y) > 1 {
		clash = b.doubtful(clash)
	}
	if clash == (Faults{}) {
		return clash
	}
	return b.Restrict(clash, b.Same(b.count(x), b.count(y)))
}

// entriesClash compares values in the order of their keys, and stops at the first difference.
func (b *Builder) entriesClash(x, y Table) (clash Faults) {
	for _, row := range slices.Backward(x) {
		other := b.Lookup(y, row.Key)
		if other.When == term.False {
			continue
		}
		if clash != (Faults{}) && x.IsOrdered() {
			clash = b.Restrict(clash, b.Graph.Implies(row.When, b.Same(row.Value, other.Value)))
		}
		clash = b.Either(clash, b.Restrict(b.clash(row.Value, other.Value), row.When))
	}
	if clash == (Faults{}) {
		return clash
	}
	if !x.IsOrdered() && len(x) > 1 {
		clash = b.doubtful(clash)
	}
	return b.Restrict(clash, b.sameKeys(x, y))
}
