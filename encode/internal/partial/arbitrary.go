package partial

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Values that have no largest, such as sequences, get this many elements in an arbitrary state.
const arbitrarySlots = 4

// Arbitrary is a state of free variables that can be any state in which some predicates hold.
type Arbitrary struct {
	// State has no value for a variable that the predicates give no range.
	State *State
	// Possible is the condition that the free variables describe a state.
	Possible term.Term
	// Faults are those of evaluating the ranges.
	Faults sym.Faults
	// Bounded lists the ranges that had to be cut down.
	Bounded []source.Warning
}

type conjunct struct {
	expr *model.Expr
	env  *binding
}

// Arbitrary takes each variable's range from a conjunct `x \in S`, `x \subseteq S` or `x = e`, or a
// disjunction of those. The predicates themselves need not hold in the result.
func (v *Evaluator) Arbitrary(predicates []*model.Expr) Arbitrary {
	var conjuncts []conjunct
	for _, e := range predicates {
		conjuncts = v.appendConjuncts(conjuncts, e, v.scope(nil, nil))
	}
	chooser := &chooser{Evaluator: v, Arbitrary: Arbitrary{State: v.blank, Possible: term.True}}
	chooser.Faults = v.Capture(func() {
		// A range may read other variables, so go round until no more can be chosen.
		for progress := true; progress; {
			progress = false
			for variable, assigned := range chooser.State.Values {
				progress = assigned == nil && chooser.choose(variable, conjuncts) || progress
			}
		}
	})
	return chooser.Arbitrary
}

func (v *Evaluator) appendConjuncts(conjuncts []conjunct, e *model.Expr, s scope) []conjunct {
	if e, s = v.resolve(e, s); e.Op != model.And {
		return append(conjuncts, conjunct{e, s.env})
	}
	for _, arg := range e.Args {
		conjuncts = v.appendConjuncts(conjuncts, arg, s)
	}
	return conjuncts
}

type chooser struct {
	*Evaluator
	Arbitrary
	span source.Span // of the range being picked from
}

func (c *chooser) Bit() term.Term { return c.Graph.Var() }

func (c *chooser) Integer() term.Term { return c.Graph.IntVar() }

func (c *chooser) Slots(sort string) int {
	if !slices.ContainsFunc(c.Bounded, func(w source.Warning) bool { return w.Span == c.span }) {
		message := fmt.Sprintf("only %s of up to %d elements were tried", sort, arbitrarySlots)
		c.Bounded = append(c.Bounded, source.Warning{Span: c.span, Message: message})
	}
	return arbitrarySlots
}

// choose picks from the smallest range that the conjuncts give the variable and that can be evaluated.
func (c *chooser) choose(variable int, conjuncts []conjunct) bool {
	var best *sym.Set
	var bestFaults sym.Faults
	for _, candidate := range conjuncts {
		var set *sym.Value
		var faults sym.Faults
		used := c.tracking(func() {
			faults = c.Capture(func() { set = c.rangeOf(variable, candidate.expr, scope{candidate.env, c.State, c.blank}) })
		})
		if set == nil || used&usesUnassigned != 0 || set.SetWhen != term.True {
			continue
		}
		if best == nil || faults == (sym.Faults{}) && c.Bound(set.Set) < c.Bound(best) {
			best, bestFaults, c.span = set.Set, faults, candidate.expr.Span
		}
	}
	if best == nil {
		return false
	}
	c.Raise(c.Restrict(bestFaults, c.Possible))
	c.At = c.span
	c.Under(c.Possible, func() {
		picked := c.Pick(best, c)
		c.State, c.Possible = c.State.with(variable, picked.Value), c.Graph.And(c.Possible, picked.When)
	})
	if c.State.Values[variable] == nil {
		c.State = c.State.with(variable, c.Undefined())
	}
	return true
}

// rangeOf is a set that holds the variable wherever the predicate does, or nil.
func (c *chooser) rangeOf(variable int, e *model.Expr, s scope) *sym.Value {
	e, s = c.resolve(e, s)
	if e.Op == model.Or {
		union := c.Members(nil)
		for _, arg := range e.Args {
			set := c.rangeOf(variable, arg, s)
			if set == nil {
				return nil
			}
			union = c.Apply(model.Union, []*sym.Value{union, set})
		}
		return union
	}
	if e.Op != model.In && e.Op != model.Subseteq && e.Op != model.Equal {
		return nil
	}
	if left, _ := c.resolve(e.Args[0], s); left.Op != model.Var || left.Var.Index != variable {
		return nil
	}
	right := c.value(e.Args[1], s)
	switch e.Op {
	case model.Subseteq:
		return c.Apply(model.PowerSet, []*sym.Value{right})
	case model.Equal:
		return c.Apply(model.SetOf, []*sym.Value{right})
	default:
		return right
	}
}
