// Package certify confirms proofs and bounded passes in a solver that the search did not use. It is
// given nothing but the system, with no optimisation, and the clauses.
package certify

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// Checker holds the clauses that it has confirmed to be invariant. It must be closed.
type Checker struct {
	u                  *unroll.Unrolling
	now, initial, next *unroll.View
	started            term.Term
}

// New returns a checker for the system of a search's task. With integers, it has a fresh Z3.
func New(ctx context.Context, task engine.Task) (*Checker, error) {
	backend := solver.CaDiCaL
	if task.Solver == solver.CaDiCaL {
		backend = solver.Z3
	}
	task.Without, task.Solver = []string{unroll.GuardedWrites, unroll.OneHotSteps}, backend
	u, err := unroll.New(ctx, task)
	if err != nil {
		return nil, err
	}
	c := &Checker{u: u}
	c.now = c.u.View(c.u.FreeState())
	initial, start, err := c.u.Start(c.u.View(nil))
	if err != nil {
		c.Close()
		return nil, err
	}
	c.initial, c.started = c.u.View(initial), c.u.Graph.Any(start.Selectors...)
	return c, nil
}

// Close frees the solver.
func (c *Checker) Close() { c.u.Close() }

// Invariant confirms that the clauses are inductive, given those of earlier calls.
func (c *Checker) Invariant(clauses []engine.Clause) error {
	if err := c.initiation(clauses); err != nil {
		return err
	}
	c.assume(clauses)
	return c.consecution(clauses)
}

// Excludes confirms that the invariant leaves no way to the goal.
func (c *Checker) Excludes(goal system.Goal) error {
	g := c.u.Graph
	return c.refute("do not exclude their goal", g.Any(c.now.Of(goal.State), c.now.Fires(goal.Steps), c.u.View(nil).Fires(goal.Starts)))
}

// Pass says that a goal is not reached within Depth steps, other than by one of its Starts.
type Pass struct {
	Goal  system.Goal
	Depth int
}

// Frames confirms bounded passes. levels[k] has the clauses that hold within k steps; levels[0] is
// not read, and no pass is deeper than the last level. The checker can only be closed afterwards.
func (c *Checker) Frames(levels [][]engine.Clause, passes []Pass) error {
	if err := c.initiation(slices.Concat(levels[1:]...)); err != nil {
		return err
	}
	for level := len(levels) - 1; level >= 0; level-- {
		if level > 0 {
			c.assume(levels[level])
		} else {
			c.u.Solver.Assert(c.started)
			for i, value := range c.initial.Now {
				c.u.Equate(term.True, c.now.Now[i], value)
			}
		}
		if err := c.frame(level, levels, passes); err != nil {
			return err
		}
	}
	return nil
}

// frame checks what must follow from the frame of this level, which the solver holds.
func (c *Checker) frame(level int, levels [][]engine.Clause, passes []Pass) error {
	if level+1 < len(levels) {
		if err := c.consecution(levels[level+1]); err != nil {
			return err
		}
	}
	for _, pass := range passes {
		reached := term.False
		switch pass.Depth {
		case level:
			reached = c.now.Of(pass.Goal.State)
		case level + 1:
			reached = c.now.Fires(pass.Goal.Steps)
		}
		if err := c.refute("do not exclude their goal", reached); err != nil {
			return err
		}
	}
	return nil
}

// initiation must come before assume, because clauses that leave no state would make every query unsatisfiable.
func (c *Checker) initiation(clauses []engine.Clause) error {
	broken := term.False
	for _, clause := range clauses {
		broken = c.u.Graph.Or(broken, c.u.Graph.All(negated(c.initial, clause)...))
	}
	return c.refute("do not hold initially", c.started, broken)
}

func (c *Checker) assume(clauses []engine.Clause) {
	for _, clause := range clauses {
		literals := make([]term.Term, len(clause))
		for i, t := range clause {
			literals[i] = c.now.Of(t)
		}
		c.u.Solver.Assert(literals...)
	}
}

func (c *Checker) consecution(clauses []engine.Clause) error {
	if len(clauses) > 0 && c.next == nil {
		next, _, err := c.u.Step(c.now)
		if err != nil {
			return err
		}
		c.next = c.u.View(next)
	}
	for _, clause := range clauses {
		if err := c.refute("are not inductive", negated(c.next, clause)...); err != nil {
			return err
		}
	}
	return nil
}

func negated(view *unroll.View, clause engine.Clause) []term.Term {
	literals := make([]term.Term, len(clause))
	for i, t := range clause {
		literals[i] = view.Of(t).Not()
	}
	return literals
}

func (c *Checker) refute(otherwise string, assumptions ...term.Term) error {
	if slices.Contains(assumptions, term.False) {
		return nil
	}
	possible, err := c.u.Solver.Satisfiable(assumptions...)
	if possible {
		return errors.New("the lemmas of a proof " + otherwise)
	}
	return err
}
