// Package calculate evaluates constant expressions one at a time, with the definitions given so far.
package calculate

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The module in which expressions stand if there is no spec.
const (
	scratchPath = "_Eval.tla"
	scratchText = `---- MODULE _Eval ----
EXTENDS Integers, Sequences, FiniteSets, Bags, TLC, Randomization, Json, IOUtils, CSV, SequencesExt, FiniteSetsExt, Functions
====`
)

// Session holds the definitions that have been entered.
type Session struct {
	// Job loads the spec, if it names one, and sets the limits of each evaluation.
	Job   job.Job
	Print func(line string)

	definitions []definition
	// announced is a RECURSIVE declaration that waits for its definition.
	announced string
}

type definition struct{ name, text string }

var (
	// definitionHead captures the name in f == , f(x) == and f[x \in S] == , or the symbol in a ** b == .
	definitionHead = regexp.MustCompile(`^\s*(?:RECURSIVE\s[^=≜]*?\s)?(?:(\w+)\s*(?:\([^=≜]*\)|\[.*?\])?|\w+\s*([^\w\s=]+|\\\w+)\s*\w+)\s*(?:==|≜)`)
	declaration    = regexp.MustCompile(`^\s*RECURSIVE\s[^=≜]*$`)
	let            = regexp.MustCompile(`^\s*LET\b`)
	blank          = regexp.MustCompile(`^\s*(\\\*.*)?$`)
)

// Enter takes an expression or a definition. The value is nil for a definition, and if the result has failed.
func (s *Session) Enter(ctx context.Context, line string) (value.Value, *result.Result) {
	head := definitionHead.FindStringSubmatch(line)
	switch {
	case blank.MatchString(line):
		return nil, &result.Result{}
	case declaration.MatchString(line):
		s.announced = line + " "
		return nil, &result.Result{}
	case head == nil || let.MatchString(line):
		return s.evaluate(ctx, s.definitions, line)
	}
	// A new definition of a name takes the place of the old one, so that what uses it follows.
	entered, definitions := definition{head[1] + head[2], s.announced + line}, slices.Clone(s.definitions)
	if i := slices.IndexFunc(definitions, func(d definition) bool { return d.name == entered.name }); i >= 0 {
		definitions[i] = entered
	} else {
		definitions = append(definitions, entered)
	}
	v, r := s.evaluate(ctx, definitions, "TRUE")
	if s.announced = ""; v != nil {
		s.definitions = definitions
	}
	return nil, r
}

func (s *Session) evaluate(ctx context.Context, definitions []definition, expression string) (value.Value, *result.Result) {
	var text strings.Builder
	for _, d := range definitions {
		text.WriteString("LET\n" + d.text + "\nIN\n")
	}
	j := s.Job
	if j.Request.Spec == "" {
		path, _ := filepath.Abs(scratchPath) // Without a working directory the load fails, and says so.
		j.Request.Spec, j.Request.Files = scratchPath, &source.Files{Unsaved: map[string]string{path: scratchText}}
	}
	// A job that passes its limit may be left running, so it shares no variable with this one.
	values := make(chan value.Value, 1)
	j.Question = job.Question{Command: "eval", Expressions: []string{text.String() + expression}, Answer: func(ctx context.Context, m *model.Model) *result.Result {
		v, err := s.value(ctx, m.Spec)
		if err != nil {
			return result.Failed(m.Spec, err)
		}
		values <- v
		return &result.Result{Spec: m.Spec}
	}}
	r := j.Run(ctx)
	if r.Verdict() != result.VerdictOK {
		return nil, r
	}
	return <-values, r
}

func (s *Session) value(ctx context.Context, spec *model.Spec) (value.Value, error) {
	e := new(*spec.Extra[0].Expr)
	// A fault of the whole value belongs to the line, and not to the definitions before it.
	for body := e; body.Op == model.Let; e.Span = body.Span {
		body = body.Args[0]
	}
	if e.Level > model.ConstantLevel && e.Effects&model.Ordered == 0 {
		return nil, &source.Diagnostic{Class: source.BadConfig, Span: e.Span, Message: "this is not a constant expression: it reads a variable",
			Hint: "To see its value in each state of a trace, put it in an ALIAS."}
	}
	in := eval.New(ctx, spec)
	in.Print, in.Progress = s.Print, &eval.Progress{}
	in.Random = rand.New(rand.NewPCG(rand.Uint64(), 0)) //nolint:gosec // RandomElement is no secret.
	return in.Value(e, nil, nil)
}
