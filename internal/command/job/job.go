// Package job takes one question from files to a result. The commands and the suite all ask through it.
package job

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/constants"
	"github.com/fathom/fathom/internal/command/inspect"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/memory"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Job is a question about the model that a request loads.
type Job struct {
	Request  frontend.Request
	Question Question
	// Timeout, if not 0, limits the whole job.
	Timeout time.Duration
	// MaxMemory limits the whole process, in bytes; 0 means what the machine has.
	MaxMemory int64
	// Output, if set, takes what the spec prints along the traces of the result.
	Output *inspect.Output
}

// Question is the work of one command.
type Question struct {
	Command string
	// Expressions are resolved in the root module, and come to Answer in Spec.Extra.
	Expressions []string
	Answer      func(context.Context, *model.Model) *result.Result
	// Search is set if the question can be asked for open constants. It has the options that Answer uses.
	Search *check.Options
}

// After a limit or a signal, a job has a grace period to return its partial result. That is shorter
// after the memory limit, since the job may still be allocating.
const (
	grace       = 600 * time.Millisecond
	memoryGrace = 250 * time.Millisecond
)

// Run never fails: whatever goes wrong, a panic too, is in the result.
func (j Job) Run(ctx context.Context) *result.Result { return j.limited(ctx, j.answer) }

// Parse says whether a module loads and, if the request names a config or constants, whether they fit it.
func (j Job) Parse(ctx context.Context, syntaxOnly bool) *result.Result {
	j.Question.Command = "parse"
	return j.limited(ctx, func(context.Context, *atomic.Pointer[model.Spec]) *result.Result {
		var err error
		if j.Request.Config == "" && len(j.Request.Constants) == 0 {
			err = frontend.Parse(j.Request.Spec, j.Request.Libs, syntaxOnly)
		} else {
			_, err = frontend.Load(j.Request)
		}
		if err != nil {
			return result.Failed(nil, err)
		}
		return &result.Result{}
	})
}

// work stores the spec once it has loaded, so that a result can name it even if the work never returns.
type work func(ctx context.Context, loaded *atomic.Pointer[model.Spec]) *result.Result

// limited runs the work under the job's limits.
func (j Job) limited(ctx context.Context, do work) *result.Result {
	start := time.Now()
	if j.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Timeout)
		defer cancel()
	}
	if j.MaxMemory == 0 {
		j.MaxMemory = memory.Available()
	}
	ctx, cancel := memory.Limit(ctx, j.MaxMemory)
	defer cancel()
	r := await(ctx, do)
	if r.Stopped != "" && errors.Is(context.Cause(ctx), engine.ErrMemory) {
		r.Fail(engine.ErrMemory)
	}
	r.Command, r.Config, r.Elapsed = j.Question.Command, j.Request.Config, time.Since(start)
	return r
}

// await abandons work that has not returned by the end of the grace period.
func await(ctx context.Context, do work) *result.Result {
	var loaded atomic.Pointer[model.Spec]
	answered := make(chan *result.Result, 1)
	go func() {
		r, err := do.recovering(ctx, &loaded)
		if err != nil {
			r = result.Failed(loaded.Load(), fmt.Errorf("panic: %w", err))
		}
		answered <- r
	}()
	select {
	case r := <-answered:
		return r
	case <-ctx.Done():
	}
	wait := grace
	if errors.Is(context.Cause(ctx), engine.ErrMemory) {
		wait = memoryGrace
	}
	select {
	case r := <-answered:
		return r
	case <-time.After(wait):
		return result.Failed(loaded.Load(), ctx.Err())
	}
}

// recovering returns a panic as an error. Left to Go, it would end the process with the exit code of wrong usage.
func (do work) recovering(ctx context.Context, loaded *atomic.Pointer[model.Spec]) (r *result.Result, err error) {
	defer engine.Recover(&err)
	return do(ctx, loaded), nil
}

func (j Job) answer(ctx context.Context, loaded *atomic.Pointer[model.Spec]) *result.Result {
	start := time.Now()
	j.Request.Extra = j.Question.Expressions
	spec, err := frontend.Load(j.Request)
	if err != nil {
		return result.Failed(nil, err)
	}
	loaded.Store(spec)
	if len(spec.Open) > 0 {
		return constants.Run(ctx, spec, constants.Question{Search: j.Question.Search, Answer: func(ctx context.Context, m *model.Model) *result.Result {
			return j.ask(ctx, m, 0)
		}})
	}
	m, err := temporal.Decompose(ctx, spec)
	if err != nil {
		return result.Failed(spec, err)
	}
	return j.ask(ctx, m, time.Since(start))
}

func (j Job) ask(ctx context.Context, m *model.Model, loading time.Duration) *result.Result {
	r := j.Question.Answer(ctx, m)
	if r.Stats != nil {
		r.Stats.Load = loading
	}
	inspect.Annotate(ctx, m, r, j.Output)
	return r
}
