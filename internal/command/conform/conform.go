// Package conform decides whether a log is a behaviour of a spec.
//
// It keeps the set of states that the lines so far allow, and takes each line as one step from that
// set. Nothing else is kept, so time and memory are linear in the log for as long as the set stays small.
package conform

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Options say what to check.
type Options struct {
	// Log is the path of the log.
	Log string
	// Hidden is the most unlogged steps before each line.
	Hidden int
	// Stutter lets a line that names no action stand for a step that changes nothing.
	Stutter bool
	// Progress, if set, is told how many lines are explained, as its Depth.
	Progress func(result.Progress)
}

// Run checks a log against a model, and the model's invariants and action properties along it.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	return result.Collect(m.Spec, func(r *result.Result) error { return run(ctx, m, options, r) })
}

func run(ctx context.Context, whole *model.Model, options Options, r *result.Result) error {
	if whole.Init == nil {
		return badLog(source.Span{}, "the config names no behaviour for the log to follow", "Name a SPECIFICATION, or INIT and NEXT.")
	}
	log, fault := whole.Spec.Data.Read(options.Log)
	if fault != nil {
		return badLog(source.Span{}, fault.Message, "")
	}
	lines := datafile.Lines(log)
	if err := checkKeys(log, lines, whole.Spec); err != nil {
		return err
	}
	if holds, err := check.Assumptions(ctx, whole.Spec, r); !holds {
		return err
	}
	// Constraints keep a search finite. They are no part of the spec, and a program need not obey them.
	m := *whole
	m.Constraints, m.ActionConstraints = nil, nil
	m.Properties = slices.DeleteFunc(slices.Clone(m.Properties), func(p model.Property) bool {
		return p.Kind == model.Liveness || p.Kind == model.Deadlock
	})
	f := &follower{Options: options, Judge: replay.NewJudge(ctx, &m), ctx: ctx, model: &m}
	f.Hoist = true
	err := f.follow(lines)
	r.Conformance = &result.Conformance{Log: options.Log, Lines: len(lines), Explained: f.explained, Checked: checked(&m)}
	switch {
	case err != nil:
		return err
	case f.stuck:
		return f.explainMismatch(r)
	case f.firstViolating() == nil:
		return nil
	}
	return f.reportViolation(lines, r)
}

func checked(m *model.Model) []string {
	var names []string
	for _, p := range m.Properties {
		if p.Kind != model.Error && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// reportViolation follows the log a second time, and now keeps the states on the way to the violation.
func (f *follower) reportViolation(lines []source.Span, r *result.Result) error {
	certain := f.allViolate()
	again := &follower{Options: f.Options, Judge: f.Judge, ctx: f.ctx, model: f.model, keepsPaths: true}
	if err := again.follow(lines); err != nil {
		return err
	}
	v := again.firstViolating().violation
	claim := replay.Claim{Property: v.property}
	for n := v.at; n != nil; n = n.parent {
		claim.States, claim.Actions = append(claim.States, n.state), append(claim.Actions, n.action)
	}
	slices.Reverse(claim.States)
	slices.Reverse(claim.Actions)
	claim.Actions = claim.Actions[1:]
	if again.unsupported != nil { // a step may have picked from an infinite set
		claim.Witnesses = value.NewSet(again.picked...).Elements()
	}
	trace, err := replay.Confirm(f.ctx, f.model, claim)
	if err != nil {
		return err
	}
	r.Properties = append(r.Properties, result.Violation(v.property, trace, ""))
	note := "The violation comes before the first line of the log."
	if v.line > 0 {
		note = fmt.Sprintf("The violation comes with line %d of the log.", v.line)
	}
	if !certain {
		note += " The log leaves values open, and it also fits a behaviour without one."
	}
	r.Notes = append(r.Notes, note)
	return nil
}

// explainMismatch fills in why no step explains a line, unless some step could not be evaluated.
func (f *follower) explainMismatch(r *result.Result) (err error) {
	if obstacle := cmp.Or(f.failure, f.unsupported); obstacle != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("No step that can be evaluated explains line %d of the log.", f.current.span.Line()))
		return obstacle
	}
	r.Conformance.Mismatch, err = f.mismatch()
	return err
}
