package replay

import (
	"context"
	"errors"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Judge says what a model makes of single states and steps. A step from nil leads to an initial
// state. A Judge is for one goroutine.
type Judge struct {
	*eval.Interpreter
	model *model.Model
	// Atoms are those of the model: see the function of that name.
	Atoms []*model.Formula
}

// NewJudge returns a judge that stops when ctx ends.
func NewJudge(ctx context.Context, m *model.Model) *Judge {
	return &Judge{Interpreter: eval.New(ctx, m.Spec), model: m, Atoms: Atoms(m)}
}

// Branches calls yield for each branch of Next out of a state, or of Init out of nil, until yield returns false.
func (j *Judge) Branches(from value.State, yield func(eval.Step) bool) error {
	if from == nil {
		return j.Initial(j.model.Init, yield)
	}
	return j.Successors(j.model.Next, from, yield)
}

// Fault picks out an evaluation error or a failed Assert, which is a result and not a failure to get one.
func Fault(err error) *source.Diagnostic {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && (d.Class == source.Evaluation || d.Class == source.FailedAssert) {
		return d
	}
	return nil
}

// Inside reports whether a state meets every CONSTRAINT.
func (j *Judge) Inside(state value.State) (bool, error) {
	return j.all(j.model.Constraints, state, nil)
}

// Allows reports whether a step meets every ACTION_CONSTRAINT.
func (j *Judge) Allows(from, to value.State) (bool, error) {
	if from == nil {
		return true, nil
	}
	return j.all(j.model.ActionConstraints, from, to)
}

// Admits reports whether a step and its target are in the model.
func (j *Judge) Admits(from, to value.State) (bool, error) {
	if inside, err := j.Inside(to); !inside {
		return false, err
	}
	return j.Allows(from, to)
}

func (j *Judge) all(conditions []model.Named, now, next value.State) (bool, error) {
	for _, condition := range conditions {
		if holds, err := j.Holds(condition.Expr, now, next); !holds {
			return false, err
		}
	}
	return true, nil
}

// Breaks reports whether a step, or its target, violates a safety property. An evaluation error
// violates only the property of kind Error. The errors of Init and Next themselves lead to no state.
func (j *Judge) Breaks(p model.Property, from, to value.State) (bool, error) {
	broken, err := j.breaks(p, from, to)
	if Fault(err) != nil {
		return p.Kind == model.Error, nil
	}
	return broken, err
}

func (j *Judge) breaks(p model.Property, from, to value.State) (bool, error) {
	switch p.Kind {
	case model.Deadlock:
		return j.deadlocks(from, to)
	case model.Error:
		return false, j.evaluateAll(from, to)
	default:
		e, now, next := formulaAt(p, from, to)
		if e == nil {
			return from != nil && AsksForAction(p), nil
		}
		holds, err := j.Holds(e, now, next)
		return !holds && err == nil, err
	}
}

// AsksForAction reports whether the property is violated by just any step of its LastAction.
func AsksForAction(p model.Property) bool {
	return p.Kind == model.ActionProperty && p.Step == nil && p.Initially == nil
}

// formulaAt is what a property demands of a step, with the states to evaluate it in; nil if nothing.
func formulaAt(p model.Property, from, to value.State) (e *model.Expr, now, next value.State) {
	switch {
	case p.Always != nil:
		return p.Always, to, nil
	case from == nil:
		return p.Initially, to, nil
	}
	return p.Step, from, to
}

func (j *Judge) deadlocks(from, to value.State) (bool, error) {
	if admitted, err := j.Admits(from, to); !admitted {
		return false, err
	}
	return j.Stuck(to)
}

// Stuck reports whether Next has neither a successor nor an error in a state.
func (j *Judge) Stuck(state value.State) (bool, error) {
	stuck := true
	err := j.Successors(j.model.Next, state, func(eval.Step) bool {
		stuck = false
		return false
	})
	return stuck && err == nil, err
}

// evaluateAll returns the first error in anything that is evaluated on a step or on its target.
func (j *Judge) evaluateAll(from, to value.State) error {
	admitted, err := j.Admits(from, to)
	for _, p := range j.model.Properties {
		if e, now, next := formulaAt(p, from, to); e != nil && err == nil {
			_, err = j.Holds(e, now, next)
		}
	}
	for i := 0; admitted && err == nil && i < len(j.Atoms); i++ {
		atom := j.Atoms[i].Atom
		if _, err = j.Holds(atom, to, to); err == nil && from != nil && atom.Level == model.ActionLevel {
			_, err = j.Holds(atom, from, to)
		}
	}
	return err
}
