package ic3

import (
	"context"
	"errors"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/unroll"
	"github.com/fathom/fathom/solver"
)

// A checker confirms proofs in a solver that the search does not use. It is given nothing but the
// system, with no optimisation, and the invariant.
type checker struct {
	task engine.Task

	u             *unroll.Unrolling // nil until the first proof
	view          *unroll.View
	initial, next unroll.State
	started       term.Term
	checked       int // how many cubes of the invariant
}

func (c *checker) close() {
	if c.u != nil {
		c.u.Close()
	}
}

func (c *checker) load(ctx context.Context) error {
	task := c.task
	task.Without, task.Solver = []string{unroll.GuardedWrites, unroll.OneHotSteps}, solver.CaDiCaL
	if c.task.Solver == solver.CaDiCaL {
		task.Solver = solver.Z3
	}
	circuit, err := unroll.NewCircuit(ctx, task)
	if err != nil {
		return err
	}
	c.u = circuit.Unroll(ctx)
	c.view = c.u.View(c.u.Anywhere())
	return nil
}

func (c *checker) loadStep() error {
	initial, start, err := c.u.Start(c.u.View(nil))
	if err != nil {
		return err
	}
	c.initial, c.started = initial, c.u.Graph.Any(start.Selectors...)
	c.next, _, err = c.u.Step(c.view)
	return err
}

// check confirms that the cubes stay out of reach, and that the goal lies within them. Each call's
// invariant must extend that of the call before.
func (c *checker) check(ctx context.Context, invariant []cube, goal system.Goal) error {
	if c.u == nil {
		if err := c.load(ctx); err != nil {
			return err
		}
	}
	if err := c.checkCubes(invariant[c.checked:]); err != nil {
		return err
	}
	c.checked = len(invariant)
	return c.refute("does not exclude its goal", c.u.Graph.Or(c.view.Of(goal.State), c.view.Fires(goal.Steps)))
}

func (c *checker) checkCubes(cubes []cube) error {
	if len(cubes) > 0 && c.next == nil {
		if err := c.loadStep(); err != nil {
			return err
		}
	}
	// This comes first, because cubes that leave no state at all would make every query unsatisfiable.
	initially := term.False
	for _, excluded := range cubes {
		initially = c.u.Graph.Or(initially, c.u.Graph.All(excluded.in(c.initial)...))
	}
	if err := c.refute("does not hold initially", c.started, initially); err != nil {
		return err
	}
	for _, excluded := range cubes {
		c.u.Solver.Assert(excluded.outside(c.view.Now)...)
	}
	for _, excluded := range cubes {
		if err := c.refute("is not inductive", excluded.in(c.next)...); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) refute(otherwise string, assumptions ...term.Term) error {
	possible, err := c.u.Solver.Satisfiable(assumptions...)
	if possible {
		return errors.New("the invariant that ic3 found " + otherwise)
	}
	return err
}
