package narrate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// Count is a number with its noun, which must have a regular plural.
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "y"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Duration rounds a time to what a person cares about.
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// Outcome says exactly what is known about a property.
func Outcome(p result.Property) string {
	ending := ""
	if p.LastAction != "" {
		ending = ", ending with " + p.LastAction
	}
	switch {
	case p.Status == result.Violated && p.Obligation != nil && p.Obligation.Implied != "":
		return "in a state that satisfies the candidate"
	case p.Status == result.Violated && len(p.Constants) > 0:
		return length(p.Trace) + ending + ", with " + Constants(p.Constants)
	case p.Status == result.Violated:
		return length(p.Trace) + ending
	case p.Status == result.Proved && (p.Kind == model.Assumption || p.Kind == model.Induction || p.Kind == model.Postcondition):
		return "holds"
	case p.Status == result.Proved && (ending != "" || p.Kind == model.Deadlock || p.Kind == model.Error):
		return "no " + violationNoun(p.Kind) + " at any depth" + ending
	case p.Status == result.Proved:
		return "holds at any depth"
	case p.Status == result.Bounded && p.Kind == model.Induction:
		return "holds within the stated bounds, which is no proof"
	case p.Status == result.Bounded:
		return bound(p) + ending
	case p.Depth < 0 || p.Kind == model.Induction || p.Kind == model.Assumption:
		return "nothing is certain"
	}
	return bound(p) + ending + "; not searched further"
}

func bound(p result.Property) string {
	if p.Kind == model.Liveness {
		return "no lasso of up to " + Count(p.Depth, "step")
	}
	return "no " + violationNoun(p.Kind) + " within " + Count(p.Depth, "step")
}

func violationNoun(kind model.Kind) string {
	switch kind {
	case model.Deadlock:
		return "deadlock"
	case model.Error:
		return "evaluation error"
	}
	return "violation"
}

func length(trace *behaviour.Trace) string {
	switch {
	case trace == nil || len(trace.States) == 0 && trace.Error == nil:
		return "is false"
	case trace.Loop != nil:
		return "by a lasso of " + Count(len(trace.Actions), "step")
	case len(trace.Actions) == 0:
		return "in an initial state"
	}
	return "after " + Count(len(trace.Actions), "step")
}

// Headline introduces the trace of a violated property.
func Headline(p result.Property) string {
	if p.Obligation != nil {
		return brokenObligation(*p.Obligation)
	}
	how := Outcome(p)
	if p.Trace != nil && p.Trace.Shortest && len(p.Trace.Actions) > 0 {
		how += " (the fewest possible)"
	}
	switch p.Kind {
	case model.Assumption:
		return "Assumption " + strings.TrimPrefix(p.Name, "assumption ") + " is false"
	case model.Postcondition:
		return "Postcondition " + p.Name + " is false"
	case model.Deadlock:
		return "Deadlock " + how
	case model.Error:
		return "Evaluation fails " + how
	case model.Invariant:
		return "Invariant " + p.Name + " is violated " + how
	}
	return "Property " + p.Name + " is violated " + how
}

func brokenObligation(o result.Obligation) string {
	switch {
	case o.Implied != "":
		return "The candidate does not imply " + o.Implied
	case o.Action == "":
		return o.Conjunct + " does not hold initially"
	}
	return o.Action + " does not preserve " + o.Conjunct
}

// Summary is the closing sentence of a report.
func Summary(r *result.Result) string {
	if r.Conformance.Fails() || r.Conformance != nil && r.Verdict() == result.VerdictOK {
		return Conformance(r.Conformance)
	}
	switch r.Verdict() {
	case result.VerdictInvalid:
		return "The model does not load."
	case result.VerdictInternal:
		return "fathom contradicted itself, so trust nothing of this run. Please report it, with the spec and the config."
	case result.VerdictViolated, result.VerdictError:
		return failure(r)
	case result.VerdictMismatch:
		return "The two sides do not agree."
	case result.VerdictUnsupported:
		return "No verdict: fathom cannot handle a part of this model."
	case result.VerdictUnknown:
		if r.Stopped != "" {
			return "No verdict: stopped by " + r.Stopped + "."
		}
		if s := r.Simulation; s != nil {
			return "No violation in " + Count(s.Traces, "random behaviour") + " of up to " + Count(s.Depth, "step") + ". That rules none out."
		}
		return "No verdict: the search could not be finished."
	}
	if slices.ContainsFunc(r.Warnings, func(w result.Warning) bool { return w.Code == "constraint-hides-violation" }) {
		return "It passes only because a constraint hides a violation."
	}
	return pass(r)
}

