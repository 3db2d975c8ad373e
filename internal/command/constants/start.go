package constants

import (
	"context"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/rigid"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// failsInInit reports an evaluation error in Init or an ASSUME, whose trace has no state to read the constants from.
func failsInInit(p result.Property) bool {
	return p.Kind != model.Assumption && p.Trace != nil && p.Trace.Error != nil && len(p.Trace.States) == 0
}

// fixFailingStart adds the instance of the value nearest to zero for which the start cannot be evaluated.
// It reports whether that instance shows the failure.
func (s *coverage) fixFailingStart(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding) bool {
	at := slices.IndexFunc(spec.Open, func(open model.OpenConstant) bool {
		set := open.Membership.Args[1]
		return set.Level == model.ConstantLevel && rigid.IsIntegers(set)
	})
	whole, err := rigid.Decompose(ctx, spec)
	if at < 0 || err != nil {
		return false
	}
	open := spec.Open[at]
	fails := func(from, to int64) bool {
		m, span := *whole, open.Membership.Span
		isInteger := model.Build(model.In, span, open.Membership.Args[0], model.Build(model.Integers, span))
		m.Init = model.Build(model.And, m.Init.Span, isInteger, between(open, from, to), m.Init)
		m.Properties = []model.Property{{Name: string(model.Error), Kind: model.Error}}
		return check.Run(ctx, &m, s.probe(0)).Has(failsInInit)
	}
	least, most := int64(0), int64(0)
	for !fails(-most, most) {
		if most == math.MaxInt32 || ctx.Err() != nil {
			return false
		}
		least, most = most+1, 2*most+1
	}
	for least < most {
		if middle := (least + most) / 2; fails(-middle, middle) {
			most = middle
		} else {
			least = middle + 1
		}
	}
	if !fails(most, most) {
		most = -most
	}
	before := len(s.instances)
	s.fix(ctx, spec, append(slices.Clip(fixed), behaviour.Binding{Name: open.Variable.Name, Value: value.Int(most)}), 0)
	s.cut = true
	return slices.ContainsFunc(s.instances[before:], func(i instance) bool { return len(i.violated()) > 0 })
}

// between says that the constant lies in a range.
func between(open model.OpenConstant, from, to int64) *model.Expr {
	in := open.Membership
	bounds := model.Build(model.Range, in.Span, model.Constant(value.Int(from), in.Span), model.Constant(value.Int(to), in.Span))
	return model.Build(model.In, in.Span, in.Args[0], bounds)
}
