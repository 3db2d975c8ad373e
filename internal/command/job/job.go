// Package job takes one question from files to a result. The commands and the suite all ask through it.
package job

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/fathom/fathom/frontend"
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
}

// Question is the work of one command.
type Question struct {
	Command string
	// Expressions are resolved in the root module, and come to Answer in Spec.Extra.
	Expressions []string
	Answer      func(context.Context, *model.Model) *result.Result
}

// Run never fails: whatever goes wrong, a panic too, is in the result.
func (j Job) Run(ctx context.Context) *result.Result {
	start := time.Now()
	if j.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Timeout)
		defer cancel()
	}
	r := j.answer(ctx)
	r.Command, r.Config, r.Elapsed = j.Question.Command, j.Request.Config, time.Since(start)
	return r
}

func (j Job) answer(ctx context.Context) (r *result.Result) {
	start := time.Now()
	r = &result.Result{}
	defer survive(r)
	j.Request.Extra = j.Question.Expressions
	spec, err := frontend.Load(j.Request)
	if err != nil {
		r.Fail(err)
		return r
	}
	r.Spec = spec
	m, err := temporal.Decompose(ctx, spec)
	if err != nil {
		r.Fail(err)
		return r
	}
	loading := time.Since(start)
	if r = j.Question.Answer(ctx, m); r.Stats != nil {
		r.Stats.Load = loading
	}
	return r
}

// Parse says whether a module loads and, if the request names a config or constants, whether they fit it.
func Parse(request frontend.Request, syntaxOnly bool) (r *result.Result) {
	start := time.Now()
	r = &result.Result{Command: "parse"}
	defer survive(r)
	var err error
	if request.Config == "" && len(request.Constants) == 0 {
		err = frontend.Parse(request.Spec, request.Libs, syntaxOnly)
	} else {
		_, err = frontend.Load(request)
	}
	if err != nil {
		r.Fail(err)
	}
	r.Elapsed = time.Since(start)
	return r
}

// survive is deferred to turn a panic into an internal error. Left to Go, it would end the process
// with the exit code of wrong usage.
func survive(r *result.Result) {
	if cause := recover(); cause != nil {
		r.Fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}
