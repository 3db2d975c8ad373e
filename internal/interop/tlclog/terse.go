package tlclog

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// With -terse, TLC prints a set as the expression that made it. This file reads those.

// value reads operands with set operators between them, which TLC prints without parentheses.
func (p *parser) value() value.Value {
	left := p.operand()
	for {
		operator := p.span.Text()
		if !p.accept(`\cup`) && !p.accept(`\cap`) && !p.accept(`\`) {
			return left
		}
		elements, right := slices.Clone(p.set(left).Elements()), p.set(p.operand())
		if operator == `\cup` {
			elements = append(elements, right.Elements()...)
		} else {
			elements = slices.DeleteFunc(elements, func(v value.Value) bool { return right.Has(v) != (operator == `\cap`) })
		}
		left = value.NewSet(elements...)
	}
}

func (p *parser) set(v value.Value) *value.Set {
	set, ok := v.(*value.Set)
	if !ok {
		p.fail("a set")
		return value.NewSet()
	}
	return set
}

// combinations is the set of what build makes of each way to take one element from every factor.
func (p *parser) combinations(factors []value.Value, build func([]value.Value) value.Value) value.Value {
	count := 1
	for _, factor := range factors {
		count = min(count*p.set(factor).Len(), maxListed+1)
	}
	if count*max(len(factors), 1) > maxListed {
		return p.fail("a smaller set")
	}
	elements := make([]value.Value, count)
	for n := range elements {
		taken, rest := make([]value.Value, len(factors)), n
		for i, factor := range factors {
			from := p.set(factor).Elements()
			taken[i], rest = from[rest%len(from)], rest/len(from)
		}
		elements[n] = build(taken)
	}
	return value.NewSet(elements...)
}

func (p *parser) product(first value.Value) value.Value {
	factors := []value.Value{first}
	for p.accept(`\X`) {
		factors = append(factors, p.value())
	}
	return p.combinations(factors, func(items []value.Value) value.Value { return value.NewTuple(items...) })
}

func (p *parser) functions(domain *value.Set, ranges []value.Value) value.Value {
	return p.combinations(ranges, func(values []value.Value) value.Value { return value.NewFunc(domain, values) })
}

func (p *parser) subsets(of *value.Set) value.Value {
	var choices []value.Value
	for _, element := range of.Elements() {
		choices = append(choices, value.NewSet(value.NewSet(), value.NewSet(element)))
	}
	return p.combinations(choices, p.union)
}

func (p *parser) union(sets []value.Value) value.Value {
	var elements []value.Value
	for _, set := range sets {
		elements = append(elements, p.set(set).Elements()...)
	}
	return value.NewSet(elements...)
}
