package invariant

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/portfolio"
)

// groundLemmas writes the clauses of a proof as they are, short ones first. They name model values.
func groundLemmas(ctx context.Context, proof *portfolio.Proof) []string {
	meanings := map[term.Term]string{}
	for i, meaning := range proof.Encoding.Meanings() {
		bit := proof.Encoding.System.Vars[i].Now
		meanings[bit], meanings[bit.Not()] = meaning.True, meaning.False
	}
	var lemmas []string
	for _, clause := range neededClauses(ctx, proof) {
		var premises, conclusions []string
		for i, literal := range slices.Sorted(slices.Values(clause)) {
			if literal.Negated() && (i < len(clause)-1 || len(conclusions) > 0) {
				premises = append(premises, meanings[literal.Not()])
			} else {
				conclusions = append(conclusions, meanings[literal])
			}
		}
		lemmas = append(lemmas, implication(premises, conclusions))
	}
	slices.SortFunc(lemmas, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(lemmas)
}

// neededClauses drops the clauses that the proof can do without, as far as the effort reaches.
func neededClauses(ctx context.Context, proof *portfolio.Proof) []engine.Clause {
	problem := infer.Problem{Task: engine.Task{System: proof.Encoding.System}, Assumed: term.True}
	indexes := map[term.Term]int{}
	for i, v := range proof.Encoding.System.Vars {
		indexes[v.Now], problem.Atoms = i, append(problem.Atoms, infer.Atom{Term: v.Now})
	}
	var goals []int
	for i, goal := range proof.Goals {
		goals, problem.Task.Goals = append(goals, i), append(problem.Task.Goals, engine.Goal{Safety: goal})
	}
	in, err := infer.NewInstance(ctx, problem)
	if err != nil {
		return proof.Clauses
	}
	defer in.Close()
	var cubes []infer.Cube
	for _, clause := range proof.Clauses {
		cube := make(infer.Cube, len(clause))
		for i, t := range clause {
			cube[i] = infer.LiteralOf(indexes[t.Plain()], t.Negated())
		}
		cubes = append(cubes, cube)
	}
	search := infer.GroundSearch(in, effort)
	search.AssumeCubes(0, cubes)
	if proved, _ := search.Prove(goals, 0); len(proved) < len(goals) {
		return proof.Clauses
	}
	// After an error the lemmas are only more than they need be.
	_ = search.Minimise()
	var clauses []engine.Clause
	for _, lemma := range search.Lemmas() {
		clauses = append(clauses, in.Clause(infer.Cube(lemma)))
	}
	return clauses
}
