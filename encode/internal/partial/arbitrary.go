package partial

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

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

// Arbitrary takes each variable's range from a conjunct `x \in S`, `x \subseteq S` or `x = e` of the
// predicates, or a disjunction of those. A value that has no largest, such as a sequence, gets as many
// elements as the predicates or the limits allow it, or else maxSize. None of them need hold in the result.
func (v *Evaluator) Arbitrary(predicates, limits []*model.Expr, maxSize int) Arbitrary {
	var conjuncts []conjunct
	for _, e := range predicates {
		conjuncts = v.appendConjuncts(conjuncts, e, v.scope(nil, nil))
	}
	chooser := &chooser{
		Evaluator: v, Arbitrary: Arbitrary{State: v.blank, Possible: term.True}, limits: slices.Concat(predicates, limits), maxSize: maxSize,
	}
	chooser.Faults = v.Capture(func() {
		// A range or a bound may read other variables, so go round until no more can be chosen.
		for _, chooser.waits = range []bool{true, false} {
			for progress := true; progress; {
				progress = false
				for variable, assigned := range chooser.State.Values {
					progress = assigned == nil && chooser.choose(variable, conjuncts) || progress
				}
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

	limits  []*model.Expr
	maxSize int
	// waits puts a variable off while one of its bounds reads a variable that has no value.
	waits bool
	// stated, if not 0, is the bound on the next value that asks for slots.
	stated int
}

func (c *chooser) Bit() term.Term { return c.Graph.Var() }

func (c *chooser) Integer() term.Term { return c.Graph.IntVar() }

func (c *chooser) Slots(sort string) int {
	if stated := c.stated; stated > 0 {
		c.stated = 0
		return stated
	}
	if !slices.ContainsFunc(c.Bounded, func(w source.Warning) bool { return w.Span == c.span }) {
		message := fmt.Sprintf("only %s of up to %d elements were tried", sort, c.maxSize)
		c.Bounded = append(c.Bounded, source.Warning{Span: c.span, Message: message})
	}
	return c.maxSize
}

// choose picks from the smallest range that the conjuncts give the variable and that can be evaluated.
func (c *chooser) choose(variable int, conjuncts []conjunct) bool {
	var best *sym.Set
	var bestFaults sym.Faults
	var from conjunct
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
			best, bestFaults, from = set.Set, faults, candidate
		}
	}
	if best == nil {
		return false
	}
	finder := boundFinder{Evaluator: c.Evaluator, variable: variable}
	for _, e := range c.limits {
		finder.find(e, c.scope(c.State, nil))
	}
	if finder.waiting && c.waits {
		return false
	}
	c.Raise(c.Restrict(bestFaults, c.Possible))
	c.At, c.span = from.expr.Span, from.expr.Span
	c.Under(c.Possible, func() {
		var picked sym.Choice
		switch {
		case len(finder.bounds) > 0 && from.expr.Op == model.In:
			picked = c.pickWithin(from.expr.Args[1], scope{from.env, c.State, c.blank}, finder.bounds)
		case from.expr.Op == model.Subseteq:
			picked = c.pickSized(best, model.Cardinality, finder.bounds)
		default:
			picked = c.Pick(best, c)
		}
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
