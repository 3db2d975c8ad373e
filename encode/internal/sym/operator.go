package sym

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxCases is the most values that an operand is split into when an operator has no symbolic form.
const maxCases = 4096

// Apply applies a strict operator. On known operands the interpreter does the work.
func (b *Builder) Apply(op model.Op, args []*Value) *Value {
	if slices.ContainsFunc(args, (*Value).IsUndefined) {
		return b.undefined
	}
	if result, ok := b.lazyOperator(op, args); ok {
		return result
	}
	if op != model.Apply && !slices.ContainsFunc(args, func(v *Value) bool { return v.Const == nil }) {
		return b.concretely(op, args)
	}
	switch op {
	case model.Not:
		return b.Bool(b.Truth(args[0]).Not())
	case model.Equivalent:
		return b.Bool(b.Graph.Iff(b.Truth(args[0]), b.Truth(args[1])))
	case model.Equal:
		return b.Bool(b.Equal(args[0], args[1]))
	case model.Less, model.LessEqual, model.Greater, model.GreaterEqual:
		return b.Bool(b.compare(op, args[0], args[1]))
	case model.Add, model.Subtract, model.Multiply, model.Divide, model.Modulo, model.Power:
		return b.arithmetic(op, args[0], args[1])
	case model.Negate:
		return b.arithmetic(model.Subtract, b.Number(0), args[0])
	case model.Tuple:
		return b.Tuple(b.AllStored(args))
	case model.Apply:
		return b.ValueAt(args[0], args[1])
	case model.Domain:
		return b.domain(args[0])
	case model.Singleton:
		return b.Function(Table{{term.True, b.Stored(args[0]), b.Stored(args[1])}})
	case model.Merge:
		return b.merge(args[0], args[1])
	case model.Len, model.Concat, model.Append, model.Head, model.Tail, model.SubSeq:
		return b.sequenceOrStringOperator(op, args)
	case model.ToString:
		return b.byCases(op, args)
	default:
		return b.setOperator(op, args)
	}
}

// lazyOperator builds the sets that may be too large to list.
func (b *Builder) lazyOperator(op model.Op, args []*Value) (*Value, bool) {
	switch op {
	case model.Naturals, model.Integers:
		return b.lazy(integers{natural: op == model.Naturals}), true
	case model.Strings:
		return b.lazy(texts{}), true
	case model.Sequences:
		return b.lazy(sequenceSet{b.AsSet(args[0])}), true
	case model.PowerSet:
		return b.lazy(powerSet{b.AsSet(args[0])}), true
	case model.FunctionSet:
		return b.functionsBetween(b.AsSet(args[0]), b.AsSet(args[1])), true
	case model.Product:
		return b.FieldSet(b.positions(len(args)), args), true
	case model.Range:
		r := interval{b.integer(args[0]), b.integer(args[1])}
		if r.lo.Const != nil && r.hi.Const != nil && r.size(b) <= fewMembers {
			return b.Members(r.list(b)), true
		}
		return b.lazy(r), true
	default:
		return nil, false
	}
}

func (b *Builder) setOperator(op model.Op, args []*Value) *Value {
	switch op {
	case model.SetOf:
		return b.setOf(args)
	case model.In:
		return b.Bool(b.Has(b.AsSet(args[1]), args[0]))
	case model.Subseteq:
		return b.Bool(b.subset(b.AsSet(args[0]), b.AsSet(args[1])))
	case model.Union:
		return b.unionOfTwo(b.AsSet(args[0]), b.AsSet(args[1]))
	case model.Intersection:
		return b.intersection(b.AsSet(args[0]), b.AsSet(args[1]))
	case model.Difference:
		return b.difference(b.AsSet(args[0]), b.AsSet(args[1]))
	case model.BigUnion:
		return b.BigUnion(b.List(b.AsSet(args[0])))
	case model.Cardinality:
		return b.cardinality(b.AsSet(args[0]))
	case model.IsFiniteSet:
		return b.Bool(b.isFinite(b.AsSet(args[0])))
	default:
		b.Refuse(term.True, "this operator cannot be encoded")
		return b.undefined
	}
}

// sequenceOrStringOperator lets the interpreter handle each string that the first operand can be.
func (b *Builder) sequenceOrStringOperator(op model.Op, args []*Value) *Value {
	var results []Choice
	isString := term.False
	for _, atom := range args[0].Atoms {
		if atom.Value.Const.Kind() == value.KindString {
			isString = b.Graph.Or(isString, atom.When)
			b.Under(atom.When, func() {
				results = append(results, Choice{atom.When, b.byCases(op, append([]*Value{atom.Value}, args[1:]...))})
			})
		}
	}
	if !args[0].isOnly(value.KindString) {
		b.Under(isString.Not(), func() { results = append(results, Choice{isString.Not(), b.sequenceOperator(op, args)}) })
	}
	if op == model.Concat {
		return b.computed(b.Select(results))
	}
	return b.Select(results)
}

// An application is an operator with one or two known operands.
type application struct {
	op   model.Op
	args [2]*Value
}

func (b *Builder) concretely(op model.Op, args []*Value) *Value {
	key := application{op: op}
	fits := copy(key.args[:], args) == len(args)
	result, known := b.applications[key]
	if !fits || !known {
		if result = b.interpret(op, args); fits {
			b.applications[key] = result
		}
	}
	b.Fail(term.Bool(result.IsUndefined()))
	return result
}

func (b *Builder) interpret(op model.Op, args []*Value) *Value {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = arg.Const
	}
	result, ok := eval.Strict(b.Names, op, values)
	if !ok {
		return b.undefined
	}
	return b.Of(result)
}

// byCases applies the operator to every combination of the operands' possible values.
func (b *Builder) byCases(op model.Op, args []*Value) *Value {
	drafts := []draft{{when: term.True}}
	for _, arg := range args {
		options, ok := b.rowCases(Entry{When: term.True, Key: arg}, maxCases)
		if !ok || len(drafts)*len(options) > maxCases {
			b.refuseTooMany("this expression", maxCases)
			return b.undefined
		}
		drafts = b.extend(drafts, term.False, options)
	}
	results, operands := make([]Choice, 0, len(drafts)), make([]*Value, len(args))
	for _, d := range drafts {
		for i, row := range d.rows {
			operands[i] = row.Key
		}
		b.Watch()
		b.Under(d.when, func() { results = append(results, Choice{d.when, b.concretely(op, operands)}) })
	}
	return b.computed(b.Select(results))
}
