package audit

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// fairness is a conjunct of the specification's fairness. It is a place in the text, so all instances
// of a quantifier around it count as one.
type fairness struct {
	// action tells apart the uses of a helper that takes the action as an argument. It is empty unless this is a WF or an SF.
	span, action source.Span
}

func fairnessOf(m *model.Model, conjunct *model.Formula) fairness {
	atoms := ltl.Atoms(conjunct)
	switch {
	case conjunct.Connective == ltl.WeakFair || conjunct.Connective == ltl.StrongFair:
		enabled := conjunct.Args[0].Atom
		return fairness{enabled.Span, enabled.Args[0].Args[0].Span}
	case len(atoms) > 0:
		return fairness{span: atoms[0].Span}
	}
	return fairness{span: m.Next.Span}
}

func isLiveness(p model.Property) bool { return p.Kind == model.Liveness }

// fairnessMutations drop each fairness condition. Only a liveness property can notice that.
func (a *auditor) fairnessMutations() []mutation {
	var mutations []mutation
	var seen []fairness
	for _, conjunct := range a.model.Fairness {
		dropped := fairnessOf(a.model, conjunct)
		if slices.Contains(seen, dropped) || !slices.ContainsFunc(a.unviolated(), isLiveness) {
			continue
		}
		seen = append(seen, dropped)
		mutant := result.Mutant{Guard: dropped.span, Fairness: true}
		if dropped.action.File != nil {
			mutant.Action = narrate.Excerpt(dropped.action)
		}
		mutations = append(mutations, mutation{mutant, func(m model.Model) model.Model {
			m.Fairness = slices.DeleteFunc(slices.Clone(m.Fairness), func(f *model.Formula) bool { return fairnessOf(&m, f) == dropped })
			return m
		}})
	}
	return mutations
}

// findFairBehaviour asks for a counterexample to FALSE, at any depth that a counted effort reaches.
func (a *auditor) findFairBehaviour(ctx context.Context) {
	shown := a.result.Has(func(p result.Property) bool { return p.Kind == model.Liveness && p.Status == result.Violated })
	if len(a.model.Fairness) == 0 || shown {
		return
	}
	span, options := fairnessOf(a.model, a.model.Fairness[0]).span, a.options
	options.Prove, options.FollowLiveness, options.Shortest = true, true, false
	r := askOnly(ctx, *check.WithoutPostconditions(a.model), []model.Property{{Name: "fairness", Kind: model.Liveness, Span: span, Formula: ltl.Apply[*model.Expr](ltl.Or)}}, options)
	a.result.Diagnostics = append(a.result.Diagnostics, r.Diagnostics...)
	inside := ""
	if len(a.model.Constraints)+len(a.model.ActionConstraints) > 0 {
		inside = " inside the constraints"
	}
	switch {
	case len(r.Diagnostics) > 0:
	case len(r.Properties) == 0 || r.Properties[0].Status == result.Unknown:
		a.noteStop(r.Stopped)
	case r.Properties[0].Status == result.Proved:
		a.warn("vacuous-fairness", span, "no behaviour"+inside+" satisfies the fairness conditions, so every liveness property holds")
	case r.Properties[0].Status == result.Bounded:
		a.result.Notes = append(a.result.Notes, "No lasso of up to "+narrate.Count(r.Properties[0].Depth, "step")+inside+
			" is fair, so no liveness property can fail within that depth.")
	}
}
