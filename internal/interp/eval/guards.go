package eval

import (
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Guards turn each dependence on the order of some values into an evaluation error. What has a value
// under them has the permuted value, and no error, once those values are permuted.
type Guards struct {
	// At has the places of the operators that range over such values. There \A and \E try every
	// element, a CHOOSE must not pick among several that the permutations change, and a FoldSet must
	// give the same result in every order. No \A among them assigns a variable.
	At map[source.Span]bool
	// Fields has the places of the CHOOSEs of whose result only one field is used.
	Fields map[source.Span]value.Value
	Moved  *value.Set
}

// MaxGuardedFold limits the sets whose orders are all tried.
const MaxGuardedFold = 8

// Members lists the values whose order is watched.
func (g *Guards) Members() []value.Value { return g.Moved.Elements() }

// Watches reports whether e is one of the operators. A nil Guards has none.
func (g *Guards) Watches(e *model.Expr) bool { return g != nil && g.At[e.Span] }

// Rivals reports whether a permutation could make a CHOOSE prefer b to a, with another result.
func (g *Guards) Rivals(choice *model.Expr, a, b value.Value) bool {
	if field := g.Fields[choice.Span]; field != nil && a.Kind() == value.KindFunc && b.Kind() == value.KindFunc {
		x, inA := a.(*value.Func).Get(field)
		if y, inB := b.(*value.Func).Get(field); inA && inB && value.Equal(x, y) {
			return false
		}
	}
	return g.mayReorder(a, b)
}

// mayReorder reports whether a permutation could change which of two different values is less.
func (g *Guards) mayReorder(a, b value.Value) bool {
	switch x := a.(type) {
	case *value.Set:
		y, ok := b.(*value.Set)
		return ok && x.Len() == y.Len() && (g.moves(x) || g.moves(y))
	case *value.Func:
		y, ok := b.(*value.Func)
		if !ok || x.Len() != y.Len() {
			return false
		}
		if p, q := x.Domain(), y.Domain(); g.moves(p) || !value.Equal(p, q) {
			return g.moves(p) || g.moves(q)
		}
		for i, v := range x.Values() {
			if !value.Equal(v, y.Values()[i]) {
				return g.mayReorder(v, y.Values()[i])
			}
		}
	}
	return a.Kind() == b.Kind() && (g.Moved.Has(a) || g.Moved.Has(b))
}

func (g *Guards) moves(v value.Value) bool {
	switch v := v.(type) {
	case *value.Set:
		return slices.ContainsFunc(v.Elements(), g.moves)
	case *value.Func:
		return slices.ContainsFunc(v.Values(), g.moves) || !v.IsSequence() && g.moves(v.Domain())
	}
	return g.Moved.Has(v)
}

// choose tries every element.
func (g *Guards) choose(in *Interpreter, e *model.Expr, sc *scope) code {
	b := in.newBinder(e, sc)
	fits := in.predicate(e.Args[0], b.inner, shortCircuit)
	return func(env *cell) value.Value {
		var fitting []value.Value
		b.some(env, func(c *cell) bool {
			if fits(c) {
				fitting = append(fitting, c.value)
			}
			return false
		})
		if len(fitting) == 0 || slices.ContainsFunc(fitting[1:], func(other value.Value) bool { return g.Rivals(e, fitting[0], other) }) {
			panic(b.undefined("CHOOSE finds no single element"))
		}
		return fitting[0]
	}
}

// fold folds every subset, by adding each of its elements last.
func (g *Guards) fold(in *Interpreter, e *model.Expr, sc *scope) code {
	s, operator := in.at(e), in.closeOver(e.Args[0].Def, sc)
	base, set := in.expression(e.Args[1], sc), in.expression(e.Args[2], sc)
	return func(env *cell) value.Value {
		first, elements := s.plain(base(env)), s.listed(set(env)).Elements()
		if len(elements) > MaxGuardedFold {
			panic(s.undefined("the set has too many orders to try"))
		}
		folded := make([]value.Value, 1<<len(elements))
		folded[0] = first
		for subset := 1; subset < len(folded); subset++ {
			for rest := uint(subset); rest != 0; rest &= rest - 1 {
				in.tick()
				last := bits.TrailingZeros(rest)
				top := in.push(in.push(env, elements[last]), folded[subset&^(1<<last)])
				v := s.plain(operator.code()(top))
				in.release(top, env)
				if folded[subset] != nil && !value.Equal(folded[subset], v) {
					panic(s.undefined("the result depends on the order of the elements"))
				}
				folded[subset] = v
			}
		}
		return folded[len(folded)-1]
	}
}
