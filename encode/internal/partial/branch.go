package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Branches multiply out until there are this many, and are then merged behind inputs.
const maxBranches = 128

// Branch is one way for an action, or for Init, to succeed.
type Branch struct {
	Guard term.Term
	State *State
	used  cursor
}

// Outcome is all the ways to succeed, and the conditions under which one of the ways ends in a
// fault. A fault ends only its own way. All are relative to the point where the action began.
type Outcome struct {
	Branches []Branch
	Faults   sym.Faults
}

func only(b Branch) Outcome {
	if b.Guard == term.False {
		return Outcome{}
	}
	return Outcome{Branches: []Branch{b}}
}

// include adds the ways of other, where the condition holds.
func (v *Evaluator) include(o *Outcome, when term.Term, other Outcome) {
	g := v.Graph
	o.Faults = v.Either(o.Faults, v.Restrict(other.Faults, when))
	for _, b := range other.Branches {
		if b.Guard = g.And(when, b.Guard); b.Guard == term.False {
			continue
		}
		recent := o.Branches[max(0, len(o.Branches)-8):]
		if i := slices.IndexFunc(recent, func(known Branch) bool { return known.State == b.State }); i >= 0 {
			recent[i] = Branch{g.Or(recent[i].Guard, b.Guard), b.State, recent[i].used.joined(b.used)}
		} else {
			o.Branches = append(o.Branches, b)
		}
	}
}

// includeUnder is include for ways that are evaluated only where the condition holds.
func (v *Evaluator) includeUnder(o *Outcome, when term.Term, ways func() Outcome) {
	v.Under(when, func() { v.include(o, when, ways()) })
}

// after evaluates values, and then goes on where that gave no fault.
func (v *Evaluator) after(evaluate func(), rest func() Outcome) Outcome {
	o := Outcome{Faults: v.Capture(evaluate)}
	v.includeUnder(&o, v.Sound(o.Faults), rest)
	return o
}

// then continues each branch.
func (v *Evaluator) then(first Outcome, rest func(from Branch) Outcome) Outcome {
	o := Outcome{Faults: first.Faults}
	for _, b := range first.Branches {
		v.includeUnder(&o, b.Guard, func() Outcome { return rest(Branch{term.True, b.State, b.used}) })
	}
	if n := len(o.Branches); n > maxBranches && n > len(first.Branches) && len(first.Branches) > 1 {
		o.Branches = v.mergeAlike(o.Branches)
	}
	return o
}

func assignAlike(x, y Branch) bool {
	return slices.EqualFunc(x.State.Values, y.State.Values, func(p, q *sym.Value) bool { return (p == nil) == (q == nil) })
}

// mergeAlike makes one branch of all that assign the same variables, with inputs to choose among them.
func (v *Evaluator) mergeAlike(branches []Branch) []Branch {
	var merged []Branch
	for len(branches) > 0 {
		var alike, others []Branch
		inputs := &supply{pool: v.inputs}
		for _, b := range branches {
			if assignAlike(b, branches[0]) {
				alike, inputs.cursor = append(alike, b), inputs.joined(b.used)
			} else {
				others = append(others, b)
			}
		}
		one := v.merge(alike, v.PickOne(len(alike), inputs))
		one.used = inputs.cursor
		merged, branches = append(merged, one), others
	}
	return merged
}

// merge makes one branch of several that assign alike, given conditions that tell them apart.
func (v *Evaluator) merge(branches []Branch, chosen []term.Term) Branch {
	one := Branch{State: &State{make([]*sym.Value, len(branches[0].State.Values)), branches[0].State.mapped}}
	for i, b := range branches {
		one.Guard, one.used = v.Graph.Or(one.Guard, v.Graph.And(chosen[i], b.Guard)), one.used.joined(b.used)
	}
	choices := make([]sym.Choice, len(branches))
	for variable, first := range branches[0].State.Values {
		if first == nil {
			continue
		}
		for i, b := range branches {
			choices[i] = sym.Choice{When: chosen[i], Value: b.State.Values[variable]}
		}
		one.State.Values[variable] = v.Select(choices)
	}
	return one
}

// A guarded outcome applies where a condition holds.
type guarded struct {
	when term.Term
	Outcome
}

// oneOf joins outcomes of which at most one applies. Those with a single branch need no inputs to merge.
func (v *Evaluator) oneOf(cases []guarded) Outcome {
	var o Outcome
	var singles []Branch
	var conditions []term.Term
	for _, c := range cases {
		if len(c.Branches) == 1 && (len(singles) == 0 || assignAlike(singles[0], c.Branches[0])) {
			singles, conditions, c.Branches = append(singles, c.Branches[0]), append(conditions, c.when), nil
		}
		v.include(&o, c.when, c.Outcome)
	}
	if slices.ContainsFunc(singles, func(b Branch) bool { return b.State != singles[0].State }) {
		singles, conditions = []Branch{v.merge(singles, conditions)}, []term.Term{term.True}
	}
	for i, b := range singles {
		v.include(&o, conditions[i], only(b))
	}
	return o
}
