package job

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/command/audit"
	"github.com/fathom/fathom/internal/command/chart"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/conform"
	"github.com/fathom/fathom/internal/command/crosscheck"
	"github.com/fathom/fathom/internal/command/induct"
	"github.com/fathom/fathom/internal/command/lint"
	"github.com/fathom/fathom/internal/command/simulate"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Check asks whether a property is violated: within a depth or, with options.Prove, at all.
func Check(options check.Options) Question {
	command := "check"
	if options.Prove {
		command = "prove"
	}
	return Question{Command: command, Search: &options, Answer: func(ctx context.Context, m *model.Model) *result.Result {
		r := check.Run(ctx, m, options)
		r.Warn(lint.Contradictions(m)...)
		return r
	}}
}

// Induct asks whether the conjunction of the candidate's predicates is inductive, and implies the others.
func Induct(candidate, implies []string, maxSize int, options check.Options) Question {
	return Question{
		Command: "induct", Expressions: slices.Concat(candidate, implies), Search: &options,
		Answer: func(ctx context.Context, m *model.Model) *result.Result {
			resolved := m.Spec.Extra
			return induct.Run(ctx, m, induct.Options{Candidate: resolved[:len(candidate)], Implies: resolved[len(candidate):], MaxSize: maxSize, Search: options})
		},
	}
}

// Crosscheck asks whether the encoding, the interpreter and a run of TLC agree.
func Crosscheck(options crosscheck.Options) Question {
	return question("crosscheck", crosscheck.Run, options)
}

// Simulate asks whether a random behaviour violates a property.
func Simulate(options simulate.Options) Question { return question("simulate", simulate.Run, options) }

// Conform asks whether a log is a behaviour of the spec.
func Conform(options conform.Options) Question { return question("conform", conform.Run, options) }

func question[Options any](command string, run func(context.Context, *model.Model, Options) *result.Result, options Options) Question {
	return Question{Command: command, Answer: func(ctx context.Context, m *model.Model) *result.Result { return run(ctx, m, options) }}
}

// Audit asks whether a pass means anything.
func Audit(options check.Options, mutate bool) Question {
	return Question{Command: "audit", Answer: func(ctx context.Context, m *model.Model) *result.Result {
		return audit.Run(ctx, m, options, mutate)
	}}
}

// Graph asks how the actions move a view, which is an expression.
func Graph(view string, options check.Options) Question {
	return Question{Command: "graph", Expressions: []string{view}, Answer: func(ctx context.Context, m *model.Model) *result.Result {
		return chart.Run(ctx, m, m.Spec.Extra[0].Expr, options)
	}}
}
