package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// A mutant can have far more states than its model. Without a time limit from the user, it gets
// patienceFactor times as long as the plain check took, and at least leastPatience.
const (
	patienceFactor = 5
	leastPatience  = 10 * time.Second
)

// mutate gives each mutant its share of the time. Under a time limit, those that are undecided then
// share what the others have left.
func (a *auditor) mutate(ctx context.Context) {
	guards, audit := guardsOf(a.model.Next), a.result.Audit
	var undecided []int
	for i, g := range guards {
		patience := min(share(ctx, len(guards)-i), max(leastPatience, patienceFactor*a.checkTime))
		if audit.Mutants = append(audit.Mutants, a.try(ctx, g, patience)); audit.Mutants[i].Fate == result.Undecided {
			undecided = append(undecided, i)
		}
	}
	if _, limited := ctx.Deadline(); limited {
		for done, i := range undecided {
			audit.Mutants[i] = a.try(ctx, guards[i], share(ctx, len(undecided)-done))
		}
	}
	for _, mutant := range audit.Mutants {
		a.noteMutant(ctx, mutant)
	}
}

func (a *auditor) noteMutant(ctx context.Context, mutant result.Mutant) {
	switch {
	case mutant.Fate == result.Survived:
		a.warn("surviving-mutant", mutant.Guard, fmt.Sprintf("without `%s` in %s, no property fails within %s",
			narrate.Excerpt(mutant.Guard), mutant.Action, narrate.Count(a.options.Depth, "step")))
	case mutant.Fate == result.Undecided && ctx.Err() != nil:
		a.result.Fail(ctx.Err())
	case mutant.Fate == result.Undecided:
		a.noteStop("the time limit of a mutant")
	}
}

// try checks the properties that the model passes on the model without one guard.
func (a *auditor) try(ctx context.Context, g guard, patience time.Duration) result.Mutant {
	mutant := result.Mutant{Action: strings.Join(g.actions, ", "), Guard: g.span, Fate: result.Undecided}
	if ctx.Err() != nil {
		return mutant
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	options, passing := a.options, a.unviolated()
	options.FailFast = true
	errorsAreNews := slices.ContainsFunc(passing, isErrorProperty)
	r := ask(ctx, g.without(*a.model), slices.DeleteFunc(passing, isErrorProperty), options)
	found := r.Properties
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Class == source.Internal {
			a.result.Diagnostics = append(a.result.Diagnostics, diagnostic)
		}
	}
	switch i := slices.IndexFunc(found, func(p result.Property) bool { return p.Status == result.Violated }); {
	case i >= 0 && found[i].Kind != model.Error:
		mutant.Fate, mutant.Property, mutant.Steps = result.Caught, found[i].Name, len(found[i].Trace.Actions)
	case i >= 0 && errorsAreNews:
		mutant.Fate, mutant.Steps = result.Errs, len(found[i].Trace.Actions)
	case r.Stopped == "" && len(r.Diagnostics) == 0 && (i >= 0 || r.Verdict() == result.VerdictOK):
		mutant.Fate = result.Survived
	}
	return mutant
}

func isErrorProperty(p model.Property) bool { return p.Kind == model.Error }
