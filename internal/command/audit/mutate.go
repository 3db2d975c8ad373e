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
// mutantTimeFactor times as long as the plain check took, and at least leastMutantTime.
const (
	mutantTimeFactor = 5
	leastMutantTime  = 10 * time.Second
)

// A mutation makes a mutant from a copy of the model.
type mutation struct {
	result.Mutant
	apply func(model.Model) model.Model
}

func (a *auditor) mutations() []mutation {
	var mutations []mutation
	for _, g := range guardsOf(a.model.Next) {
		mutations = append(mutations, mutation{result.Mutant{Action: strings.Join(g.actions, ", "), Guard: g.span}, g.without})
	}
	return append(mutations, a.fairnessMutations()...)
}

// mutate gives each mutant its share of the time. Under a time limit, those that are undecided then
// share what the others have left.
func (a *auditor) mutate(ctx context.Context) {
	mutations, audit := a.mutations(), a.result.Audit
	var undecided []int
	for i, m := range mutations {
		limit := min(timeShare(ctx, len(mutations)-i), max(leastMutantTime, mutantTimeFactor*a.checkTime))
		if audit.Mutants = append(audit.Mutants, a.try(ctx, m, limit)); audit.Mutants[i].Fate == result.Undecided {
			undecided = append(undecided, i)
		}
	}
	if _, limited := ctx.Deadline(); limited {
		for done, i := range undecided {
			audit.Mutants[i] = a.try(ctx, mutations[i], timeShare(ctx, len(undecided)-done))
		}
	}
	for _, mutant := range audit.Mutants {
		a.noteMutant(ctx, mutant)
	}
}

func (a *auditor) noteMutant(ctx context.Context, mutant result.Mutant) {
	switch {
	case mutant.Fate == result.Survived && mutant.Fairness:
		a.warn("surviving-mutant", mutant.Guard, fmt.Sprintf("without `%s`, no property has a lasso of up to %s",
			narrate.Excerpt(mutant.Guard), narrate.Count(a.options.Depth, "step")))
	case mutant.Fate == result.Survived:
		a.warn("surviving-mutant", mutant.Guard, fmt.Sprintf("without `%s` in %s, no property fails within %s",
			narrate.Excerpt(mutant.Guard), mutant.Action, narrate.Count(a.options.Depth, "step")))
	case mutant.Fate == result.Undecided && ctx.Err() != nil:
		a.result.Fail(ctx.Err())
	case mutant.Fate == result.Undecided:
		a.noteStop("the time limit of a mutant")
	}
}

// try checks the properties that the model passes on a mutant. A guard is caught by the first that
// fails; for a fairness condition it finds all that need it.
func (a *auditor) try(ctx context.Context, m mutation, limit time.Duration) result.Mutant {
	mutant := m.Mutant
	mutant.Fate = result.Undecided
	if ctx.Err() != nil {
		return mutant
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	options, passing := a.options, a.unviolated()
	if options.FailFast = !m.Fairness; m.Fairness {
		passing = slices.DeleteFunc(passing, func(p model.Property) bool { return !isLiveness(p) })
	}
	hadNoError := slices.ContainsFunc(passing, isErrorProperty)
	r := ask(ctx, m.apply(*a.model), slices.DeleteFunc(passing, isErrorProperty), options)
	violations := r.Violations()
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Class == source.Internal {
			a.result.Diagnostics = append(a.result.Diagnostics, diagnostic)
		}
	}
	switch violated := len(violations) > 0; {
	case violated && violations[0].Kind != model.Error:
		mutant.Fate, mutant.Property, mutant.Steps = result.Caught, violations[0].Name, violations[0].Trace.Length()
		for _, p := range violations {
			if m.Fairness && p.Kind == model.Liveness {
				mutant.NeededBy = append(mutant.NeededBy, p.Name)
			}
		}
	case violated && hadNoError:
		mutant.Fate, mutant.Steps = result.Errs, violations[0].Trace.Length()
	case r.Stopped == "" && len(r.Diagnostics) == 0 && (violated || r.Verdict() == result.VerdictOK):
		mutant.Fate = result.Survived
	}
	return mutant
}

func isErrorProperty(p model.Property) bool { return p.Kind == model.Error }
