package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// Eliminating the inputs of one action may add this many gates.
const eliminationBudget = 300_000

// Step is one named part of Next, or all of Init. Its branches assign every variable.
type Step struct {
	Name string
	Args []string
	Outcome
	// Picks are the values that its inputs choose.
	Picks []*sym.Value
}

// Initial evaluates Init.
func (v *Evaluator) Initial(init *model.Expr) Step {
	a := actor{Evaluator: v}
	o := a.complete(a.run(init, nil, Branch{Guard: term.True, State: v.blank}))
	if len(o.Branches) > maxBranches {
		o.Branches = v.mergeAlike(o.Branches)
	}
	return Step{Outcome: o, Picks: slices.Clone(v.inputs.picks)}
}

// complete makes it an error for a branch to leave a variable unassigned.
func (a actor) complete(o Outcome) Outcome {
	o.Branches = slices.DeleteFunc(o.Branches, func(b Branch) bool {
		incomplete := slices.Contains(b.State.Values, nil)
		if incomplete {
			o.Faults.Error = a.Graph.Or(o.Faults.Error, b.Guard)
		}
		return incomplete
	})
	return o
}

// Steps splits Next as TLC does: through disjunctions, \E and definitions, the last of which names the step.
func (v *Evaluator) Steps(next *model.Expr, now *State) []Step {
	v.inputs.picks = nil
	splitter := &splitter{actor: actor{Evaluator: v, now: now}}
	splitter.split(next, nil, place{when: term.True, from: Branch{Guard: term.True, State: v.blank}, name: model.UnnamedAction})
	return splitter.steps
}

type splitter struct {
	actor
	steps []Step
}

// A place is how far the splitting of Next has come.
type place struct {
	when term.Term
	from Branch
	name string
	args []string
}

func (p *splitter) split(e *model.Expr, env *binding, at place) {
	s, picks := p.scope(env, at.from), len(p.inputs.picks)
	defer func() { p.inputs.picks = p.inputs.picks[:picks] }()
	x, ok := p.expand(e, s)
	if isArgument := e.Op == model.Ref && (x.def == nil || x.def.Local == nil); ok && !x.isRecursive() && !isArgument {
		if x.def != nil && !x.def.Substitution {
			at.name, at.args = x.def.Name, p.knownArguments(e.Args, s)
		}
		p.split(x.expr, x.scope.env, at)
		return
	}
	switch {
	case e.Op == model.Or || e.Op == model.And && len(e.Args) == 1:
		for _, arg := range e.Args {
			p.split(arg, env, at)
		}
	case e.Op == model.Exists:
		p.add(at, p.exists(e, s, at.from, func(inner scope, from Branch, when term.Term) Outcome {
			p.split(e.Args[0], inner.env, place{p.Graph.And(at.when, when), from, at.name, at.args})
			return Outcome{}
		}))
	default:
		p.add(at, p.complete(p.run(e, env, at.from)))
	}
}

func (p *splitter) add(at place, o Outcome) {
	step := Step{Name: at.name, Args: at.args, Picks: slices.Clone(p.inputs.picks)}
	if p.include(&step.Outcome, at.when, o); len(step.Branches) > 0 || step.Faults != (sym.Faults{}) {
		p.steps = append(p.steps, step)
	}
}

func (p *splitter) knownArguments(args []*model.Expr, s scope) []string {
	var texts []string
	for _, arg := range args {
		if known := p.atHand(arg, s); known != nil && known.Const != nil {
			texts = append(texts, known.Const.String())
		}
	}
	return texts
}

// enabled is ENABLED A, which takes its inputs from a pool of its own and quantifies them away.
func (v *Evaluator) enabled(e *model.Expr, s scope) term.Term {
	outer, own := v.inputs, &pool{graph: v.Graph}
	v.inputs = own
	var o Outcome
	blank := &State{make([]*sym.Value, len(v.blank.Values)+len(e.Mapped)), e.Mapped}
	inner := v.tracking(func() { o = actor{v, s.now, true}.run(e.Args[0], s.env, Branch{Guard: term.True, State: blank}) })
	v.inputs, v.uses = outer, v.uses|inner&^usesNext
	some := term.False
	for _, b := range o.Branches {
		some = v.Graph.Or(some, b.Guard)
	}
	enabled, exact := v.ForSome(own.variables(), some)
	failing, exactError := v.ForSome(own.variables(), o.Faults.Error)
	escaping, exactEscape := v.ForSome(own.variables(), o.Faults.Escape)
	v.At = e.Span
	v.Raise(sym.Faults{Escape: escaping})
	v.Refuse(v.Graph.Or(term.Bool(!exactError || !exactEscape), v.Graph.And(term.Bool(!exact), enabled.Not())),
		"ENABLED cannot be decided here, because the action chooses among too many values")
	v.Refuse(v.Graph.And(failing, enabled), "ENABLED depends on the order of evaluation here: the action can both succeed and fail")
	v.Fail(failing)
	return enabled
}

// ForSome quantifies variables away. If the result is not exact, it still implies the exact one.
func (v *Evaluator) ForSome(variables []term.Term, t term.Term) (some term.Term, exact bool) {
	if t == term.False || len(variables) == 0 {
		return t, true
	}
	return v.Graph.Exists(variables, t, eliminationBudget)
}
