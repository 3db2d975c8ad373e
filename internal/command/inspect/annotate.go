package inspect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// printingEngine is the one engine that evaluates the spec itself.
const printingEngine = "explore"

// Annotate gives each trace of a result its aliases. If there is an output, it also takes the steps of
// each trace again, so that they print. It changes no verdict.
func Annotate(ctx context.Context, m *model.Model, r *result.Result, out *Output) {
	prints := out != nil && m.Effects()&model.Prints != 0
	var silent []string
	for _, p := range r.Properties {
		if p.Engine != "" && p.Engine != printingEngine && !slices.Contains(silent, p.Engine) {
			silent = append(silent, p.Engine)
		}
		if p.Trace == nil || len(p.Trace.States) == 0 {
			continue
		}
		if err := alias(ctx, m.Spec, p.Trace); err != nil && ctx.Err() == nil {
			r.Notes = append(r.Notes, fmt.Sprintf("The trace of %s shows the variables, because the ALIAS fails: %v.", p.Name, err))
		}
		// A model that reads counts or registers has no meaning outside the search, and has printed there.
		if prints && m.Effects()&model.ReadsOrder == 0 {
			reprint(ctx, m, p, out.section("Printed along the trace of "+p.Name+":"))
		}
	}
	if prints && len(silent) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Answers came from %s, where Print and PrintT print nothing. "+
			"With --engine %s, the whole search prints.", strings.Join(silent, " and "), printingEngine))
	}
}

// alias evaluates the ALIAS on each state and the one after it. As in TLC, the last state stutters.
func alias(ctx context.Context, spec *model.Spec, trace *behaviour.Trace) error {
	if spec.Alias == nil {
		return nil
	}
	in, aliases := eval.New(ctx, spec), make([]*value.Func, len(trace.States))
	in.Progress = &eval.Progress{}
	in.Progress.Follow(trace.States)
	for i, state := range trace.States {
		next := trace.States[min(i+1, len(trace.States)-1)]
		if trace.Loop != nil && i+1 == len(trace.States) {
			next = trace.States[trace.Loop.To]
		}
		in.Progress.Locate(state)
		v, err := in.Value(spec.Alias, state, next)
		if err != nil {
			return err
		}
		if aliases[i], _ = v.(*value.Func); aliases[i] == nil || !aliases[i].IsRecord() {
			return &source.Diagnostic{Span: spec.Alias.Span, Message: "its value is not a record"}
		}
	}
	trace.Aliases = aliases
	return nil
}

// reprint evaluates each step of a trace, and the property on it. The trace has been replayed before, so
// only the printing is of interest, and not the values or the errors.
func reprint(ctx context.Context, m *model.Model, p result.Property, out *Output) {
	judge, trace := replay.NewJudge(ctx, m), p.Trace
	judge.Progress = &eval.Progress{}
	judge.Progress.Follow(trace.States)
	step := 0
	judge.Print = func(line string) { out.Print(fmt.Sprintf("step %d: %s", step, line)) }
	var from value.State
	for ; step < len(trace.States); step++ {
		to, formula := trace.States[step], m.Next
		if step == 0 {
			formula = m.Init
		}
		_ = judge.Towards(formula, from, to, func(s eval.Step) bool {
			return s.Error != nil || step > 0 && s.Name() != trace.Actions[step-1].Name
		})
		for _, property := range m.Properties {
			if property.Name == p.Name && property.Kind == p.Kind && p.Kind != model.Liveness && p.Kind != model.Deadlock {
				_, _ = judge.Breaks(property, from, to)
			}
		}
		from = to
	}
	if len(trace.Actions) == len(trace.States) || p.Kind == model.Deadlock {
		_ = judge.Successors(m.Next, from, func(s eval.Step) bool { return s.Error == nil })
	}
}
