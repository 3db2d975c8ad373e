package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// Elements lists the elements of v by position, and the condition that v is a sequence.
func (b *Builder) Elements(v *Value) (elements []Choice, isSequence term.Term) {
	g, t := b.Graph, b.Listed(v.Func, maxCases)
	isSequence = v.FuncWhen
	before := term.True
	for _, row := range t {
		switch {
		case row.Key.Const == nil && b.IsInteger(row.Key) != term.False:
			b.Refuse(row.When, "this function is used as a sequence, and its domain has no known bound")
		case row.Key == b.Number(len(elements)+1):
			isSequence = g.And(isSequence, g.Implies(row.When, before))
			elements, before = append(elements, Choice{row.When, row.Value}), row.When
		default:
			isSequence = g.And(isSequence, row.When.Not())
		}
	}
	return elements, isSequence
}

// asSequence is v, which it is an error not to be a sequence.
func (b *Builder) asSequence(v *Value) []Choice {
	elements, isSequence := b.Elements(v)
	b.Fail(isSequence.Not())
	return elements
}

// Components is the n elements of v, which it is an error not to be a tuple of that length.
func (b *Builder) Components(v *Value, n int) []*Value {
	elements := b.asSequence(v)
	b.Fail(b.Same(b.Length(elements), b.Number(n)).Not())
	components := slices.Repeat([]*Value{b.undefined}, n)
	for i := range min(n, len(elements)) {
		components[i] = elements[i].Value
	}
	return components
}

func (b *Builder) sequenceOf(elements []Choice) *Value {
	rows := make(Table, 0, len(elements))
	for i, element := range elements {
		if element.When == term.False {
			break
		}
		rows = append(rows, Entry{element.When, b.Number(i + 1), element.Value})
	}
	return b.funcValue(rows)
}

// Length is the number of elements that are present.
func (b *Builder) Length(elements []Choice) *Value {
	present := make([]term.Term, len(elements))
	for i, element := range elements {
		present[i] = element.When
	}
	return b.fromThresholds(0, present)
}

func (b *Builder) concat(front, back []Choice) *Value {
	lengths := b.Length(front).Atoms
	joined := make([]Choice, len(front)+len(back))
	for i := range joined {
		b.Watch()
		var sources []Choice
		if i < len(front) {
			sources = append(sources, front[i])
		}
		for _, length := range lengths {
			if k := i - int(knownInteger(length.Value)); k >= 0 && k < len(back) {
				sources = append(sources, Choice{b.Graph.And(length.When, back[k].When), back[k].Value})
			}
		}
		joined[i] = Choice{b.anyOf(sources), b.Select(sources)}
		if i < len(back) && back[i].When == term.True {
			joined[i].When = term.True
		}
	}
	return b.computed(b.sequenceOf(joined))
}

func (b *Builder) subSequence(elements []Choice, from, to *Value) *Value {
	g := b.Graph
	from, to = b.integer(from), b.integer(to)
	nonEmpty := b.LessEqual(from, to)
	b.Fail(g.And(nonEmpty, g.And(b.LessEqual(b.Number(1), from), b.LessEqual(to, b.Length(elements))).Not()))
	choices := []Choice{{nonEmpty.Not(), b.Tuple(nil)}}
	for start := range elements {
		when := g.And(nonEmpty, b.Same(from, b.Number(start+1)))
		if when == term.False {
			continue
		}
		rest := slices.Clone(elements[start:])
		for i := range rest {
			rest[i].When = b.LessEqual(b.Number(start+i+1), to)
		}
		choices = append(choices, Choice{when, b.sequenceOf(rest)})
	}
	return b.Select(choices)
}

func (b *Builder) sequenceOperator(op model.Op, args []*Value) *Value {
	elements := b.asSequence(args[0])
	switch op {
	case model.Len:
		return b.Length(elements)
	case model.Append:
		return b.concat(elements, []Choice{{term.True, b.Stored(args[1])}})
	case model.Concat:
		return b.concat(elements, b.asSequence(args[1]))
	case model.SubSeq:
		return b.subSequence(elements, args[1], args[2])
	default:
	}
	if len(elements) == 0 {
		b.Fail(term.True)
		return b.undefined
	}
	b.Fail(elements[0].When.Not())
	if op == model.Head {
		return elements[0].Value
	}
	return b.sequenceOf(elements[1:])
}
