package result_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

func TestTheGravestOutcomeDecides(t *testing.T) {
	fails := func(err error) func(*result.Result) { return func(r *result.Result) { r.Fail(err) } }
	has := func(p result.Property) func(*result.Result) {
		return func(r *result.Result) { r.Properties = append(r.Properties, p) }
	}
	violates := func(kind model.Kind) func(*result.Result) {
		return has(result.Property{Kind: kind, Status: result.Violated})
	}
	failedAssert := &behaviour.Trace{Error: &source.Diagnostic{Class: source.FailedAssert}}
	var r result.Result
	for _, row := range []struct {
		add     func(*result.Result)
		verdict result.Verdict
		code    int
	}{
		{has(result.Property{Status: result.Proved}), "ok", 0},
		{has(result.Property{Status: result.Bounded}), "ok", 0},
		{has(result.Property{Status: result.Unknown}), "unknown", 3},
		{fails(&source.Diagnostic{Class: source.Unsupported}), "unsupported", 4},
		{violates(model.Error), "error", 75},
		{has(result.Property{Kind: model.Error, Status: result.Violated, Trace: failedAssert}), "error", 14},
		{violates(model.Deadlock), "violated", 11},
		{violates(model.Liveness), "violated", 13},
		{violates(model.Invariant), "violated", 12},
		{violates(model.Assumption), "violated", 10},
		{fails(errors.New("anything else")), "internal", 70},
		{fails(source.Diagnostics{{Class: source.BadConfig}}), "invalid", 151},
		{fails(fmt.Errorf("wrapped: %w", &source.Diagnostic{Class: source.BadModule})), "invalid", 150},
	} {
		if row.add(&r); r.Verdict() != row.verdict || r.ExitCode(false) != row.code {
			t.Errorf("got %s and %d, want %s and %d", r.Verdict(), r.ExitCode(false), row.verdict, row.code)
		}
	}
}

func TestNothingUnfinishedPasses(t *testing.T) {
	late, interrupted := &result.Result{}, &result.Result{}
	late.Fail(context.DeadlineExceeded)
	interrupted.Fail(context.Canceled)
	for _, r := range []*result.Result{late, interrupted, {Properties: []result.Property{{Name: "without a status"}}}} {
		if r.Verdict() != result.VerdictUnknown {
			t.Errorf("%+v is %s", r, r.Verdict())
		}
	}
}

func TestStrictFailsOnAWarning(t *testing.T) {
	r := result.Result{Warnings: make([]result.Warning, 1)}
	if r.ExitCode(false) != 0 || r.ExitCode(true) != 5 || r.Verdict() != result.VerdictOK {
		t.Errorf("got %d, %d under strict, and %s", r.ExitCode(false), r.ExitCode(true), r.Verdict())
	}
}

func TestCrosscheckIsAboutAgreement(t *testing.T) {
	r := result.Result{Properties: []result.Property{{Kind: model.Invariant, Status: result.Violated}}, Comparisons: make([]result.Comparison, 1)}
	if r.ExitCode(false) != 0 {
		t.Errorf("agreeing on a violation exits with %d", r.ExitCode(false))
	}
	if r.Comparisons[0].Differs = true; r.ExitCode(false) != 1 {
		t.Errorf("a difference exits with %d", r.ExitCode(false))
	}
}
