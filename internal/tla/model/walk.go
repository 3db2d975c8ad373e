package model

import "slices"

// Visit calls visit on e and on all its subexpressions, inner ones first. It enters no module-level definition.
func (e *Expr) Visit(visit func(*Expr)) {
	for _, child := range e.Children() {
		child.Visit(visit)
	}
	visit(e)
}

// Mentions reports whether e refers to the name.
func (e *Expr) Mentions(local *Local) bool {
	return e.Op == Ref && e.Local == local || slices.ContainsFunc(e.Children(), func(child *Expr) bool { return child.Mentions(local) })
}

// Reachable lists the roots that are not nil and their subexpressions, outer ones first. It enters each
// definition at its first call.
func Reachable(roots ...*Expr) []*Expr {
	var found []*Expr
	entered := map[*Def]bool{}
	var visit func(...*Expr)
	visit = func(list ...*Expr) {
		for _, e := range list {
			if e == nil {
				continue
			}
			if found = append(found, e); e.Op == Call && !entered[e.Def] {
				entered[e.Def] = true
				visit(e.Def.Body)
			}
			visit(e.Children()...)
		}
	}
	visit(roots...)
	return found
}

// Conjuncts flattens the conjunctions at the top of e.
func (e *Expr) Conjuncts() (conjuncts []*Expr) {
	if e.Op != And {
		return []*Expr{e}
	}
	for _, arg := range e.Args {
		conjuncts = append(conjuncts, arg.Conjuncts()...)
	}
	return conjuncts
}

// IsName reports whether e only names a module-level definition, whose body can stand in its place.
func (e *Expr) IsName() bool { return e.Op == Call && len(e.Args) == 0 && !e.Def.Recursive }

// Variables lists the indexes of the variables that e consists of, if it is no more than tuples of them.
// It does not look into a definition for which opaque, if given, is true.
func (e *Expr) Variables(opaque func(call *Expr) bool) (indexes []int, ok bool) {
	switch {
	case e.Op == Var:
		return []int{e.Var.Index}, true
	case e.IsName() && (opaque == nil || !opaque(e)):
		return e.Def.Body.Variables(opaque)
	case e.Op != Tuple:
		return nil, false
	}
	for _, arg := range e.Args {
		more, ok := arg.Variables(opaque)
		if !ok {
			return nil, false
		}
		indexes = append(indexes, more...)
	}
	return indexes, true
}
