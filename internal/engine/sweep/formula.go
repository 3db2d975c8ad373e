package sweep

import (
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A translator puts formulas into the form that the search for cycles takes, and numbers their atoms.
type translator struct {
	terms  []term.Term
	atoms  []*model.Formula
	byTerm map[term.Term]*model.Formula
}

func negation(f *model.Formula) *model.Formula {
	return &model.Formula{Connective: model.Negation, Args: []*model.Formula{f}}
}

func (t *translator) translate(f *system.Formula) *model.Formula {
	if f.Connective == system.Atom {
		return t.atom(f.Atom)
	}
	if f.Connective == system.Or && len(f.Args) == 2 {
		// As a pair of conditions on the loop, this costs far less than as two cases.
		disabled, taken := atomUnder(f.Args[0], system.Eventually, system.Always), atomUnder(f.Args[1], system.Always, system.Eventually)
		if disabled != nil && taken != nil {
			return &model.Formula{Connective: model.StrongFairness, Args: []*model.Formula{t.atom(disabled.Atom.Not()), t.atom(taken.Atom)}}
		}
	}
	translated := &model.Formula{Connective: [...]model.Connective{
		system.And: model.Conjunction, system.Or: model.Disjunction, system.Always: model.Henceforth, system.Eventually: model.Sometime,
	}[f.Connective]}
	for _, arg := range f.Args {
		translated.Args = append(translated.Args, t.translate(arg))
	}
	return translated
}

func (t *translator) atom(holds term.Term) *model.Formula {
	if holds.Negated() {
		return negation(t.atom(holds.Not()))
	}
	if t.byTerm[holds] == nil {
		t.byTerm[holds] = &model.Formula{Connective: model.Atom}
		t.terms, t.atoms = append(t.terms, holds), append(t.atoms, t.byTerm[holds])
	}
	return t.byTerm[holds]
}

// atomUnder returns the atom p of a formula `outer inner p`, or nil.
func atomUnder(f *system.Formula, outer, inner system.Connective) *system.Formula {
	if f.Connective == outer && f.Args[0].Connective == inner && f.Args[0].Args[0].Connective == system.Atom {
		return f.Args[0].Args[0]
	}
	return nil
}
