package eval

import (
	"fmt"
	"math"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func (s *site) integer(v value.Value) value.Int {
	n, ok := v.(value.Int)
	if !ok {
		panic(s.expected("an integer", v))
	}
	return n
}

func (s *site) fit(n value.Int) value.Int {
	if n < math.MinInt32 || n > math.MaxInt32 {
		panic(s.undefined(fmt.Sprintf("overflow: %d does not fit in 32 bits", n)))
	}
	return n
}

func (s *site) ordered(op model.Op, left, right value.Value) bool {
	a, b := s.integer(left), s.integer(right)
	switch op {
	case model.Less:
		return a < b
	case model.LessEqual:
		return a <= b
	case model.Greater:
		return a > b
	default:
		return a >= b
	}
}

func (s *site) negate(a value.Value) value.Value { return s.fit(-s.integer(a)) }

func (s *site) add(a, b value.Value) value.Value { return s.fit(s.integer(a) + s.integer(b)) }

func (s *site) subtract(a, b value.Value) value.Value { return s.fit(s.integer(a) - s.integer(b)) }

func (s *site) multiply(a, b value.Value) value.Value { return s.fit(s.integer(a) * s.integer(b)) }

func (s *site) divide(left, right value.Value) value.Value {
	a, b := s.integer(left), s.integer(right)
	if b == 0 {
		panic(s.undefined(fmt.Sprintf("division of %d by 0", a)))
	}
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return s.fit(a / b)
}

func (s *site) modulo(left, right value.Value) value.Value {
	a, b := s.integer(left), s.integer(right)
	if b <= 0 {
		panic(s.expected("a positive number after %", b))
	}
	return (a%b + b) % b
}

func (s *site) power(left, right value.Value) value.Value {
	base, exponent := s.integer(left), s.integer(right)
	switch {
	case exponent < 0:
		panic(s.expected("an exponent of at least 0", exponent))
	case base == 0 && exponent == 0:
		panic(s.undefined("0 ^ 0 is not defined"))
	case base >= -1 && base <= 1 && exponent > 2:
		exponent = 2 - exponent%2
	}
	product := value.Int(1)
	for range exponent {
		product = s.fit(product * base)
	}
	return product
}
