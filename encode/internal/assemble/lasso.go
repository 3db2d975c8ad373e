package assemble

import (
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// lasso is the formula of the fair behaviours that break a liveness property.
func (a *assembly) lasso(property *model.Formula) *system.Formula {
	var conjuncts []*system.Formula
	for _, condition := range a.model.Fairness {
		conjuncts = append(conjuncts, a.normal(condition, false))
	}
	return join(system.And, false, append(conjuncts, a.normal(property, true))...)
}

// join applies a connective, or its dual if the formula is negated.
func join(connective system.Connective, negated bool, args ...*system.Formula) *system.Formula {
	if negated {
		connective = map[system.Connective]system.Connective{
			system.And: system.Or, system.Or: system.And, system.Always: system.Eventually, system.Eventually: system.Always,
		}[connective]
	}
	return &system.Formula{Connective: connective, Args: args}
}

// normal is a formula, or its negation, with every negation moved into the atoms.
func (a *assembly) normal(f *model.Formula, negated bool) *system.Formula {
	switch f.Connective {
	case model.Atom:
		if negated {
			return &system.Formula{Atom: a.atom(f.Atom).Not()}
		}
		return &system.Formula{Atom: a.atom(f.Atom)}
	case model.Negation:
		return a.normal(f.Args[0], !negated)
	case model.WeakFairness, model.StrongFairness:
		return a.fairness(f, negated)
	default:
	}
	args := make([]*system.Formula, len(f.Args))
	for i, arg := range f.Args {
		args[i] = a.normal(arg, negated)
	}
	return join(map[model.Connective]system.Connective{
		model.Conjunction: system.And, model.Disjunction: system.Or, model.Henceforth: system.Always, model.Sometime: system.Eventually,
	}[f.Connective], negated, args...)
}

func (a *assembly) fairness(f *model.Formula, negated bool) *system.Formula {
	disabled, taken := a.normal(f.Args[0], !negated), a.normal(f.Args[1], negated)
	recurs := func(f *system.Formula) *system.Formula {
		return join(system.Always, negated, join(system.Eventually, negated, f))
	}
	if f.Connective == model.WeakFairness {
		return recurs(join(system.Or, negated, disabled, taken))
	}
	persists := join(system.Eventually, negated, join(system.Always, negated, disabled))
	return join(system.Or, negated, persists, recurs(taken))
}

// atom evaluates a predicate or an action. TLC does so on every state and step inside the
// constraints, stuttering included, so that is where its faults count.
func (a *assembly) atom(e *model.Expr) term.Term {
	holds, known := a.atoms[e]
	if known {
		return holds
	}
	holds, faults := a.Holds(e, a.now, a.next)
	a.atoms[e] = holds
	if faults == (sym.Faults{}) {
		return holds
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
	return holds
}
