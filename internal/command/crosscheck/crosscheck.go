// Package crosscheck compares the encoding, the interpreter, the solver and a run of TLC with each other.
//
// Where two parts of fathom differ, that is a fault in fathom. Where a log or a trace differs from
// them, that is a mismatch.
package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/memory"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// DefaultBudget is the number of states after which the interpreter leaves the count to the circuit.
const DefaultBudget = 300_000

// statesBesideTrace ends both counts when the run is about a trace, whose model need not be finite.
const statesBesideTrace = 20_000

// Options say what to compare. A time limit comes through the context.
type Options struct {
	// Depth is the greatest number of steps to count states for. If it is nil, all states are counted.
	Depth *int
	// Budget is in states; 0 means DefaultBudget.
	Budget int64
	// TLCLog and Trace are the paths of TLC's output and of an ITF trace. Either may be empty.
	TLCLog, Trace string
	// Search gives the resources, and TrustConfig, which counts as TLC does by merging states by SYMMETRY and VIEW.
	Search check.Options
}

type comparer struct {
	Options
	model  *model.Model
	result *result.Result
	// depth and maxStates end the count: after so many steps, and after the level with so many states.
	depth     int
	maxStates int64
	// within holds the number of distinct states within each number of steps.
	within []int64
	// ledger has the interpreter's results.
	ledger *engine.Ledger[unreplayed]
	// gaveUp is why the interpreter could not list all the states that were asked for, or nil.
	gaveUp error
}

// Run counts the states on both sides, compares the verdicts, and checks a log or a trace.
func Run(ctx context.Context, m *model.Model, options Options) *result.Result {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	options.Search.Workers = cmp.Or(options.Search.Workers, runtime.GOMAXPROCS(0))
	options.Search.MaxMemory = cmp.Or(options.Search.MaxMemory, memory.Available()/2)
	return result.Collect(m.Spec, func(r *result.Result) error {
		c := &comparer{Options: options, model: m, result: r, depth: engine.Unlimited}
		return c.run(ctx)
	})
}

func (c *comparer) run(ctx context.Context) error {
	log, err := c.readLog()
	if err != nil || c.TLCLog != "" && log == nil {
		return err
	}
	if holds, err := check.Assumptions(ctx, c.model.Spec, c.result); !holds {
		if err == nil && log != nil {
			c.compareAssumptions(log)
		}
		return err
	}
	if err := c.replayTrace(ctx); err != nil {
		return err
	}
	if log != nil && log.Violation != nil && falsePostcondition(log) == "" {
		if err := c.replayLog(ctx, log.Violation); err != nil {
			return err
		}
	}
	c.limitCount(log)
	err = c.countAll(ctx)
	if err == nil {
		err = c.compareEngines(ctx)
	}
	if log != nil && c.result.States != nil {
		c.compareCounts(log)
		err = cmp.Or(err, c.comparePass(ctx, log))
		c.compareFalsePostcondition(ctx, log)
	}
	c.noteUncomparedPostconditions()
	if len(c.result.Comparisons) == 0 {
		return cmp.Or(err, c.gaveUp)
	}
	return err
}

func (c *comparer) differs() bool {
	return slices.ContainsFunc(c.result.Comparisons, func(x result.Comparison) bool { return x.Differs })
}

func (c *comparer) add(subject string, differs bool, format string, args ...any) *result.Comparison {
	c.result.Comparisons = append(c.result.Comparisons, result.Comparison{Subject: subject, Differs: differs, Detail: fmt.Sprintf(format, args...)})
	return &c.result.Comparisons[len(c.result.Comparisons)-1]
}

func (c *comparer) note(format string, args ...any) {
	c.result.Notes = append(c.result.Notes, fmt.Sprintf(format, args...))
}

// contradiction records that two parts of fathom differ.
func (c *comparer) contradiction(subject, format string, args ...any) error {
	return &source.Diagnostic{
		Class: source.Internal, Message: subject + ": " + c.add(subject, true, format, args...).Detail,
		Hint: "This is a fault in fathom. Please report it with the spec and the config.",
	}
}

func read(path string) (*source.File, error) {
	const maxSize = 256 << 20
	file, fault := source.Read(path, maxSize)
	if fault != nil {
		fault.Class = source.BadConfig
		return nil, fault
	}
	return file, nil
}

func steps(n int) string { return narrate.Count(n, "step") }
