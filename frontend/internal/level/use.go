package level

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// use says in which ways a parameter occurs outside any ENABLED, which hides an action's level.
type use uint8

const (
	direct use = 1 << iota // its level counts towards that of the definition
	primed
)

// noteUses records how the parameters of def occur in its body. It reports whether it found a new use.
func (a *Analysis) noteUses(def *model.Def) bool {
	if len(def.Params) == 0 {
		return false
	}
	f := useFinder{Analysis: a, params: def.Params, entered: map[*model.Def]use{}}
	f.visit(def.Body, direct)
	return f.changed
}

type useFinder struct {
	*Analysis
	params []*model.Local
	// entered has the ways in which each LET definition has been visited.
	entered map[*model.Def]use
	changed bool
}

// visit takes an expression that occurs in the given way. The body of a LET definition occurs as its name does.
func (f *useFinder) visit(e *model.Expr, how use) {
	callee := e.Callee(f.Lets)
	if e.Op == model.Ref && f.uses[e.Local]&how != how && slices.Contains(f.params, e.Local) {
		f.uses[e.Local] |= how
		f.changed = true
	}
	if known, entered := f.entered[callee]; e.Op == model.Ref && callee != nil && (!entered || known&how != how) {
		f.entered[callee] |= how
		f.visit(callee.Body, how)
	}
	for _, def := range e.Defs {
		f.visit(def.Body, 0) // for its primes, which count even if it is never used
	}
	for i, operand := range operands(e) {
		inner := how
		switch {
		case callee != nil:
			param := f.uses[callee.Params[i]]
			if inner = param & primed; param&direct != 0 {
				inner |= how
			}
		case e.Op == model.Enabled:
			inner = 0
		case e.Op == model.Prime || e.Op == model.Unchanged:
			inner |= primed
		}
		f.visit(operand, inner)
	}
}
