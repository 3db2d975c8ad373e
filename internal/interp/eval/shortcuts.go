package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// shortcuts compute some bundled definitions directly. Each returns nil for operands that are not of the
// usual kind, and the definition then decides.
var shortcuts = map[[2]string]func(s *site, args []value.Value) value.Value{
	{"<bundled>/Bags.tla", "SetToBag"}:     (*site).setToBag,
	{"<bundled>/Bags.tla", "(+)"}:          (*site).bagSum,
	{"<bundled>/Bags.tla", "(-)"}:          (*site).bagDifference,
	{"<bundled>/FiniteSetsExt.tla", "Max"}: func(_ *site, args []value.Value) value.Value { return extreme(args[0], true) },
	{"<bundled>/FiniteSetsExt.tla", "Min"}: func(_ *site, args []value.Value) value.Value { return extreme(args[0], false) },
}

func (in *Interpreter) shortcut(e *model.Expr, sc *scope, defined code) code {
	if e.Op != model.Call || len(e.Args) == 0 {
		return defined
	}
	direct := shortcuts[[2]string{e.Def.Span.Path(), e.Def.Name}]
	if direct == nil {
		return defined
	}
	s, args := in.at(e), in.expressions(e.Args, sc)
	return func(env *cell) value.Value {
		start := len(in.scratch)
		for _, arg := range args {
			v := arg(env)
			in.scratch = append(in.scratch, v)
		}
		v := direct(s, in.scratch[start:])
		if in.scratch = in.scratch[:start]; v != nil {
			return v
		}
		return defined(env)
	}
}

func extreme(set value.Value, greatest bool) value.Value {
	listed, ok := set.(*value.Set)
	if !ok || listed.Len() == 0 {
		return nil
	}
	// Values are ordered by kind first, so the ends show that all are integers.
	least, most := listed.Elements()[0], listed.Elements()[listed.Len()-1]
	switch {
	case least.Kind() != value.KindInt || most.Kind() != value.KindInt:
		return nil
	case greatest:
		return most
	}
	return least
}

func (s *site) setToBag(args []value.Value) value.Value {
	set, ok := args[0].(*value.Set)
	if !ok {
		return nil
	}
	s.charge(set.Len())
	return value.NewFunc(set, slices.Repeat([]value.Value{value.Int(1)}, set.Len()))
}

// bags is nil unless both operands are functions to positive integers.
func (s *site) bags(args []value.Value) (a, b *value.Func) {
	for i, arg := range args {
		if lazy, ok := arg.(*lazyFunction); ok {
			if n, _ := s.size(lazy.domain); n > smallSet {
				return nil, nil
			}
		}
		if arg.Kind() != value.KindFunc {
			return nil, nil
		}
		bag := s.function(arg)
		if args[i] = bag; slices.ContainsFunc(bag.Values(), func(v value.Value) bool { n, _ := v.(value.Int); return n <= 0 }) {
			return nil, nil
		}
		s.charge(bag.Len())
	}
	return s.function(args[0]), s.function(args[1])
}

func (s *site) bagSum(args []value.Value) value.Value {
	a, b := s.bags(args)
	if a == nil {
		return nil
	}
	if a.Len() < b.Len() {
		a, b = b, a
	}
	if b.Len() == 0 {
		return a
	}
	domain := s.merged(a.Domain(), b.Domain())
	copies, inA, inB := make([]value.Value, domain.Len()), 0, 0
	for i, key := range domain.Elements() {
		if copies[i] = value.Int(0); inA < a.Len() && value.Equal(a.Key(inA), key) {
			copies[i], inA = a.Values()[inA], inA+1
		}
		if inB < b.Len() && value.Equal(b.Key(inB), key) {
			copies[i], inB = s.add(copies[i], b.Values()[inB]), inB+1
		}
	}
	return value.NewFunc(domain, copies)
}

func (s *site) bagDifference(args []value.Value) value.Value {
	a, b := s.bags(args)
	if a == nil {
		return nil
	}
	if a.Len() == 0 || b.Len() == 0 {
		return a
	}
	keys, copies := slices.Clone(a.Domain().Elements()), slices.Clone(a.Values())
	for i, taken := range b.Values() {
		if at, found := s.search(keys, b.Key(i)); found {
			copies[at] = s.subtract(copies[at], taken)
		}
	}
	kept := 0
	for i, n := range copies {
		if s.integer(n) > 0 {
			keys[kept], copies[kept], kept = keys[i], n, kept+1
		}
	}
	return value.NewFunc(value.SortedSet(keys[:kept]), copies[:kept])
}
