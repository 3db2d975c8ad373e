package eval

import (
	"context"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Strict applies a strict operator to plain values. It reports false if that is an error, or if the
// result is infinite or too large to list.
func Strict(names *value.Names, op model.Op, args []value.Value) (value.Value, bool) {
	s := &site{Interpreter: newInterpreter(context.Background(), names)}
	var v value.Value
	err := s.protect(func() { v = s.plain(s.strict(op, slices.Clone(args))) })
	return v, err == nil
}

// strict applies any strict operator. It takes args over.
func (s *site) strict(op model.Op, args []value.Value) value.Value {
	if operator := unaryOperator(op); operator != nil {
		return operator(s, args[0])
	}
	if operator := binaryOperator(op); operator != nil {
		return operator(s, args[0], args[1])
	}
	switch op {
	case model.Not:
		return value.Bool(!s.boolean(args[0]))
	case model.SetOf:
		return s.setOf(s.allPlain(args))
	case model.Tuple:
		return value.NewTuple(s.allPlain(args)...)
	case model.Product:
		return s.product(nil, args)
	case model.SubSeq:
		return s.subSeq(args[0], args[1], args[2])
	case model.Strings:
		return s.newLazy(allStrings{})
	case model.Naturals:
		return s.newLazy(integers{0, math.MaxInt64})
	case model.Integers:
		return s.newLazy(integers{math.MinInt64, math.MaxInt64})
	default:
		return value.Bool(s.related(op, args[0], args[1]))
	}
}

func (s *site) allPlain(values []value.Value) []value.Value {
	for i, v := range values {
		values[i] = s.plain(v)
	}
	return values
}

// related applies a binary operator whose result is a Boolean.
func (s *site) related(op model.Op, a, b value.Value) bool {
	switch op {
	case model.Equal:
		return s.equal(a, b)
	case model.In:
		return s.has(b, a)
	case model.Subseteq:
		return s.subseteq(a, b)
	case model.Equivalent:
		return s.boolean(a) == s.boolean(b)
	default:
		return s.ordered(op, a, b)
	}
}

func unaryOperator(op model.Op) func(*site, value.Value) value.Value {
	switch op {
	case model.PowerSet:
		return (*site).powerSet
	case model.BigUnion:
		return (*site).bigUnion
	case model.Domain:
		return (*site).domain
	case model.Negate:
		return (*site).negate
	case model.Cardinality:
		return (*site).cardinality
	case model.IsFiniteSet:
		return (*site).isFiniteSet
	case model.Sequences:
		return (*site).sequencesOf
	case model.Len:
		return (*site).length
	case model.Head:
		return (*site).head
	case model.Tail:
		return (*site).tail
	case model.ToString:
		return (*site).toString
	default:
		return nil
	}
}

func binaryOperator(op model.Op) func(*site, value.Value, value.Value) value.Value {
	switch op {
	case model.Union:
		return (*site).union
	case model.Intersection:
		return (*site).intersection
	case model.Difference:
		return (*site).difference
	case model.FunctionSet:
		return (*site).functionSet
	case model.Apply:
		return (*site).apply
	case model.Range:
		return (*site).interval
	case model.Add:
		return (*site).add
	case model.Subtract:
		return (*site).subtract
	case model.Multiply:
		return (*site).multiply
	case model.Divide:
		return (*site).divide
	case model.Modulo:
		return (*site).modulo
	case model.Power:
		return (*site).power
	case model.Concat:
		return (*site).concat
	case model.Append:
		return (*site).appended
	case model.Singleton:
		return (*site).singleton
	case model.Merge:
		return (*site).merge
	default:
		return nil
	}
}
