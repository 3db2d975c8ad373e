package eval

import (
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/fathom/fathom/internal/tla/value"
)

func (s *site) sequence(v value.Value) []value.Value {
	f, ok := s.plain(v).(*value.Func)
	if !ok || !f.IsSequence() {
		panic(s.expected("a sequence", v))
	}
	return f.Values()
}

// units splits a string as TLC does, into the characters of Java.
func units(text *value.String) []uint16 { return utf16.Encode([]rune(text.Text)) }

func (s *site) length(v value.Value) value.Value {
	if text, ok := v.(*value.String); ok {
		return value.Int(len(units(text)))
	}
	return value.Int(len(s.sequence(v)))
}

func (s *site) concat(a, b value.Value) value.Value {
	if left, ok := a.(*value.String); ok {
		right := s.text(b)
		s.checkLength(len(left.Text) + len(right))
		s.charge(len(left.Text) + len(right))
		return s.names.String(left.Text + right)
	}
	left, right := s.sequence(a), s.sequence(b)
	s.checkLength(len(left) + len(right))
	s.charge(len(left) + len(right))
	return value.NewTuple(slices.Concat(left, right)...)
}

func (s *site) appended(sequence, last value.Value) value.Value {
	front := s.sequence(sequence)
	s.charge(len(front))
	values := make([]value.Value, len(front)+1)
	values[copy(values, front)] = s.plain(last)
	return value.NewTuple(values...)
}

func (s *site) head(sequence value.Value) value.Value {
	values := s.sequence(sequence)
	if len(values) == 0 {
		panic(s.undefined("the empty sequence has no Head"))
	}
	return values[0]
}

func (s *site) tail(sequence value.Value) value.Value {
	length := s.length(sequence)
	if length == value.Int(0) {
		panic(s.undefined("the empty sequence has no Tail"))
	}
	return s.subSeq(sequence, value.Int(2), length)
}

func (s *site) subSeq(sequence, first, last value.Value) value.Value {
	length, from, to := s.integer(s.length(sequence)), s.integer(first), s.integer(last)
	if from > to {
		from, to = 1, 0
	} else if from < 1 || to > length {
		panic(s.undefined(fmt.Sprintf("%d..%d is not inside the domain of %s", from, to, brief(sequence))))
	}
	s.charge(int(to - from + 1))
	if text, ok := sequence.(*value.String); ok {
		return s.names.String(string(utf16.Decode(units(text)[from-1 : to])))
	}
	return value.NewTuple(s.sequence(sequence)[from-1 : to : to]...)
}

func (s *site) toString(v value.Value) value.Value { return s.names.String(s.plain(v).String()) }

func (s *site) text(v value.Value) string {
	text, ok := v.(*value.String)
	if !ok {
		panic(s.expected("a string", v))
	}
	return text.Text
}
