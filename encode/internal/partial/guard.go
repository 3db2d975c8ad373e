package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// The functions of this file raise Faults.Order at the operators that a symmetry wants watched. They change no value and no other fault.

// maxRivals limits the members of a CHOOSE that are compared in pairs.
const maxRivals = 200

func (v *Evaluator) watches(e *model.Expr) bool { return v.Guards != nil && v.Guards.Watches(e) }

// doubt is for an evaluation that another order of the members would reach.
func (v *Evaluator) doubt(f sym.Faults) {
	v.Raise(sym.Faults{Order: v.Graph.Or(f.Order, v.Sound(f).Not())})
}

// guardedQuantifier is quantifier for members in order, all of which it tries.
func (v *Evaluator) guardedQuantifier(e *model.Expr, s scope, ranges []sym.Table) term.Term {
	g, exists, undecided := v.Graph, e.Op == model.Exists, term.True
	v.Raise(v.Capture(func() {
		v.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
			passes := term.True
			own := v.Capture(func() {
				v.Under(when, func() { passes = negatedIf(exists, v.truth(e.Args[0], v.bindAll(e.Bounds, members, s))) })
			})
			v.doubt(own)
			v.Raise(v.Restrict(own, undecided))
			undecided = g.And(undecided, g.Implies(when, passes))
			return true
		})
	}))
	return negatedIf(exists, undecided)
}

// guardForall tries each instance of an \A that assigns nothing.
func (a actor) guardForall(e *model.Expr, s scope, from Branch, ranges []sym.Table) {
	if !a.watches(e) {
		return
	}
	a.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
		a.doubt(a.Capture(func() {
			a.Under(when, func() { a.Raise(a.run(e.Args[0], a.bindAll(e.Bounds, members, s).env, from).Faults) })
		}))
		return true
	})
}

// guardChoice looks for two members that fit, and whose order a permutation may change.
func (v *Evaluator) guardChoice(e *model.Expr, s scope, members sym.Table) {
	if !v.watches(e) {
		return
	}
	g, fitting := v.Graph, slices.Clone(members)
	for i, member := range members {
		v.doubt(v.Capture(func() {
			v.Under(member.When, func() {
				fitting[i].When = g.And(member.When, v.truth(e.Args[0], v.bind(e.Bounds[0], member.Key, s)))
			})
		}))
	}
	fitting = slices.DeleteFunc(fitting, func(member sym.Entry) bool { return member.When == term.False })
	if !fitting.IsOrdered() || len(fitting) > maxRivals {
		v.Raise(sym.Faults{Order: v.several(fitting)})
		return
	}
	none := term.True
	for i, least := range fitting {
		v.Watch()
		rival := term.False
		for _, other := range fitting[i+1:] {
			if v.Guards.Rivals(e, least.Key.Const, other.Key.Const) {
				rival = g.Or(rival, other.When)
			}
		}
		v.Raise(sym.Faults{Order: g.All(none, least.When, rival)})
		none = g.And(none, least.When.Not())
	}
}

// guardFold trusts only an operator whose text shows that it commutes.
func (v *Evaluator) guardFold(e *model.Expr, s scope, members sym.Table) {
	if v.watches(e) && !v.commutes(e.Args[0].Def, s) {
		v.Raise(sym.Faults{Order: v.several(members)})
	}
}
