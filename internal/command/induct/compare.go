package induct

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/solver"
)

// A state costs about as much to compare as a few obligations do to prove, so there is one for each
// obligationsPerState of them, within these limits.
const (
	fewestStates, mostStates = 2, 16
	obligationsPerState      = 16
	// mostSuccessors are listed in one state, and the solver is asked about soughtSuccessors of them.
	mostSuccessors, soughtSuccessors = 200, 2
	easyQuery                        = 1000 // conflicts
)

// compareWithInterpreter checks the encoding on some reachable states, and on one that the solver
// picks. A difference is a fault in fathom. What either side cannot tell is passed over.
func (p *prover) compareWithInterpreter(ctx context.Context) error {
	if p.model.Next.Effects != 0 || slices.ContainsFunc(p.model.Spec.Extra, func(n model.Named) bool { return n.Expr.Effects != 0 }) {
		return nil
	}
	c := comparison{prover: p, judge: replay.NewJudge(ctx, p.model)}
	states := explore.Sample(ctx, p.model, nil, 0)
	count := min(max(len(p.induction.Obligations)/obligationsPerState, fewestStates), mostStates, len(states))
	var err error
	for i := 0; i < count && err == nil; i++ {
		err = c.reachable(states[len(states)-1-i*len(states)/count])
	}
	if err == nil {
		if possible, _ := c.possible(p.induction.Assumed); possible {
			err = c.compare(p.solver.Valuation())
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return errors.Join(errors.New("the encoding of the candidate disagrees with the interpreter"), err)
	}
	return nil
}

type comparison struct {
	*prover
	judge *replay.Judge
}

// possible reports whether the conditions can hold together, and whether that is certain.
func (c comparison) possible(conditions ...term.Term) (possible, certain bool) {
	possible, err := c.solver.Solve(solver.Query{Assumptions: conditions, Conflicts: easyQuery})
	return possible, err == nil
}

// holds counts an evaluation error as false, unless it may be an overflow that the encoding does not see.
func (c comparison) holds(state value.State, predicates ...model.Named) (holds, certain bool) {
	for _, predicate := range predicates {
		if holds, err := c.judge.Holds(predicate.Expr, state, nil); !holds {
			return false, err == nil || replay.Fault(err) != nil && !c.induction.Graph.HasIntegers()
		}
	}
	return true, true
}

// reachable requires a state that satisfies the candidate to be among those that the obligations speak of.
func (c comparison) reachable(state value.State) error {
	satisfies, _ := c.holds(state, c.conjuncts...)
	is, limit := c.induction.Before.Is(state)
	if inside, _ := c.holds(state, c.model.Constraints...); !satisfies || !inside || limit != nil {
		return nil //nolint:nilerr // A limit only leaves the state out.
	}
	possible, certain := c.possible(is, c.induction.Assumed)
	switch {
	case possible:
		return c.compare(c.solver.Valuation())
	case certain && len(c.induction.Bounded) == 0:
		if inexact, certain := c.possible(c.induction.Inexact); certain && !inexact {
			return fmt.Errorf("it leaves out the state %v", state)
		}
	}
	return nil
}

// compare takes a valuation in which the candidate holds.
func (c comparison) compare(valuation term.Valuation) error {
	if valuation.Holds(c.induction.Inexact) {
		return nil
	}
	state := c.induction.Before.Decode(valuation)
	if satisfies, certain := c.holds(state, c.conjuncts...); certain && !satisfies {
		return fmt.Errorf("the candidate is false in %v", state)
	}
	if err := c.comparePredicates(state, c.implied, c.induction.Implied, valuation); err != nil {
		return err
	}
	successors, complete := c.successors(state)
	missing := slices.Clone(successors)
	for _, branch := range c.induction.Branches {
		if !valuation.Holds(branch.Guard) {
			continue
		}
		taken := successor{branch.Action, branch.After.Decode(valuation)}
		if complete && !slices.ContainsFunc(successors, taken.equal) {
			return fmt.Errorf("%s does not lead from %v to %v", taken.action, state, taken.state)
		}
		if err := c.comparePredicates(taken.state, c.conjuncts, branch.Conjuncts, valuation); err != nil {
			return err
		}
		missing = slices.DeleteFunc(missing, taken.equal)
	}
	// The valuation has only one choice of inputs, so other successors have to be sought.
	for _, wanted := range missing[max(0, len(missing)-soughtSuccessors):] {
		if !c.mayLeadTo(state, wanted) {
			return fmt.Errorf("it lacks the step %s from %v to %v", wanted.action, state, wanted.state)
		}
	}
	return nil
}

func (c comparison) comparePredicates(state value.State, predicates []model.Named, terms []term.Term, valuation term.Valuation) error {
	for i, predicate := range predicates {
		if holds, certain := c.holds(state, predicate); certain && holds != valuation.Holds(terms[i]) {
			return fmt.Errorf("%s is %v in %v", predicate.Name, holds, state)
		}
	}
	return nil
}

type successor struct {
	action string
	state  value.State
}

func (s successor) equal(other successor) bool {
	return s.action == other.action && s.state.Equal(other.state)
}

func (c comparison) successors(state value.State) (list []successor, complete bool) {
	complete = true
	err := c.judge.Successors(c.model.Next, state, func(step eval.Step) bool {
		if step.Error == nil {
			list = append(list, successor{step.Name(), slices.Clone(step.State)})
		}
		complete = step.Error == nil && len(list) < mostSuccessors
		return complete
	})
	if err != nil || !complete && len(list) < mostSuccessors {
		return nil, false // the encoding has one condition for all the errors of a step
	}
	return list, complete
}

func (c comparison) mayLeadTo(state value.State, wanted successor) bool {
	g, exact := c.induction.Graph, true
	is := func(symbolic encoded.SymbolicState, state value.State) term.Term {
		same, limit := symbolic.Is(state)
		exact = exact && limit == nil
		return same
	}
	some := c.induction.Inexact
	for _, branch := range c.induction.Branches {
		if branch.Action == wanted.action {
			some = g.Or(some, g.And(branch.Guard, is(branch.After, wanted.state)))
		}
	}
	possible, certain := c.possible(is(c.induction.Before, state), some)
	return possible || !certain || !exact
}
