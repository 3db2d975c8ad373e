package invariant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/portfolio"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// The optimisations that can be switched off.
const (
	// Quantified looks for quantified lemmas before it settles for IC3's clauses.
	Quantified = "quantified-invariants"
	// LargerInstances checks and refines them on the next sizes.
	LargerInstances = "larger-instances"
)

// Options say what to write.
type Options struct {
	// Module is the name of the module.
	Module  string
	Solver  string
	Without []string
}

// Emit writes the invariant behind the proved properties of a result into it. The proof may be nil.
func Emit(ctx context.Context, m *model.Model, proof *portfolio.Proof, options Options, r *result.Result) {
	if proof == nil {
		r.Notes = append(r.Notes, "There is no invariant to write, since no engine finished a proof that has one.")
		return
	}
	request, proved := requestFor(m, r)
	request.Encoding, request.Solver = proof.Encoding, options.Solver
	request.Unbounded, request.Enlarge = proof.Encoding.System.HasIntegers(), !slices.Contains(options.Without, LargerInstances)
	w := newModuleWriter(m.Spec)
	var remarks []string
	if len(proved) > 0 {
		remarks = append(remarks, "It proves: "+strings.Join(proved, ", ")+".")
	}
	reason := "the search for them was switched off"
	if !slices.Contains(options.Without, Quantified) {
		f, err := find(ctx, request)
		if err == nil {
			defer f.close()
			evidence := sizeRemarks(f.enlarge(ctx))
			remarks, r.InvariantNotes = append(remarks, evidence...), evidence
			r.Invariant = w.module(options.Module, remarks, f.shape, f.lemmas())
			return
		}
		if reason, _, _ = strings.Cut(err.Error(), "\n"); ctx.Err() != nil {
			reason = "the run was stopped before lemmas were found"
		}
	}
	// Clauses that do not exclude evaluation errors fail induct.
	if !proof.Complete || r.Has(func(p result.Property) bool { return p.Kind == model.Error && p.Status != result.Proved }) {
		r.Notes = append(r.Notes, "There is no invariant to write: "+reason+".")
		return
	}
	r.InvariantNotes = append(r.InvariantNotes, "The written invariant has no quantified lemmas, and fits only this config: "+reason+".")
	if len(m.ActionConstraints) > 0 {
		r.InvariantNotes = append(r.InvariantNotes, "The written invariant relies on the action constraints, which induct does not assume.")
	}
	shape := proof.Encoding.Shape()
	// What is known when a limit comes is still written.
	w.defineModelValues(context.WithoutCancel(ctx))
	r.Invariant = w.module(options.Module, remarks, shape[:len(shape)-len(m.Spec.Open)], groundLemmas(ctx, proof))
}

// requestFor asks for the invariants and action properties that are proved, and returns their names.
func requestFor(m *model.Model, r *result.Result) (request Request, proved []string) {
	isProved := func(p model.Property) bool {
		return (p.Kind == model.Invariant || p.Kind == model.ActionProperty) && r.Has(func(q result.Property) bool {
			return q.Name == p.Name && q.Kind == p.Kind && q.Status == result.Proved && q.LastAction == ""
		})
	}
	request = Request{Model: m, Pose: func(m *model.Model) ([]model.Named, []model.Property) {
		return nil, slices.DeleteFunc(slices.Clone(m.Properties), func(p model.Property) bool { return !isProved(p) || p.LastAction != "" })
	}}
	_, goals := request.Pose(m)
	for _, goal := range goals {
		proved = append(proved, goal.Name)
		if slices.Contains(m.Spec.Declared, goal.Name) && slices.ContainsFunc(m.Spec.Invariants, func(n model.Named) bool { return n.Name == goal.Name }) {
			request.Predicates = append(request.Predicates, goal.Name)
		}
	}
	return request, slices.Compact(proved)
}

func sizeRemarks(checked, failed []string) (remarks []string) {
	if len(checked) > 0 {
		remarks = append(remarks, fmt.Sprintf("The invariant is also inductive with %s. That is evidence, and no proof for any other size.", strings.Join(checked, ", and with ")))
	}
	if len(failed) > 0 {
		remarks = append(remarks, fmt.Sprintf("The invariant could not be confirmed with %s.", strings.Join(failed, ", or with ")))
	}
	return remarks
}
