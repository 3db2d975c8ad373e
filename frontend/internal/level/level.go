// Package level works out the Level and Closed of every expression and the Recursive of every
// definition, and finds the expressions whose levels TLA+ forbids.
package level

import (
	"math"

	"github.com/fathom/fathom/internal/tla/model"
)

// Analysis is what is known about a set of annotated definitions.
type Analysis struct {
	// Lets has every LET definition.
	Lets map[*model.Local]*model.Def

	mapped map[*model.Def]bool
	depths map[*model.Local]int
	uses   map[*model.Local]use
}

// Annotate takes module-level definitions, among which are all that they call. The mapped ones
// stand for variables, and so are no constants whatever their bodies.
func Annotate(defs []*model.Def, mapped map[*model.Def]bool) *Analysis {
	a := &Analysis{mapped: mapped, Lets: map[*model.Local]*model.Def{}, depths: map[*model.Local]int{}, uses: map[*model.Local]use{}}
	for _, def := range defs {
		a.markClosed(def.Body, 1)
	}
	for _, group := range a.components(defs) {
		a.fixpoint(group)
	}
	return a
}

// markClosed sets Closed. It returns the least depth at which a Local in e is bound; that of a parameter
// of the module-level definition is 0.
func (a *Analysis) markClosed(e *model.Expr, depth int) int {
	for _, local := range e.Binds() {
		a.depths[local] = depth
	}
	for _, def := range e.Defs {
		a.Lets[def.Local] = def
	}
	least := math.MaxInt
	if e.Op == model.Ref {
		least = a.depths[e.Local]
	}
	for _, child := range e.Children() {
		least = min(least, a.markClosed(child, depth+1))
	}
	e.Closed = least >= depth
	return least
}

// operands are the children that are evaluated as part of e, so without the definitions of a LET.
func operands(e *model.Expr) []*model.Expr {
	if e.Op == model.Let {
		return e.Args
	}
	return e.Children()
}

// fixpoint raises the levels in a group of definitions that call one another until none changes.
func (a *Analysis) fixpoint(group []*model.Def) {
	for changed := true; changed; changed = changed && group[0].Recursive {
		changed = false
		for _, def := range group {
			before := def.Body.Level
			changed = a.noteUses(def) || changed
			changed = a.level(def.Body) != before || changed
		}
	}
}

func (a *Analysis) level(e *model.Expr) model.Level {
	level, callee := model.ConstantLevel, e.Callee(a.Lets)
	if callee != nil {
		level = callee.Body.Level
	}
	if a.mapped[callee] {
		level = max(level, model.StateLevel)
	}
	for i, operand := range operands(e) {
		own := a.level(operand)
		if callee != nil && a.uses[callee.Params[i]]&direct == 0 {
			own = min(own, model.StateLevel)
		}
		level = max(level, own)
	}
	e.Level = e.Op.Level(level)
	return e.Level
}
