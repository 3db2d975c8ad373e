package assemble

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// An atom is a predicate or an action in a temporal formula. It has no value where it fails.
type atom struct{ holds, fails term.Term }

// lasso is the formula of the fair behaviours that break a liveness property, and on which all its atoms have a value.
func (a *assembly) lasso(property *model.Formula) *system.Formula {
	fails := term.False
	violation := ltl.Map(ltl.Violation(property, a.model.Fairness), func(e *model.Expr) term.Term {
		if _, known := a.atoms[e]; !known {
			holds, faults := a.Holds(e, a.now, a.next)
			a.noteAtomFaults(e, faults)
			a.atoms[e] = atom{holds, a.prune(a.Sound(faults).Not())}
		}
		fails = a.Graph.Or(fails, a.atoms[e].fails)
		return a.atoms[e].holds
	})
	if fails == term.False {
		return violation
	}
	return ltl.Apply(ltl.And, violation, ltl.Apply(ltl.Always, ltl.Of(fails.Not())))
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
	a.noteStateFaults(faults.Map(a.Graph.Substitution(toNow).Of), a.system.Constraint)
	if e.Level == model.ActionLevel {
		a.noteStepFaults(a.Restrict(faults, a.Graph.Substitution(toNext).Of(a.system.Constraint)))
	}
}
