// Package engine is what the search engines share: the task, and the board on which they post results.
package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
)

// Unlimited is the depth of a goal that is searched until it is reached or proved out of reach.
const Unlimited = math.MaxInt32

// Engine works on the open goals of a board, and posts what it learns. It returns nil when it has
// no more to add or ctx ends, at once. Returning says nothing about any goal.
type Engine func(ctx context.Context, task Task, board *Board) error

// ErrGaveUp wraps the reason why an engine cannot go on, such as integers that it cannot handle
// or a lack of memory. Any other error from an Engine is a fault in fathom.
var ErrGaveUp = errors.New("gave up")

// ErrMemory is the reason why an engine gives up when it has used up Task.MaxMemory.
var ErrMemory = errors.New("the memory limit")

// ErrGaveUpAtMemory is what such an engine returns.
var ErrGaveUpAtMemory = fmt.Errorf("%w: %w", ErrGaveUp, ErrMemory)

// Recover turns a panic into an error when it is deferred, so that no goroutine can end the process.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v\n%s", cause, debug.Stack())
	}
}

// Task is one system with the goals to search it for. The board numbers goals as Goals does.
type Task struct {
	System *system.System
	Goals  []Goal

	// Solver is "z3", "cadical", or empty for the best one that can solve the system.
	Solver    string
	Workers   int
	MaxMemory int64 // in bytes
	// Pause, if set, is called between pieces of work, also from inside a long solver call, and blocks
	// while other engines have the turn.
	Pause func()
	// Cores, if set, says how many of the Workers an engine should use for its next piece of work.
	Cores func() int
	// Listed, if set, is told now and then how far an engine that lists states has got.
	Listed func(Listing)
	// Effort, if set, limits the search for lassos.
	Effort *Effort
	// Seed tells copies of one engine apart. The first copy has 0.
	Seed uint64
	// Without names optimisations to switch off, so that tests can confirm that they change no verdict.
	Without []string
}

// Effort says how far a liveness engine goes: to Depth steps in any case, and further only within a
// counted amount of work, so that the verdict does not depend on the clock.
type Effort struct {
	Depth int
	// States is that amount for the engines that list states. The others have their own.
	States int64
}

// Listing is how far an engine has got in listing the states.
type Listing struct {
	// States counts the distinct states stored, and Frontier those of them that are not yet expanded.
	States, Frontier int64
	// Complete says that States counts all that are reachable, up to the reductions in use.
	Complete bool
}

// Uses reports whether an optimisation is switched on.
func (t Task) Uses(optimisation string) bool { return !slices.Contains(t.Without, optimisation) }

// Poll is called between pieces of work. It blocks while other engines have the turn, and returns the error of ctx.
func (t Task) Poll(ctx context.Context) error {
	if t.Pause != nil {
		t.Pause()
	}
	return ctx.Err()
}

// Goal is a safety goal or, if Lasso is set, a liveness goal.
type Goal struct {
	Safety system.Goal
	Lasso  *system.Formula
}
