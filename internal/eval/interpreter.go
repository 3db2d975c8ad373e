// Package eval is the concrete interpreter.
package eval

import (
	"context"

	"github.com/fathom/fathom/internal/value"
)

// Interpreter evaluates the expressions of one spec.
type Interpreter struct {
	ctx   context.Context
	names *value.Names
	registers
	ticks     uint
	emptySet  *value.Set
	intervals [64][]*value.Set
}

type registers struct {
	depth   int
	scratch []value.Value
}

func newInterpreter(ctx context.Context, names *value.Names, _ int) *Interpreter {
	return &Interpreter{ctx: ctx, names: names, emptySet: value.NewSet()}
}
