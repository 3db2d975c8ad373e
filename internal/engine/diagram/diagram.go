// Package diagram searches a system with binary decision diagrams. Their size depends on the structure
// of the states and not on their number, so it proves safety and liveness far beyond any table, or
// else gives up early.
//
//   - Saturation finds the reachable states, and a breadth-first search gives shortest traces and
//     bounded passes: attempt.go and safety.go. A search backwards from the goals may end first (backward.go).
//   - Liveness multiplies the system with a symbolic tableau (product.go), and looks for fair cycles
//     as Emerson and Lei do (fair.go). Its lassos need not be shortest.
//   - The first order of the variables comes from the circuit (order.go). When the diagrams have grown,
//     the states so far are sifted (reorder.go), and a search in the new order replaces the old one if it overtakes it.
//
// It handles no integer terms. Every decision is taken by counted steps and nodes.
package diagram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/engine"
)

// The engines' names on the board.
const (
	Name       = "bdd"
	CyclesName = "bdd-cycles"
)

// The optimisations that Task.Without can name.
const (
	// Ordering arranges the variables by the actions that touch them. Without it they stay as declared.
	Ordering = "bdd-ordering"
	// Sifting improves the order from the states that have been reached.
	Sifting = "bdd-sifting"
	// Backward also searches from the safety goals, for an invariant that needs no reachable states.
	Backward = "bdd-backward"
	// Saturation finds the reachable states. Without it the breadth-first search does.
	Saturation = "saturation"
)

// Run is an engine.Engine for both safety and liveness goals. If the task has an Effort it leaves
// liveness to Cycles.
func Run(ctx context.Context, task engine.Task, board *engine.Board) error {
	return newProblem(task, board).solve(ctx)
}

// Cycles is an engine.Engine for the liveness goals of a task that has an Effort. It shares no work
// with Run, so what it can do within its steps does not depend on when safety goals are settled.
func Cycles(ctx context.Context, task engine.Task, board *engine.Board) error {
	if task.Effort == nil {
		return nil
	}
	p := newProblem(task, board)
	p.name, p.safety, p.liveness, p.maxSteps = CyclesName, false, true, effortSteps
	return p.solve(ctx)
}

// A problem is what outlasts a change of order.
type problem struct {
	task   engine.Task
	board  *engine.Board
	tuning tuning
	limits bdd.Limits
	name   string
	// safety and liveness say which goals are still to be searched.
	safety, liveness bool
	// spent counts the steps of all attempts, and listed the most states that any has reached.
	spent, maxSteps, listed int64
	coding                  *coding
	// touched holds the fields that each action reads or writes.
	touched []fieldSet
	// reachable marks the safety goals that some state is known to reach.
	reachable []bool
}

var errTooLarge = errors.New("the decision diagrams grow too large")

func newProblem(task engine.Task, board *engine.Board) *problem {
	return &problem{
		task: task, board: board, tuning: defaultTuning(), name: Name, safety: true, liveness: task.Effort == nil, maxSteps: math.MaxInt64,
		coding: newCoding(task.System), reachable: make([]bool, len(task.Goals)),
	}
}

func (p *problem) solve(ctx context.Context) error {
	task, t := p.task, p.tuning
	if task.System.HasIntegers() {
		return fmt.Errorf("%w: decision diagrams cannot hold unbounded integers", engine.ErrGaveUp)
	}
	p.limits = bdd.Limits{Nodes: t.nodes, Garbage: t.garbage, Poll: func() error { return task.Poll(ctx) }}
	if task.MaxMemory > 0 {
		p.limits.Nodes = int(min(int64(t.nodes), task.MaxMemory/bdd.BytesPerNode))
	}
	err := p.search()
	switch {
	case err == nil || ctx.Err() != nil:
		return nil
	case errors.Is(err, bdd.ErrNodes) && p.limits.Nodes < t.nodes:
		return engine.ErrGaveUpAtMemory
	}
	return fmt.Errorf("%w: %w", engine.ErrGaveUp, errTooLarge)
}

func (p *problem) search() error {
	order, err := p.firstOrder()
	if err != nil {
		return err
	}
	a, err := p.newAttempt(order, p.tuning.buildSteps)
	for err == nil && a.isWanted() {
		if err = a.do(a.proceed); err == nil && a.isWanted() {
			if a.isSlowerThanListing() {
				return errTooLarge
			}
			a, err = a.reordered()
		}
	}
	return cmp.Or(err, a.gaveUp)
}

func (p *problem) newAttempt(order []block, buildSteps int64) (*attempt, error) {
	a := &attempt{problem: p, order: order, space: newSpace(p.task.System, p.coding, order, p.limits)}
	return a, a.do(func() { a.begin(buildSteps) })
}

func (p *problem) firstOrder() ([]block, error) {
	actions, writes, ok := p.coding.dependencies(p.task.System)
	if !ok || len(p.task.System.Vars) > maxBits {
		return nil, errTooLarge
	}
	p.touched = actions
	blocks := p.coding.blocks(p.task.System.Words, actions)
	if !p.task.Uses(Ordering) {
		return blocks, nil
	}
	return arrange(blocks, hyperedges(blocks, len(p.coding.fields), slices.Concat(actions, writes))), nil
}
