package induct

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// split gives the rows of the table. A conjunction is taken apart if the author has named any of
// its conjuncts; the others are called as in a proof, Name!2 for the second.
func split(candidate []model.Named) []model.Named {
	var rows []model.Named
	var add func(model.Named)
	add = func(named model.Named) {
		body := named.Expr
		for body.IsName() {
			body = body.Def.Body
		}
		parts := body.Conjuncts()
		if !slices.ContainsFunc(parts, (*model.Expr).IsName) {
			if !slices.ContainsFunc(rows, func(row model.Named) bool { return row.Name == named.Name && sameBody(row.Expr, named.Expr) }) {
				rows = append(rows, distinct(named, rows))
			}
			return
		}
		for i, part := range parts {
			name := fmt.Sprintf("%s!%d", named.Name, i+1)
			if part.IsName() {
				name = part.Def.Name
			}
			add(model.Named{Name: name, Expr: part})
		}
	}
	for _, named := range candidate {
		add(named)
	}
	return rows
}

func sameBody(a, b *model.Expr) bool { return a == b || a.IsName() && b.IsName() && a.Def == b.Def }

// distinct keeps apart definitions of one name from different modules.
func distinct(named model.Named, rows []model.Named) model.Named {
	if slices.ContainsFunc(rows, func(row model.Named) bool { return row.Name == named.Name }) {
		named.Name = fmt.Sprintf("%s (%d)", named.Name, len(rows)+1)
	}
	return named
}