func failure(r *result.Result) string {
	var names []string
	for _, p := range r.Violations() {
		names = append(names, p.Name)
	}
	switch {
	case len(names) == 0:
		return "Evaluation fails."
	case r.Command == "induct":
		return fmt.Sprintf("Failed: %d of %s.", len(names), Count(len(r.Properties), "obligation"))
	}
	return "Violated: " + strings.Join(slices.Compact(names), ", ") + "."
}

func pass(r *result.Result) string {
	bounded := slices.DeleteFunc(slices.Clone(r.Properties), func(p result.Property) bool { return p.Status != result.Bounded })
	switch {
	case r.Command == "parse":
		return "The module loads."
	case r.Command == "graph" && r.ChartIsBounded:
		return "The chart is complete only to that depth: longer behaviours may add to it."
	case r.Command == "graph" && !r.Chart.Complete:
		return "The chart has the moves that were found."
	case r.Command == "graph":
		return "The chart is complete."
	case r.Command == "crosscheck":
		return "All sides agree."
	case r.Command == "audit":
		return "The audit is complete, with " + Count(len(r.Warnings), "warning") + "."
	case r.Command == "induct" && len(bounded) > 0:
		return "The candidate is inductive within the stated bounds. That is no proof."
	case r.Command == "induct":
		return "The candidate is inductive: " + Count(len(r.Properties), "obligation") + " proved."
	case len(r.Properties) == 0:
		return "Nothing to check: the model has no behaviour and no assumption."
	case len(bounded) == 0 && r.Spec != nil && len(r.Spec.Constraints)+len(r.Spec.ActionConstraints) > 0:
		return "Proved: no violation" + endingOf(r) + " at any depth, for these constants and constraints."
	case len(bounded) == 0:
		return "Proved: no violation" + endingOf(r) + " at any depth, for these constants."
	}
	depth := slices.MinFunc(bounded, func(a, b result.Property) int { return a.Depth - b.Depth }).Depth
	if !slices.ContainsFunc(bounded, func(p result.Property) bool { return p.Kind != model.Liveness }) {
		return "Safety is proved. Liveness is not: there is no lasso of up to " + Count(depth, "step") + "."
	}
	return "No violation" + endingOf(r) + " within " + Count(depth, "step") + "."
}

func endingOf(r *result.Result) string {
	if i := slices.IndexFunc(r.Properties, func(p result.Property) bool { return p.LastAction != "" }); i >= 0 {
		return " that ends with " + r.Properties[i].LastAction
	}
	return ""
}

// Label is a property's name, with its part if the results have parts of other kinds under that name.
func Label(p result.Property, all []result.Property) string {
	has := func(kind model.Kind) bool {
		return kind != p.Kind && slices.ContainsFunc(all, func(q result.Property) bool { return q.Name == p.Name && q.Kind == kind })
	}
	switch {
	case p.Kind == model.Liveness && (has(model.Invariant) || has(model.ActionProperty)):
		return p.Name + " (liveness)"
	case p.Kind == model.Invariant && has(model.ActionProperty):
		return p.Name + " (invariant)"
	case p.Kind == model.ActionProperty && has(model.Invariant):
		return p.Name + " (steps)"
	case (p.Kind == model.Invariant || p.Kind == model.ActionProperty) && has(model.Liveness):
		return p.Name + " (safety)"
	}
	return p.Name
}
