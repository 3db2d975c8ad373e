package eval

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxResults is the most combinations of random results that are tried for one action or assumption.
const maxResults = 1 << 20

// choices counts through the results of the random operators that one evaluation meets. The evaluation
// is repeated with the same picks, except that the last one that can do so advances.
type choices struct {
	picks []pick
	used  int
	// nested counts the random actions that are open inside the one that is being repeated.
	nested int
}

type pick struct{ index, among int }

func (c *choices) advance() bool {
	for c.picks = c.picks[:c.used]; len(c.picks) > 0; c.picks = c.picks[:len(c.picks)-1] {
		if last := &c.picks[len(c.picks)-1]; last.index+1 < last.among {
			last.index, c.used = last.index+1, 0
			return true
		}
	}
	return false
}

// pick is a number below among.
func (s *site) pick(among int) int {
	if s.Random != nil {
		return s.Random.IntN(among)
	}
	c := s.choices
	if c == nil {
		panic(s.fault(source.Unsupported, shorten(s.span.Text())+" is random, which can be checked only in an action or an assumption",
			"Quantify over the set, or use simulate. A random constant needs a value in the config."))
	}
	if c.used == len(c.picks) {
		c.picks = append(c.picks, pick{among: among})
	}
	c.used++
	return c.picks[c.used-1].index
}

// someResult repeats an evaluation for each combination of random results, until it returns true.
func (s *site) someResult(evaluate test, env *cell) bool {
	s.choices = &choices{}
	defer func() { s.choices = nil }()
	for range maxResults {
		if s.tick(); evaluate(env) {
			return true
		}
		if !s.choices.advance() {
			return false
		}
	}
	panic(s.fault(source.Unsupported, fmt.Sprintf("the random operators here have more than %d combinations of results", maxResults),
		"Use smaller sets, or use simulate."))
}

// randomAction compiles an action that has a branch for each result of its random operators. The
// innermost action that holds a whole draw counts through its results, so that the draws of
// alternatives, and of what follows, do not multiply.
func (in *Interpreter) randomAction(e *model.Expr, sc *scope, m mode, then test) test {
	e = e.AnyResult()
	s, inParts := in.at(e), e.Level >= m.assigning() && e.DrawsOnlyInParts()
	body := in.plainAction(e, sc, m, func(env *cell) bool {
		if c := in.choices; c != nil && c.nested > 0 {
			c.nested--
			defer func() { c.nested++ }()
		} else {
			in.choices = nil
			defer func() { in.choices = c }()
		}
		return then(env)
	})
	return func(env *cell) bool {
		if c := in.choices; c != nil {
			c.nested++
			defer func() { c.nested-- }()
		} else if !inParts || in.unassigned == 0 {
			return s.someResult(body, env)
		}
		return body(env)
	}
}

// stepTest compiles the A of [A]_v or <<A>>_v as a test of a step. Some result of its random operators must fit.
func (in *Interpreter) stepTest(e *model.Expr, sc *scope) test {
	s, holds := in.at(e), in.predicate(e, sc, shortCircuit)
	if e.Effects&model.Random == 0 {
		return holds
	}
	return func(env *cell) bool {
		if in.choices != nil {
			return holds(env)
		}
		return s.someResult(holds, env)
	}
}

// Assume evaluates an assumption, which must hold whatever its random operators give.
func (in *Interpreter) Assume(e *model.Expr) (bool, error) {
	for e.IsName() {
		e = e.Def.Body
	}
	var fails bool
	err := in.run(nil, nil, func() { fails = in.at(e).someResult(negation(in.root(e).test(shortCircuit)), in.emptyEnv) })
	return !fails && err == nil, err
}

func (s *site) randomElement(args []value.Value) value.Value {
	if r, ok := integersOf(args[0]); ok && r.high-r.low < 1<<32 && r.high < 1<<32 {
		return r.low + value.Int(s.pick(int(r.high-r.low+1)))
	}
	if member := s.randomProduct(args[0]); member != nil {
		return member
	}
	elements := s.listed(args[0]).Elements()
	if len(elements) == 0 {
		panic(s.undefined("the empty set has no RandomElement"))
	}
	return elements[s.pick(len(elements))]
}

// randomProduct picks a member of a set of subsets, functions, records or tuples part by part, or returns nil.
func (s *site) randomProduct(set value.Value) value.Value {
	lazy, ok := set.(*lazySet)
	if !ok {
		return nil
	}
	var p products
	switch shape := lazy.shape.(type) {
	case subsets:
		return value.SortedSet(slices.DeleteFunc(slices.Clone(s.listed(shape.base).Elements()), func(value.Value) bool { return s.pick(2) == 0 }))
	case functions:
		p.fields = s.listed(shape.domain)
		p.factors = slices.Repeat([]value.Value{shape.codomain}, p.fields.Len())
	case products:
		p = shape
	default:
		return nil
	}
	values := make([]value.Value, len(p.factors))
	for i := range values {
		values[i] = s.randomElement(p.factors[i : i+1])
	}
	return p.member(values)
}

func (s *site) randomSubset(args []value.Value) value.Value {
	wanted := int(s.integer(args[0]))
	if wanted < 0 {
		panic(s.expected("a size of at least 0", args[0]))
	}
	if n, _ := s.size(args[1]); s.Random != nil && n > max(maxListed, 4*count(wanted)) {
		drawn := s.emptySet
		for s.checkLength(wanted); drawn.Len() < wanted; {
			drawn = s.merged(drawn, value.NewSet(s.randomElement(args[1:])))
		}
		return drawn
	}
	rest := s.listed(args[1]).Elements()
	var chosen []value.Value
	for len(chosen) < wanted && len(rest) > 0 {
		missing, skipped := min(wanted-len(chosen), len(rest)), 0
		if s.Random == nil {
			skipped = s.pick(len(rest) - missing + 1)
		}
		// Knuth's selection sampling makes all subsets equally likely.
		for s.Random != nil && s.pick(len(rest)-skipped) >= missing {
			skipped++
		}
		chosen, rest = append(chosen, rest[skipped]), rest[skipped+1:]
	}
	s.charge(len(chosen))
	return value.SortedSet(chosen)
}
