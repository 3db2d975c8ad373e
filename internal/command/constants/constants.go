// Package constants answers a question for every value of the constants that were left open.
//
// A small set is taken one value at a time. The constants of larger sets become rigid variables, so
// that one search covers them all, unless they shape the state.
package constants

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/rigid"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	// Up to fewValues choices are taken one at a time from the start, and up to mostValues where nothing else works.
	fewValues, mostValues = 64, 4096
	// Of an infinite set that cannot be searched at once, firstValues are tried for a counterexample.
	firstValues = 4
)

// Question is what to ask of each model.
type Question struct {
	Answer func(context.Context, *model.Model) *result.Result
	// Search has the options that Answer uses. It is nil if the command takes no open constants.
	Search *check.Options
}

// An instance is a result with the values that had been fixed for it.
type instance struct {
	fixed []behaviour.Binding
	// open describes the constants that were not.
	open string
	*result.Result
}

// A coverage collects instances until they cover all values.
type coverage struct {
	Question
	instances []instance
	// cut says that some values have no instance.
	cut bool
}

// Run answers the question for a spec that has open constants.
func Run(ctx context.Context, spec *model.Spec, q Question) *result.Result {
	if q.Search == nil {
		return result.Failed(spec, &source.Diagnostic{
			Class: source.BadConfig, Span: spec.Open[0].Membership.Span,
			Message: "only check, prove and induct can leave a constant open", Hint: "Give it one value, as NAME=EXPR.",
		})
	}
	s := &coverage{Question: q}
	s.cover(ctx, spec, nil, fewValues)
	r := s.merge()
	if i := slices.IndexFunc(r.Properties, func(p result.Property) bool { return len(p.Constants) > 0 }); i >= 0 {
		// What is written for TLC to replay must have the values of the first trace.
		if concrete, err := spec.Reload(assignments(r.Properties[i].Constants), nil); err == nil {
			r.Spec = concrete
		}
	}
	if r.Verdict() == result.VerdictOK {
		r.Notes = append(r.Notes, "The result covers every "+rigid.Condition(spec).Name+" that the ASSUMEs allow.")
	}
	return r
}

func assignments(constants []behaviour.Binding) (texts []string) {
	for _, constant := range constants {
		texts = append(texts, constant.Name+"="+constant.Value.String())
	}
	return texts
}

// cover adds instances for all values of the spec's open constants. The budget is the most values that it should take one at a time.
func (s *coverage) cover(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding, budget int) {
	if len(spec.Open) == 0 {
		s.instances = append(s.instances, instance{fixed: fixed, Result: s.ask(ctx, spec)})
		return
	}
	if s.list(ctx, spec, fixed, budget, func(set *model.Expr) int {
		if rigid.IsIntegers(set) {
			return budget
		}
		return mostValues
	}) {
		return
	}
	listAll := func() bool { return s.list(ctx, spec, fixed, budget, func(*model.Expr) int { return mostValues }) }
	if s.needsLivenessProof(ctx, spec) && listAll() {
		return
	}
	all := instance{fixed, rigid.Condition(spec).Name, s.atOnce(ctx, spec, fixed)}
	if len(all.violated()) == 1 && all.Has(failsInInit) && s.fixFailingStart(ctx, spec, fixed) {
		return
	}
	if slices.ContainsFunc(all.Diagnostics, isUnsupported) && listAll() {
		// A violation that is already known is kept if a limit ended the listing.
		if n := len(s.instances); n > 0 && s.instances[n-1].Stopped != "" && len(all.violated()) > 0 {
			s.instances = append(s.instances, all)
		}
		return
	}
	if all.dropListingDiagnostic(spec); all.Verdict() == result.VerdictUnsupported {
		s.tryFirstValues(ctx, spec, fixed)
		all.Notes = append(all.Notes, fmt.Sprintf(
			"A constant that shapes the state is taken one value at a time, so give it a set of at most %d values, such as 2..5.", mostValues))
	}
	s.instances = append(s.instances, all)
}

// needsLivenessProof reports a question that one search over unbounded integers cannot settle.
func (s *coverage) needsLivenessProof(ctx context.Context, spec *model.Spec) bool {
	if !s.Search.Prove || !s.Search.RequireProof {
		return false
	}
	m, err := rigid.Decompose(ctx, spec)
	return err == nil && slices.ContainsFunc(m.Properties, func(p model.Property) bool {
		return p.Kind == model.Liveness && (len(s.Search.Properties) == 0 || slices.Contains(s.Search.Properties, p.Name))
	})
}

// list goes through the values of the first constant that has no more than its limit, if there is one.
func (s *coverage) list(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding, budget int, limit func(set *model.Expr) int) bool {
	interpreter := eval.New(ctx, spec)
	for _, open := range spec.Open {
		set := open.Membership.Args[1]
		if set.Level > model.ConstantLevel {
			continue
		}
		// A set that cannot be evaluated is reported by the search for all values at once.
		size, _ := interpreter.Value(model.Build(model.Cardinality, set.Span, set), nil, nil)
		if n, finite := size.(value.Int); !finite || int(n) > limit(set) {
			continue
		}
		members, _ := interpreter.Value(set, nil, nil)
		if values, ok := members.(*value.Set); ok {
			for _, v := range values.Elements() {
				s.fix(ctx, spec, append(slices.Clip(fixed), behaviour.Binding{Name: open.Variable.Name, Value: v}), budget/values.Len())
			}
			return true
		}
	}
	return false
}

// fix covers the values of the other constants, given the last of those that are fixed.
func (s *coverage) fix(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding, budget int) {
	if n := len(s.instances); n > 0 && (s.instances[n-1].Stopped != "" || s.Search.FailFast && len(s.instances[n-1].violated()) > 0) {
		s.cut = true
		return
	}
	narrower, err := spec.Reload(assignments(fixed[len(fixed)-1:]), nil)
	if err != nil {
		s.instances = append(s.instances, instance{fixed: fixed, Result: result.Failed(spec, err)})
		return
	}
	s.cover(ctx, narrower, fixed, budget)
}

// tryFirstValues looks for a counterexample among the least natural numbers that a single constant can be.
func (s *coverage) tryFirstValues(ctx context.Context, spec *model.Spec, fixed []behaviour.Binding) {
	open, interpreter := spec.Open[0], eval.New(ctx, spec)
	set := open.Membership.Args[1]
	for n, tried := 0, 0; len(spec.Open) == 1 && n < fewValues && tried < firstValues; n++ {
		if member, _ := interpreter.Holds(model.Build(model.In, set.Span, model.Constant(value.Int(n), set.Span), set), nil, nil); !member {
			continue
		}
		s.fix(ctx, spec, append(slices.Clip(fixed), behaviour.Binding{Name: open.Variable.Name, Value: value.Int(n)}), 0)
		if last := s.instances[len(s.instances)-1]; len(last.violated()) > 0 {
			return
		} else if !last.excluded() {
			tried++
		}
	}
}

func (s *coverage) ask(ctx context.Context, spec *model.Spec) *result.Result {
	m, err := rigid.Decompose(ctx, spec)
	if err == nil {
		return s.Answer(ctx, m)
	}
	return result.Collect(spec, func(r *result.Result) error {
		// The formulas need have no meaning for a value that an ASSUME excludes.
		if holds, failure := check.Assumptions(ctx, spec, r); !holds {
			return failure
		}
		return err
	})
}

func isUnsupported(d *source.Diagnostic) bool { return d.Class == source.Unsupported }

func unsupported(at source.Span, message string) error {
	return &source.Diagnostic{Class: source.Unsupported, Span: at, Message: message}
}
