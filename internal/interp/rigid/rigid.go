// Package rigid turns the open constants of a spec into rigid variables: Init chooses their values,
// under the ASSUMEs, and no step changes them. One search then covers every value.
package rigid

import (
	"context"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/tla/model"
)

// Decompose is temporal.Decompose for a spec that may have open constants.
func Decompose(ctx context.Context, whole *model.Spec) (*model.Model, error) {
	if len(whole.Open) == 0 {
		return temporal.Decompose(ctx, whole)
	}
	spec := *whole
	spec.Assumptions, spec.Open = nil, slices.Clone(whole.Open)
	last := &spec.Open[len(spec.Open)-1]
	for _, assumption := range whole.Assumptions {
		if assumption.Expr.Level == model.ConstantLevel {
			spec.Assumptions = append(spec.Assumptions, assumption)
		} else {
			last.Assumptions = append(last.Assumptions, assumption)
		}
	}
	// A view that hides a constant would merge the states of different values.
	spec.View, spec.Symmetry, spec.Reduced = nil, nil, false
	m, err := temporal.Decompose(ctx, &spec)
	if err != nil || m.Init == nil {
		return m, err
	}
	var variables []*model.Expr
	for _, open := range spec.Open {
		variables = append(variables, open.Membership.Args[0])
	}
	span := m.Next.Span
	k := keeper{model.Build(model.Unchanged, span, model.Build(model.Tuple, span, variables...)), map[*model.Def]*model.Def{}}
	root, _ := model.Split(m.Next)
	m.Init, m.Next = model.Build(model.And, m.Init.Span, Condition(&spec).Expr, m.Init), k.rewrite(root)
	return m, nil
}

// Condition says that the open constants of a decomposed spec lie in their sets and meet the ASSUMEs.
// A constant that ranges over integers is first said to be in Int, so that it is encoded as an integer term.
func Condition(spec *model.Spec) model.Named {
	var integers, conditions []*model.Expr
	var texts []string
	for _, open := range spec.Open {
		in := open.Membership
		if IsIntegers(in.Args[1]) {
			integers = append(integers, model.Build(model.In, in.Span, in.Args[0], model.Build(model.Integers, in.Span)))
		}
		conditions, texts = append(conditions, in), append(texts, strings.TrimSpace(in.Span.Text()))
		for _, assumption := range open.Assumptions {
			conditions = append(conditions, assumption.Expr)
		}
	}
	return model.Named{Name: strings.Join(texts, ", "), Expr: model.Build(model.And, conditions[0].Span, append(integers, conditions...)...)}
}

// IsIntegers reports whether a set holds only integers, by its form.
func IsIntegers(set *model.Expr) bool {
	switch set.Op {
	case model.Naturals, model.Integers, model.Range:
		return true
	case model.Call:
		return !set.Def.Recursive && IsIntegers(set.Def.Body)
	case model.Difference, model.Intersection:
		return IsIntegers(set.Args[0])
	case model.Union:
		return IsIntegers(set.Args[0]) && IsIntegers(set.Args[1])
	case model.Filter:
		return IsIntegers(set.Bounds[0].Set)
	default:
		return false
	}
}

// A keeper adds a conjunct to each action of Next, and leaves the actions their names.
type keeper struct {
	unchanged *model.Expr
	copies    map[*model.Def]*model.Def
}

func (k keeper) rewrite(part *model.Part) *model.Expr {
	e := *part.Expr
	e.Level = model.ActionLevel
	switch {
	case part.Action != nil, part.Callee != nil && (e.Op != model.Call || part.Callee.Recursive):
		return model.Build(model.And, e.Span, k.unchanged, part.Expr)
	case part.Callee != nil:
		if k.copies[e.Def] == nil {
			def := *e.Def
			def.Body = k.rewrite(part.Parts[0])
			k.copies[e.Def] = &def
		}
		e.Def = k.copies[e.Def]
	default:
		e.Args = make([]*model.Expr, len(part.Parts))
		for i, arg := range part.Parts {
			e.Args[i] = k.rewrite(arg)
		}
	}
	return &e
}
