package replay

import (
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Holds is the interpreter's, at the level that now has in a behaviour that is being followed.
func (j *Judge) Holds(e *model.Expr, now, next value.State) (bool, error) {
	j.Progress.Locate(now)
	return j.Interpreter.Holds(e, now, next)
}

// Explain is the interpreter's, likewise.
func (j *Judge) Explain(e *model.Expr, now, next value.State) ([]behaviour.Reason, error) {
	j.Progress.Locate(now)
	return j.Interpreter.Explain(e, now, next)
}

// Initial is the interpreter's, likewise.
func (j *Judge) Initial(init *model.Expr, yield func(eval.Step) bool) error {
	j.Progress.Locate(nil)
	return j.Interpreter.Initial(init, yield)
}

// Successors is the interpreter's, likewise.
func (j *Judge) Successors(next *model.Expr, from value.State, yield func(eval.Step) bool) error {
	j.Progress.Locate(from)
	return j.Interpreter.Successors(next, from, yield)
}

// Towards is the interpreter's, likewise.
func (j *Judge) Towards(e *model.Expr, from, target value.State, yield func(eval.Step) bool) error {
	j.Progress.Locate(from)
	return j.Interpreter.Towards(e, from, target, yield)
}
