package reduce

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Slice returns a copy of the analysed model, or of one with the same Next, in which the unread
// variables keep their initial values. Its steps have the same names, arguments and errors, and the
// rest of the plan holds for it too. Its invariants differ only under the Guards, so a search with those must use it.
func (p Plan) Slice(m *model.Model) *model.Model {
	sliced := *m
	if p.Guards != nil {
		sliced.Properties = p.watchInvariants(m.Properties)
	}
	if p.Unread != nil {
		sliced.Next = (&slicer{p.analysis, map[*model.Def]*model.Def{}}).copy(m.Next)
	}
	return &sliced
}

type slicer struct {
	*analysis
	defs map[*model.Def]*model.Def
}

func (s *slicer) copy(e *model.Expr) *model.Expr {
	if e == nil || e.Closed && e.Level == model.ConstantLevel && e.Op != model.Lambda {
		return e
	}
	c := *e
	c.Def, c.Args, c.Defs, c.Mapped = s.def(e.Def), mapSlice(e.Args, s.copy), mapSlice(e.Defs, s.def), mapSlice(e.Mapped, s.def)
	c.Bounds = mapSlice(e.Bounds, func(b model.Bound) model.Bound {
		b.Set = s.copy(b.Set)
		return b
	})
	c.Updates = mapSlice(e.Updates, func(u model.Update) model.Update {
		return model.Update{Path: mapSlice(u.Path, s.copy), Old: u.Old, Value: s.copy(u.Value)}
	})
	if u, found := s.updates[e]; found && u.variables&s.read == 0 {
		old, right := c.Args[0].Args[0], c.Args[1]
		if c.Args[1] = old; u.effects&^mayOverflow != 0 || u.effects != 0 && u.reads&s.read != 0 {
			// <<old, right>>[1] has the errors of right.
			c.Args[1] = model.Build(model.Apply, right.Span, model.Build(model.Tuple, right.Span, old, right), model.Constant(value.Int(1), right.Span))
		}
	}
	return &c
}

func (s *slicer) def(def *model.Def) *model.Def {
	if def != nil && s.defs[def] == nil {
		s.defs[def] = new(*def)
		s.defs[def].Body = s.copy(def.Body)
	}
	return s.defs[def]
}

func mapSlice[A, B any](list []A, change func(A) B) (changed []B) {
	for _, element := range list {
		changed = append(changed, change(element))
	}
	return changed
}

// Complete turns the states of a behaviour of Slice(m) into those of a behaviour of m. If lastAction
// is not empty, the last step is one of that name.
func (p Plan) Complete(ctx context.Context, m *model.Model, states []value.State, lastAction string) ([]value.State, error) {
	if p.Unread == nil {
		return states, nil
	}
	interpreter, completed := eval.New(ctx, m.Spec), slices.Clone(states)
	for i := 1; i < len(states); i++ {
		target := slices.Clone(states[i])
		for j, unread := range p.Unread {
			if unread {
				target[j] = nil
			}
		}
		completed[i] = nil
		err := interpreter.Towards(m.Next, completed[i-1], target, func(step eval.Step) bool {
			if step.Error != nil {
				return true
			}
			wanted := i < len(states)-1 || lastAction == "" || step.Name() == lastAction
			if wanted || completed[i] == nil {
				completed[i] = slices.Clone(step.State)
			}
			return !wanted
		})
		if completed[i] == nil {
			return nil, errors.Join(err, errors.New("a step without the unread variables is no step of the model"))
		}
	}
	return completed, nil
}
