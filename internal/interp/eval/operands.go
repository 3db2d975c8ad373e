package eval

import (
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Operate applies the operator at the root of e to values in place of its Args.
func (in *Interpreter) Operate(e *model.Expr, operands []value.Value) (v value.Value, err error) {
	applied := *e
	applied.Args, applied.Level, applied.Closed = make([]*model.Expr, len(operands)), model.ConstantLevel, true
	for i, operand := range operands {
		applied.Args[i] = model.Constant(operand, e.Span)
	}
	err = in.run(nil, nil, func() { v = in.at(e).plain(in.uncached(&applied, nil)(in.emptyEnv)) })
	return v, err
}

// IsLazy reports whether a constant is kept as a description, so that membership in it goes by its structure.
func (in *Interpreter) IsLazy(constant *model.Expr) (lazy bool, err error) {
	err = in.run(nil, nil, func() { lazy = isLazy(in.root(constant).code()(in.emptyEnv)) })
	return lazy, err
}

// Contains tests membership in a constant set, without listing it.
func (in *Interpreter) Contains(set *model.Expr, v value.Value) (has bool, err error) {
	err = in.run(nil, nil, func() {
		root := in.root(set)
		has = root.has(root.code()(in.emptyEnv), v)
	})
	return has, err
}
