package invariant

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/solver"
)

// verify loads the conjuncts from their text, and puts to a solver what induct would.
func (f *finder) verify(ctx context.Context, size size, texts []string) error {
	m, conjuncts, err := reload(ctx, f.Model.Spec, size.constants, texts)
	if err != nil {
		return err
	}
	given, goals := f.Pose(m)
	var implied []model.Named
	for _, goal := range goals {
		if goal.Always != nil {
			implied = append(implied, model.Named{Name: goal.Name, Expr: goal.Always})
		}
	}
	induction, err := encode.Induction(ctx, m, slices.Concat(openConditions(m), given, conjuncts), implied)
	if err != nil {
		return err
	}
	s := solver.New(ctx, induction.Graph, solver.Options{Backend: f.Solver})
	defer s.Close()
	for _, obligation := range induction.Obligations {
		for _, c := range obligation.Cases {
			fails := induction.Graph.Any(c.Broken, c.Error, c.Escape, term.Bool(len(induction.Bounded) > 0))
			if fails == term.False {
				continue
			}
			if possible, err := s.Solve(solver.Query{Assumptions: []term.Term{fails}, Conflicts: hardQuery}); possible || err != nil {
				return errors.Join(errors.New("the lemmas that were found do not pass induct"), err)
			}
		}
	}
	return nil
}

// Missing finds conjuncts with which the given ones are inductive. It returns nil if it finds none.
func Missing(ctx context.Context, request Request) []string {
	f, err := find(ctx, request)
	if err != nil {
		return nil
	}
	defer f.close()
	conjuncts := f.conjuncts()
	for at := range slices.Backward(conjuncts) {
		if fewer := slices.Concat(conjuncts[:at], conjuncts[at+1:]); f.verify(ctx, size{}, fewer) == nil {
			conjuncts = fewer
		}
	}
	return conjuncts
}
