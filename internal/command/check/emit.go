package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// A proof is an inductive invariant of an encoding that no behaviour escapes from.
type proof struct {
	encoding *encoded.Model
	clauses  []engine.Clause
}

// keepProof records the invariant behind the goals that are proved so far.
func (r *round) keepProof(entries []engine.Entry) {
	if r.options.EmitInvariant == "" || entries[r.escape()].SafeTo < engine.Unlimited {
		return
	}
	found := &proof{encoding: r.guess.encoding}
	for goal, entry := range entries {
		if entry.SafeTo == engine.Unlimited && entry.Invariant == nil && entry.SafeBy != ic3.Name && !r.task.Goals[goal].Safety.IsFalse() {
			return
		}
		found.clauses = append(found.clauses, entry.Invariant...)
	}
	r.note(func(f *findings) { f.proof = found })
}

func (p *portfolio) emitInvariant(ctx context.Context, r *result.Result) {
	if p.options.EmitInvariant == "" {
		return
	}
	var proved []string
	for _, property := range r.Properties {
		if property.Status == result.Proved && (property.Kind == model.Invariant || property.Kind == model.ActionProperty) {
			proved = append(proved, property.Name)
		}
	}
	if p.findings.proof == nil {
		r.Notes = append(r.Notes, "There is no invariant to write, since IC3 finished no proof.")
		return
	}
	if len(p.model.ActionConstraints) > 0 {
		r.Notes = append(r.Notes, "The written invariant relies on the action constraints, which induct does not assume.")
	}
	w := newModuleWriter(ctx, p.model.Spec)
	r.Invariant = w.module(p.options.EmitInvariant, proved, p.findings.proof.encoding.Shape(), p.findings.proof.lemmas())
}

// lemmas writes each clause as an implication, short ones first.
func (p *proof) lemmas() []string {
	meanings := map[term.Term]string{}
	for i, meaning := range p.encoding.Meanings() {
		bit := p.encoding.System.Vars[i].Now
		meanings[bit], meanings[bit.Not()] = meaning.True, meaning.False
	}
	var lemmas []string
	for _, clause := range p.clauses {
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
