package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// emitInvariant writes the invariant behind the proofs into the result, as a module of this name.
func emitInvariant(ctx context.Context, m *model.Model, name string, proof *portfolio.Proof, r *result.Result) {
	var proved []string
	for _, property := range r.Properties {
		if property.Status == result.Proved && (property.Kind == model.Invariant || property.Kind == model.ActionProperty) {
			proved = append(proved, property.Name)
		}
	}
	if proof == nil {
		r.Notes = append(r.Notes, "There is no invariant to write, since IC3 finished no proof.")
		return
	}
	if len(m.ActionConstraints) > 0 {
		r.Notes = append(r.Notes, "The written invariant relies on the action constraints, which induct does not assume.")
	}
	w := newModuleWriter(ctx, m.Spec)
	r.Invariant = w.module(name, proved, proof.Encoding.Shape(), lemmas(proof))
}

// lemmas writes each clause as an implication, short ones first.
func lemmas(p *portfolio.Proof) []string {
	meanings := map[term.Term]string{}
	for i, meaning := range p.Encoding.Meanings() {
		bit := p.Encoding.System.Vars[i].Now
		meanings[bit], meanings[bit.Not()] = meaning.True, meaning.False
	}
	var lemmas []string
	for _, clause := range p.Clauses {
		lemmas = append(lemmas, implication(slices.Sorted(slices.Values(clause)), meanings))
	}
	slices.SortFunc(lemmas, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(lemmas)
}

// implication has the clause's negative literals as premises, unless that leaves no conclusion.
func implication(clause engine.Clause, meanings map[term.Term]string) string {
	var premises, conclusions []string
	for i, literal := range clause {
		if literal.Negated() && (i < len(clause)-1 || len(conclusions) > 0) {
			premises = append(premises, meanings[literal.Not()])
		} else {
			conclusions = append(conclusions, meanings[literal])
		}
	}
	conclusion := cmp.Or(strings.Join(conclusions, ` \/ `), "FALSE")
	if len(premises) == 0 {
		return conclusion
	}
	return fmt.Sprintf("%s => %s", strings.Join(premises, ` /\ `), conclusion)
}
