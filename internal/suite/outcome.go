package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/suite/manifest"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Outcome is a model's result beside the recorded one.
type Outcome struct {
	Model            manifest.Model
	Result           *result.Result
	OK               bool
	Expected, Actual string
	// Advice says what a reader can do about a failure. It may be empty.
	Advice string
	// Saved is the file that has the full output of a failure.
	Saved string
	// Updated says that the result has just been recorded in place of another.
	Updated bool
}

func judge(m manifest.Model, r *result.Result, strict bool) Outcome {
	o := Outcome{Model: m, Result: r, Expected: m.Expected.String(), Actual: describe(r)}
	found, decided := expectationOf(r)
	switch m.Expected.Outcome {
	case manifest.Violation:
		if p, ok := knownViolation(m.Expected, r); ok && decided {
			o.OK, o.Actual = true, violation(p)
		} else if r.Verdict() == result.VerdictOK {
			if i := slices.IndexFunc(r.Properties, func(p result.Property) bool { return p.Name == m.Expected.Property }); i >= 0 {
				o.Actual = m.Expected.Property + ": " + narrate.Outcome(r.Properties[i])
			}
			o.Advice = "The known violation has gone, which may be good news. To record that, run: fathom suite --update"
		}
	case manifest.Proof:
		o.OK = found.Outcome == manifest.Proof
	case manifest.FullProof:
		o.OK = found.Outcome == manifest.Proof && !r.Has(isUnproved)
	default:
		o.OK = r.Verdict() == result.VerdictOK
	}
	if o.OK {
		o.compareWarnings(strict)
	}
	return o
}

func (o *Outcome) compareWarnings(strict bool) {
	given := warningCodes(o.Result)
	if len(given) > 0 {
		o.Actual += "; warns of " + strings.Join(given, ", ")
	}
	for _, code := range o.Model.Warnings {
		// A setting that fathom has learnt to use changes no result.
		if !slices.Contains(given, code) && code != "ignored-setting" {
			o.OK, o.Expected = false, o.Expected+", with the warning "+code
			o.Advice = "The warning has gone, which may be good news. To record that, run: fathom suite --update"
		}
	}
	for _, code := range given {
		if strict && !o.Model.Expects(code) {
			o.OK, o.Expected = false, o.Expected+", without the warning "+code
			o.Advice = "To accept the warning, run: fathom suite --strict --update"
		}
	}
}

func warningCodes(r *result.Result) []string {
	var codes []string
	for _, warning := range r.Warnings {
		codes = append(codes, warning.Code)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// expectationOf is what to record for a result. It reports false if the result has no verdict.
func expectationOf(r *result.Result) (manifest.Expectation, bool) {
	violations := r.Violations()
	switch verdict := r.Verdict(); {
	case verdict == result.VerdictOK && isProof(r):
		return manifest.Expectation{Outcome: manifest.Proof}, true
	case verdict == result.VerdictOK:
		return manifest.Expectation{Outcome: manifest.Pass}, true
	case len(violations) > 0 && (verdict == result.VerdictViolated || verdict == result.VerdictError):
		return violationOf(violations[0]), true
	}
	return manifest.Expectation{}, false
}

// isProof is never true of check, where it is a matter of luck whether a proof comes before the depth is reached.
func isProof(r *result.Result) bool {
	return r.Command != "check" &&
		!r.Has(func(p result.Property) bool { return p.Kind != model.Liveness && p.Status != result.Proved })
}

func isUnproved(p result.Property) bool { return p.Status != result.Proved }

func provesLiveness(r *result.Result) bool {
	return !r.Has(isUnproved) &&
		r.Has(func(p result.Property) bool { return p.Kind == model.Liveness })
}

func violationOf(p result.Property) manifest.Expectation {
	found := manifest.Expectation{Outcome: manifest.Violation, Property: p.Name}
	if p.Obligation != nil {
		found.Property = cmp.Or(p.Obligation.Conjunct, p.Obligation.Implied)
	}
	if t := p.Trace; t != nil && t.Loop == nil && len(t.Actions) > 0 && p.Kind != model.Error {
		found.LastAction = t.Actions[len(t.Actions)-1].Name
	}
	found.LastAction = cmp.Or(p.LastAction, found.LastAction)
	return found
}

func knownViolation(known manifest.Expectation, r *result.Result) (result.Property, bool) {
	for _, p := range r.Violations() {
		if found := violationOf(p); found.Property == known.Property && (known.LastAction == "" || found.LastAction == known.LastAction) {
			return p, true
		}
	}
	return result.Property{}, false
}

func describe(r *result.Result) string {
	violations := r.Violations()
	switch {
	case len(r.Diagnostics) > 0:
		first, _, _ := strings.Cut(r.Diagnostics[0].Error(), "\n")
		return string(r.Verdict()) + ": " + first
	case len(violations) > 0:
		return violation(violations[0])
	}
	return strings.TrimSuffix(narrate.Summary(r), ".")
}

func violation(p result.Property) string {
	if p.Obligation == nil {
		p.LastAction = violationOf(p).LastAction
	}
	if p.Trace != nil {
		// Whether a trace is known to be shortest varies from run to run.
		trace := *p.Trace
		trace.Shortest, p.Trace = false, &trace
	}
	return narrate.Headline(p)
}

// place is the line that a failure is best shown on.
func (o Outcome) place() source.Span {
	var spans []source.Span
	for _, d := range o.Result.Diagnostics {
		spans = append(spans, d.Span)
	}
	for _, p := range o.Result.Violations() {
		spans = append(spans, p.Place())
	}
	if i := slices.IndexFunc(spans, func(s source.Span) bool { return s.File != nil }); i >= 0 {
		return spans[i]
	}
	return o.Model.Span
}

// difference says in one line why a model failed.
func (o Outcome) difference() string {
	return strings.TrimSpace("Expected " + o.Expected + ". Actual: " + o.Actual + ". " + o.Advice)
}
