// Package audit asks whether a pass means anything: whether every action can happen, whether every
// implication is ever put to the test, whether any behaviour is fair, and whether the properties would
// notice a missing guard or fairness condition.
//
// Each of these questions is an ordinary check of a changed copy of the model.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/lint"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Run checks the model and then audits it. With mutate it also removes each guard and each fairness condition in turn.
func Run(ctx context.Context, m *model.Model, options check.Options, mutate bool) *result.Result {
	start := time.Now()
	options.FailFast, options.EachEnding, options.LastAction = false, false, ""
	// A check that cannot finish must leave time for the audit itself.
	half, cancel := context.WithTimeout(ctx, timeShare(ctx, 2))
	defer cancel()
	r := check.Run(half, m, options)
	r.Warn(lint.Contradictions(m)...)

	if m.Next != nil && len(r.Diagnostics) == 0 && !r.Has(isFalseAssumption) {
		a := &auditor{model: forProbes(m, r), options: options, result: r, checkTime: time.Since(start)}
		a.options.Properties, r.Audit = nil, &result.Audit{}
		a.probe(ctx)
		a.findFairBehaviour(ctx)
		if mutate {
			a.mutate(ctx)
		}
	}
	return r
}

type auditor struct {
	model     *model.Model
	options   check.Options
	result    *result.Result // starts as that of the plain check
	checkTime time.Duration
}

// forProbes leaves out the formulas that the plain check has settled for all probes and mutants: the assumptions
// that set no register, the postconditions that fail already, and each _POSSIBLE, which further behaviours cannot make false.
func forProbes(whole *model.Model, plain *result.Result) *model.Model {
	m, spec := *whole, *whole.Spec
	m.Spec, spec.Possible = &spec, nil
	spec.Assumptions = slices.DeleteFunc(slices.Clone(spec.Assumptions), func(formula model.Named) bool {
		return formula.Expr.Effects&model.ReadsOrder == 0
	})
	spec.Postconditions = slices.DeleteFunc(slices.Clone(spec.Postconditions), func(formula model.Named) bool {
		return slices.ContainsFunc(plain.Violations(), func(p result.Property) bool { return p.Name == formula.Name })
	})
	return &m
}

func isFalseAssumption(p result.Property) bool {
	return p.Kind == model.Assumption && p.Status == result.Violated
}

// noLimit stands for no time limit.
const noLimit = 100 * 365 * 24 * time.Hour

// timeShare divides the time that is left.
func timeShare(ctx context.Context, parts int) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline) / time.Duration(parts)
	}
	return noLimit
}

// unviolated lists the properties that the plain check was asked about, and did not find violated.
func (a *auditor) unviolated() []model.Property {
	return slices.DeleteFunc(slices.Clone(a.model.Properties), func(p model.Property) bool {
		return !a.result.Has(func(found result.Property) bool {
			return found.Name == p.Name && found.Kind == p.Kind && found.Status != result.Violated
		})
	})
}

// ask checks a copy of the model for the given properties and for evaluation errors. The result
// lists them in that order.
func ask(ctx context.Context, m model.Model, properties []model.Property, options check.Options) *result.Result {
	return askOnly(ctx, m, append(slices.Clip(properties), model.Property{Name: string(model.Error), Kind: model.Error}), options)
}

func askOnly(ctx context.Context, m model.Model, properties []model.Property, options check.Options) *result.Result {
	m.Properties = properties
	// These callbacks would report on a probe or a mutant as if it were the model.
	options.Found, options.Warn = nil, nil
	r := check.Run(ctx, &m, options)
	r.Properties = slices.DeleteFunc(r.Properties, func(p result.Property) bool { return p.Kind == model.Assumption })
	return r
}

// probe finds the first step at which each action fires and each premise holds.
func (a *auditor) probe(ctx context.Context) {
	actions, premises := namedActions(a.model.Next), premisesOf(a.model.Spec, a.unviolated())
	var probes []model.Property
	for _, action := range actions {
		probes = append(probes, model.Property{Name: action.Name, Kind: model.ActionProperty, Span: action.Span, LastAction: action.Name})
	}
	for _, p := range premises {
		probes = append(probes, model.Property{Name: p.property, Kind: model.Invariant, Span: p.span, Always: p.never})
	}
	options := a.options
	options.Shortest = true
	r := ask(ctx, *check.WithoutPostconditions(a.model), probes, options)
	a.result.Diagnostics = append(a.result.Diagnostics, r.Diagnostics...)
	for i, answer := range r.Properties[:min(len(probes), len(r.Properties))] {
		if i < len(actions) {
			a.noteFiring(answer)
		} else {
			a.notePremise(answer)
		}
		if answer.Status == result.Unknown && len(r.Diagnostics) == 0 {
			a.noteStop(r.Stopped)
		}
	}
}

// namedActions has one action for each name.
func namedActions(next *model.Expr) []model.Action {
	var distinct []model.Action
	for _, action := range model.Actions(next) {
		if !slices.ContainsFunc(distinct, func(known model.Action) bool { return known.Name == action.Name }) {
			distinct = append(distinct, action)
		}
	}
	return distinct
}

func (a *auditor) noteFiring(answer result.Property) {
	firing := result.Firing{Name: answer.Name, Span: answer.Span, Status: answer.Status, Depth: answer.Depth, Witness: answer.Trace}
	a.result.Audit.Actions = append(a.result.Audit.Actions, firing)
	if extent, never := extentOf(answer); never {
		a.warn("dead-action", answer.Span, fmt.Sprintf("%s is never enabled %s", answer.Name, extent))
	}
}

func (a *auditor) notePremise(answer result.Property) {
	if extent, never := extentOf(answer); never {
		a.warn("vacuous-implication", answer.Span, fmt.Sprintf(
			"`%s` never holds %s, so this part of %s is true whatever follows it", narrate.Excerpt(answer.Span), extent, answer.Name))
	}
}

// extentOf says how far a probe is known to hold, if it passed.
func extentOf(answer result.Property) (string, bool) {
	if answer.Status == result.Bounded {
		return "within " + narrate.Count(answer.Depth, "step"), true
	}
	return "at any depth", answer.Status == result.Proved
}

// noteStop keeps an open question from reading as a pass.
func (a *auditor) noteStop(limit string) {
	a.result.Stopped = cmp.Or(a.result.Stopped, limit, "the limits of the engines")
}

func (a *auditor) warn(code string, span source.Span, message string) {
	a.result.Warn(source.Warning{Code: code, Span: span, Message: message})
}
