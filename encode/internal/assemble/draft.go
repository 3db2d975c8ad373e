package assemble

import (
	"github.com/fathom/fathom/encode/internal/layout"
	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A draft is a model's actions over one layout.
type draft struct {
	*partial.Evaluator
	model  *model.Model
	layout *layout.Layout
	vector *layout.Vector
	now    *partial.State

	constraint       term.Term
	constraintFaults sym.Faults
	steps            []partial.Step
	actions          []move
}

// A move is a system.Action with what it was made from.
type move struct {
	system.Action
	branch partial.Branch
	picks  []*sym.Value
	// overflow is where the branch succeeds with values that do not fit, and overflowing lists their variables.
	overflow    term.Term
	overflowing []int
	// faults includes those of the whole step, for its first move.
	faults sym.Faults
}

func newDraft(v *partial.Evaluator, m *model.Model, l *layout.Layout) *draft {
	v.Unfolding = l.Unfolding
	d := &draft{Evaluator: v, model: m, layout: l, vector: l.Allocate(v.Builder)}
	d.now = &partial.State{Values: d.vector.Values}
	d.constraint, d.constraintFaults = holdAll(v, m.Constraints, d.now, nil)
	d.steps = v.Steps(m.Next, d.now)
	v.Prober.Assuming(d.constraint, func() {
		for _, step := range d.steps {
			d.actions = append(d.actions, d.moves(step)...)
		}
	})
	return d
}

// holdAll evaluates predicates in turn. The result is false where one of them faults.
func holdAll(v *partial.Evaluator, predicates []model.Named, now, next *partial.State) (term.Term, sym.Faults) {
	all := term.True
	faults := v.Capture(func() {
		for _, predicate := range predicates {
			holds, own := v.Holds(predicate.Expr, now, next)
			v.Raise(v.Restrict(own, all))
			all = v.Graph.All(all, holds, v.Sound(own))
		}
	})
	return all, faults
}

// prune replaces a condition by False if it plainly cannot hold.
func (d *draft) prune(t term.Term) term.Term {
	if d.Prober.Possible(t) {
		return t
	}
	return term.False
}

func (d *draft) moves(step partial.Step) []move {
	var moves []move
	for _, branch := range step.Branches {
		if d.Prober.Possible(branch.Guard) {
			m := move{Action: system.Action{Name: step.Name, Args: step.Args}, branch: branch, picks: step.Picks}
			d.Prober.Assuming(branch.Guard, func() { d.store(&m) })
			moves = append(moves, m)
		}
	}
	faults := step.Faults.Map(d.prune)
	if faults == (sym.Faults{}) {
		return moves
	}
	if len(moves) == 0 {
		moves = []move{{Action: system.Action{Name: step.Name, Args: step.Args}, picks: step.Picks}}
	}
	moves[0].faults = d.Either(moves[0].faults, faults)
	return moves
}

// store turns a branch's values into writes. The prober assumes the branch's guard.
func (d *draft) store(m *move) {
	g, overflow := d.Graph, term.False
	faults := d.Capture(func() {
		for variable, v := range m.branch.State.Values {
			stored := d.vector.Store(variable, v)
			for _, write := range stored.Writes {
				if write.Value = d.Prober.Fixed(write.Value); write.Value != d.Prober.Fixed(d.vector.Vars[write.Var]) {
					m.Writes = append(m.Writes, write)
				}
			}
			if d.Prober.Possible(stored.Overflow) {
				d.Force(v)
				overflow, m.overflowing = g.Or(overflow, stored.Overflow), append(m.overflowing, variable)
			}
		}
	})
	faults = faults.Map(d.prune)
	succeeds := g.And(m.branch.Guard, d.Sound(faults))
	m.Guard, m.overflow, m.faults = g.And(succeeds, overflow.Not()), g.And(succeeds, overflow), d.Restrict(faults, m.branch.Guard)
}
