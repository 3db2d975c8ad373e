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
		for isName(body) {
			body = body.Def.Body
		}
		parts := conjuncts(body)
		if !slices.ContainsFunc(parts, isName) {
			if !slices.ContainsFunc(rows, func(row model.Named) bool { return row.Name == named.Name && sameBody(row.Expr, named.Expr) }) {
				rows = append(rows, distinct(named, rows))
			}
			return
		}
		for i, part := range parts {
			name := fmt.Sprintf("%s!%d", named.Name, i+1)
			if isName(part) {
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

func isName(e *model.Expr) bool { return e.Op == model.Call && len(e.Args) == 0 && !e.Def.Recursive }

func sameBody(a, b *model.Expr) bool { return a == b || isName(a) && isName(b) && a.Def == b.Def }

// distinct keeps apart definitions of one name from different modules.
func distinct(named model.Named, rows []model.Named) model.Named {
	if slices.ContainsFunc(rows, func(row model.Named) bool { return row.Name == named.Name }) {
		named.Name = fmt.Sprintf("%s (%d)", named.Name, len(rows)+1)
	}
	return named
}

func conjuncts(e *model.Expr) []*model.Expr {
	if e.Op != model.And {
		return []*model.Expr{e}
	}
	var all []*model.Expr
	for _, arg := range e.Args {
		all = append(all, conjuncts(arg)...)
	}
	return all
}
