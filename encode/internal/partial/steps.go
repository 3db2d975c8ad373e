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

// Steps evaluates the actions into which model.Split takes Next apart, once for each value of their bound names.
func (v *Evaluator) Steps(next *model.Expr, now *State) []Step {
	v.inputs.picks = nil
	root, _ := model.Split(next)
	splitter := &splitter{actor: actor{Evaluator: v, now: now}}
	splitter.split(root, nil, place{when: term.True, from: Branch{Guard: term.True, State: v.blank}, name: model.UnnamedAction})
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
	// args are those of the definition that gives the name, in the scope of its caller.
	args   []*model.Expr
	caller scope
}

func (p *splitter) split(part *model.Part, env *binding, at place) {
	e, s, picks := part.Expr, p.scope(env, at.from), len(p.inputs.picks)
	switch {
	case part.Action != nil:
		p.add(at, p.complete(p.run(e, env, at.from)))
	case part.Callee != nil || e.Op == model.Let:
		if part.Names() {
			at.name, at.args, at.caller = part.Callee.Name, e.Args, s
		}
		x, _ := p.expand(e, s)
		p.split(part.Parts[0], x.scope.env, at)
	case e.Op == model.Exists:
		p.add(at, p.exists(e, s, at.from, func(inner scope, from Branch, when term.Term) Outcome {
			witness := at
			witness.when, witness.from = p.Graph.And(at.when, when), from
			p.split(part.Parts[0], inner.env, witness)
			return Outcome{}
		}))
	default:
		for _, alternative := range part.Parts {
			p.split(alternative, env, at)
		}
	}
	p.inputs.picks = p.inputs.picks[:picks]
}

func (p *splitter) add(at place, o Outcome) {
	step := Step{Name: at.name}
	if p.include(&step.Outcome, at.when, o); len(step.Branches) > 0 || step.Faults != (sym.Faults{}) {
		step.Args, step.Picks = p.knownArguments(at.args, at.caller), slices.Clone(p.inputs.picks)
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

func (v *Evaluator) enabled(e *model.Expr, s scope) term.Term {
	return v.succeeds(e, e.Args[0], s, &State{make([]*sym.Value, len(v.blank.Values)+len(e.Mapped)), e.Mapped})
}

// succeeds is the condition that an action in e can complete a next state. It takes its inputs from a
// pool of its own and quantifies them away.
func (v *Evaluator) succeeds(e, action *model.Expr, s scope, next *State) term.Term {
	outer, own := v.inputs, &pool{graph: v.Graph}
	v.inputs = own
	var o Outcome
	inner := v.tracking(func() { o = actor{v, s.now, true}.run(action, s.env, Branch{Guard: term.True, State: next}) })
	v.inputs, v.uses = outer, v.uses|inner&^usesNext
	some := term.False
	for _, b := range o.Branches {
		some = v.Graph.Or(some, b.Guard)
	}
	enabled, exact := v.ForSome(own.variables(), some)
	failing, exactError := v.ForSome(own.variables(), o.Faults.Error)
	escaping, exactEscape := v.ForSome(own.variables(), o.Faults.Escape)
	v.At = e.Span
	ordered, exactOrder := v.ForSome(own.variables(), o.Faults.Order)
	v.Raise(sym.Faults{Escape: escaping, Order: v.Graph.Or(ordered, term.Bool(!exactOrder))})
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
