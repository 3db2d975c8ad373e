package result

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Verdict sums a Result up in one word.
type Verdict string

// The verdicts.
const (
	VerdictInvalid     Verdict = "invalid"
	VerdictInternal    Verdict = "internal"
	VerdictViolated    Verdict = "violated"
	VerdictError       Verdict = "error"
	VerdictMismatch    Verdict = "mismatch"
	VerdictUnsupported Verdict = "unsupported"
	VerdictUnknown     Verdict = "unknown"
	VerdictOK          Verdict = "ok"
)

// The exit codes. They are TLC's, where TLC has one.
const (
	ExitOK          = 0
	ExitMismatch    = 1
	ExitUsage       = 2
	ExitUnknown     = 3
	ExitUnsupported = 4
	ExitWarning     = 5
	ExitAssumption  = 10
	ExitDeadlock    = 11
	ExitInvariant   = 12
	ExitTemporal    = 13
	ExitAssert      = 14
	ExitInternal    = 70
	ExitEvaluation  = 75
	ExitBadModule   = 150
	ExitBadConfig   = 151
)

// Verdict is VerdictOK only if nothing failed and nothing was left open.
func (r *Result) Verdict() Verdict {
	verdict, _ := r.judge()
	return verdict
}

// ExitCode is the process's status for this result. With strict, a warning spoils a pass.
func (r *Result) ExitCode(strict bool) int {
	_, code := r.judge()
	if code == ExitOK && strict && len(r.Warnings) > 0 {
		return ExitWarning
	}
	return code
}

func (r *Result) judge() (Verdict, int) {
	// A violation on which all sides of a crosscheck agree is that command's success.
	failsOnViolation := r.States == nil && len(r.Comparisons) == 0
	violated := func(kinds ...model.Kind) bool {
		return failsOnViolation && r.Has(func(p Property) bool { return p.Status == Violated && slices.Contains(kinds, p.Kind) })
	}
	switch {
	case r.diagnosed(source.BadModule):
		return VerdictInvalid, ExitBadModule
	case r.diagnosed(source.BadConfig):
		return VerdictInvalid, ExitBadConfig
	case r.diagnosed(source.Internal):
		return VerdictInternal, ExitInternal
	case violated(model.Assumption):
		return VerdictViolated, ExitAssumption
	case violated(model.Invariant, model.Induction):
		return VerdictViolated, ExitInvariant
	case violated(model.ActionProperty, model.Liveness):
		return VerdictViolated, ExitTemporal
	case violated(model.Deadlock):
		return VerdictViolated, ExitDeadlock
	case r.diagnosed(source.FailedAssert), failsOnViolation && r.Has(Property.failsAssert):
		return VerdictError, ExitAssert
	case r.diagnosed(source.Evaluation), violated(model.Error):
		return VerdictError, ExitEvaluation
	case violated(model.Postcondition):
		return VerdictViolated, ExitAssumption
	case r.Conformance.Fails(), slices.ContainsFunc(r.Comparisons, func(c Comparison) bool { return c.Differs }):
		return VerdictMismatch, ExitMismatch
	case len(r.Diagnostics) > 0:
		return VerdictUnsupported, ExitUnsupported
	case r.Stopped == "" && r.Simulation != nil && r.Has(Property.isOpen):
		return VerdictUnknown, ExitOK // as in TLC
	case r.Stopped != "", r.Has(Property.isOpen):
		return VerdictUnknown, ExitUnknown
	}
	return VerdictOK, ExitOK
}

func (r *Result) diagnosed(class source.Class) bool {
	return slices.ContainsFunc(r.Diagnostics, func(d *source.Diagnostic) bool { return d.Class == class })
}

func (p Property) isOpen() bool { return p.Status != Violated && !p.Passed() }

func (p Property) failsAssert() bool {
	return p.Status == Violated && p.Trace != nil && p.Trace.Error != nil && p.Trace.Error.Class == source.FailedAssert
}

// Fail records why the work could not go on. An error that is neither a diagnostic nor the end of a
// context is fathom's own fault.
func (r *Result) Fail(err error) {
	var several source.Diagnostics
	var one *source.Diagnostic
	switch {
	case errors.As(err, &several):
		r.Diagnostics = append(r.Diagnostics, several...)
	case errors.As(err, &one):
		r.Diagnostics = append(r.Diagnostics, one)
	case errors.Is(err, engine.ErrMemory):
		r.Stopped = engine.ErrMemory.Error()
	case errors.Is(err, context.DeadlineExceeded):
		r.Stopped = "the time limit"
	case errors.Is(err, context.Canceled):
		r.Stopped = "an interrupt"
	default:
		r.Diagnostics = append(r.Diagnostics, &source.Diagnostic{Class: source.Internal, Message: err.Error()})
	}
}

// Warn adds warnings that have no trace.
func (r *Result) Warn(warnings ...source.Warning) {
	for _, warning := range warnings {
		r.Warnings = append(r.Warnings, Warning{Warning: warning})
	}
}
