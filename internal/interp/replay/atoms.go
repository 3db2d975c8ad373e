package replay

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/tla/model"
)

// Atoms lists those of the liveness properties and, if there is one, of the fairness conditions.
func Atoms(m *model.Model) []*model.Formula {
	var formulas []*model.Formula
	for _, p := range m.Properties {
		if p.Kind == model.Liveness {
			formulas = append(formulas, p.Formula)
		}
	}
	if formulas == nil {
		return nil
	}
	return ltl.Subformulas(slices.Concat(formulas, m.Fairness), ltl.Atom)
}

// Violation is true of the fair behaviours that break a liveness property. Its atoms are indexes into Atoms(m).
func Violation(m *model.Model, p model.Property) *ltl.Formula[int] {
	indexes := map[*model.Expr]int{}
	for i, atom := range slices.Backward(Atoms(m)) {
		indexes[atom.Atom] = i
	}
	return ltl.Map(ltl.Violation(p.Formula, m.Fairness), func(e *model.Expr) int { return indexes[e] })
}
