package assemble

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// lasso is the formula of the fair behaviours that break a liveness property.
func (a *assembly) lasso(property *model.Formula) *system.Formula {
	return ltl.Map(ltl.Violation(property, a.model.Fairness), func(e *model.Expr) term.Term {
		if _, known := a.atoms[e]; !known {
			holds, faults := a.Holds(e, a.now, a.next)
			a.noteAtomFaults(e, faults)
			a.atoms[e] = holds
		}
		return a.atoms[e]
	})
}

// noteAtomFaults counts an atom's faults where TLC evaluates it: on every state and step inside the
// constraints, stuttering included.
func (a *assembly) noteAtomFaults(e *model.Expr, faults sym.Faults) {
	if faults == (sym.Faults{}) {
		return
	}
	toNow, toNext := map[term.Term]term.Term{}, map[term.Term]term.Term{}
	for _, variable := range a.system.Vars {
		toNow[variable.Next], toNext[variable.Now] = variable.Now, variable.Next
	}
	stuttering := a.Graph.Substitution(toNow)
	a.noteStateFaults(sym.Faults{Error: stuttering.Of(faults.Error), Escape: stuttering.Of(faults.Escape)}, a.system.Constraint)
	if e.Level == model.ActionLevel {
		a.noteStepFaults(a.Restrict(faults, a.Graph.Substitution(toNext).Of(a.system.Constraint)))
	}
}
