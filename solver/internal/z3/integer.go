package z3

// #include "batch.h"
import "C"

import (
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver/internal/cnf"
)

// Integer is an integer term of one Solver, which must have been made for integers.
type Integer struct{ ast C.Z3_ast }

// Variable returns a new free integer.
func (s *Solver) Variable() Integer {
	return Integer{C.Z3_mk_fresh_const(s.c.context, nil, C.Z3_mk_int_sort(s.c.context))}
}

// Number is the constant n.
func (s *Solver) Number(n int64) Integer {
	return Integer{C.Z3_mk_int64(s.c.context, C.int64_t(n), C.Z3_mk_int_sort(s.c.context))}
}

// Select is IF condition THEN yes ELSE no.
func (s *Solver) Select(condition cnf.Literal, yes, no Integer) Integer {
	return Integer{C.Z3_mk_ite(s.c.context, C.z3_literal(s.c, C.int32_t(condition)), yes.ast, no.ast)}
}

// Arithmetic applies one of OpAdd, OpMultiply, OpDivide and OpModulo.
func (s *Solver) Arithmetic(op term.Op, a, b Integer) Integer { return Integer{s.apply(op, a, b)} }

// Compare makes the literal true exactly when the comparison, OpLessEqual or OpEqual, holds.
func (s *Solver) Compare(literal cnf.Literal, op term.Op, a, b Integer) {
	C.z3_assert(s.c, C.Z3_mk_eq(s.c.context, C.z3_literal(s.c, C.int32_t(literal)), s.apply(op, a, b)))
}

func (s *Solver) apply(op term.Op, a, b Integer) C.Z3_ast {
	c, operands := s.c.context, [...]C.Z3_ast{a.ast, b.ast}
	switch op {
	case term.OpAdd:
		return C.Z3_mk_add(c, 2, &operands[0])
	case term.OpMultiply:
		return C.Z3_mk_mul(c, 2, &operands[0])
	case term.OpDivide:
		return C.Z3_mk_div(c, a.ast, b.ast)
	case term.OpModulo:
		return C.Z3_mk_mod(c, a.ast, b.ast)
	case term.OpLessEqual:
		return C.Z3_mk_le(c, a.ast, b.ast)
	default:
		return C.Z3_mk_eq(c, a.ast, b.ast)
	}
}

// Value is that of a variable in the model. It reports false if the value does not fit.
func (s *Solver) Value(variable Integer) (int64, bool) {
	var value C.int64_t
	fits := C.z3_integer(s.c, variable.ast, &value)
	return int64(value), bool(fits)
}
