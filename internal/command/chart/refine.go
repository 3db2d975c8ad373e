package chart

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxValues is far more than anybody can read in a chart.
const maxValues = 100

// initially names the claim about the initial states. No action can have this name.
const initially = "(initially)"

// Run finds every move of the view within options.Depth steps, without listing the states. It
// claims of each action that it makes only the moves found so far, and asks the engines to refute
// that, until they cannot. Each move thus comes from a replayed behaviour.
func Run(ctx context.Context, m *model.Model, view *model.Expr, options check.Options) *result.Result {
	s := &refinement{model: check.WithoutPostconditions(m), view: view, interpreter: eval.New(ctx, m.Spec)}
	r := s.run(ctx, options)
	r.Chart, r.ChartIsBounded = assemble(s.initial, s.moves), s.bounded
	r.Chart.Complete = r.Verdict() == result.VerdictOK && !s.bounded && !s.merged
	return r
}

type refinement struct {
	model       *model.Model
	view        *model.Expr
	interpreter *eval.Interpreter
	// open holds the actions that may have more moves.
	open byAction
	// bounded says that a claim has been confirmed only within the depth.
	bounded bool
	// merged says that one rests on the config's SYMMETRY or VIEW, which promise nothing about the chart's view.
	merged bool

	initial, values []value.Value
	moves           []move
}

func (s *refinement) run(ctx context.Context, options check.Options) *result.Result {
	switch {
	case s.view.Level > model.StateLevel:
		return result.Failed(s.model.Spec, &source.Diagnostic{Class: source.BadConfig, Span: s.view.Span, Message: "a view must be an expression about one state, with no prime or temporal operator"})
	case s.model.Next == nil:
		return result.Failed(s.model.Spec, &source.Diagnostic{Class: source.BadConfig, Message: "the model has no behaviour to draw", Hint: "Give the config a SPECIFICATION, or INIT and NEXT."})
	}
	root, _ := model.Split(s.model.Next)
	s.open = splitByAction(root)
	s.open[initially] = nil
	for {
		question := *s.model
		question.Properties = s.claims()
		r := check.Run(ctx, &question, options)
		refuted, err := s.refine(r)
		switch {
		case err != nil:
			r.Fail(err)
		case len(s.values) > maxValues:
			r.Stopped = fmt.Sprintf("the limit of %d values", maxValues)
			r.Notes = append(r.Notes, "Choose a view that takes fewer values, or a smaller --depth.")
		case refuted && mayGoOn(r):
			continue
		case s.merged:
			r.Notes = append(r.Notes, "States were merged by the config's SYMMETRY or VIEW, so moves may be missing.")
		case r.Verdict() == result.VerdictOK:
			r.Notes = append(r.Notes, "No other value or move occurs within "+narrate.Count(options.Depth, "step")+".")
		}
		return r
	}
}

// mayGoOn allows for undecided properties: a search ends once it has refuted every claim, and the next one decides the rest.
func mayGoOn(r *result.Result) bool {
	return r.Verdict() == result.VerdictOK || r.Verdict() == result.VerdictUnknown && r.Stopped == ""
}

// claims also has the model's property of evaluation errors, which covers the view's.
func (s *refinement) claims() []model.Property {
	claims := slices.DeleteFunc(slices.Clone(s.model.Properties), func(p model.Property) bool { return p.Kind != model.Error })
	build := func(op model.Op, args ...*model.Expr) *model.Expr { return model.Build(op, s.view.Span, args...) }
	among := func(e *model.Expr, known []value.Value) *model.Expr {
		return build(model.In, e, model.Constant(value.NewSet(slices.Clone(known)...), s.view.Span))
	}
	after := build(model.Prime, s.view)
	for _, name := range slices.Sorted(maps.Keys(s.open)) {
		claim := model.Property{Name: name, Kind: model.ActionProperty, Span: s.view.Span}
		if name == initially {
			claim.Initially = among(s.view, s.initial)
		} else {
			known := among(build(model.Tuple, s.view, after), s.pairs(name))
			action := s.open[name]
			if action.Effects&model.Random != 0 {
				action = build(model.AngleAction, action, s.view) // only there does a test of a step try each result
			}
			claim.Step = build(model.Or, build(model.Equal, s.view, after), known, build(model.Not, action))
		}
		claims = append(claims, claim)
	}
	return claims
}

func (s *refinement) pairs(action string) (pairs []value.Value) {
	for _, m := range s.moves {
		if m.action == action {
			pairs = append(pairs, value.NewTuple(m.from, m.to))
		}
	}
	return pairs
}

// refine leaves in the result only what is undecided or wrong with the model, and reports whether a claim was refuted.
func (s *refinement) refine(r *result.Result) (refuted bool, err error) {
	all := r.Properties
	r.Properties = nil
	for _, p := range all {
		switch {
		case p.Status == result.Unknown, p.Status == result.Violated && p.Kind != model.ActionProperty:
			r.Properties = append(r.Properties, p)
		case p.Status == result.Violated:
			refuted, err = true, cmp.Or(err, s.follow(p.Trace, p.Name))
		case p.Kind == model.ActionProperty:
			delete(s.open, p.Name)
			s.bounded = s.bounded || p.Status == result.Bounded && p.Name != initially
			s.merged = s.merged || slices.Contains(p.Assumes, result.AssumesSymmetry) || slices.Contains(p.Assumes, result.AssumesView)
		}
	}
	return refuted, err
}

// follow records the moves of a behaviour whose last step the action can take, whichever name the trace gives it.
func (s *refinement) follow(trace *behaviour.Trace, action string) error {
	var before value.Value
	for i, state := range trace.States {
		now, err := s.interpreter.Value(s.view, state, nil)
		if err != nil {
			return err
		}
		s.values = including(s.values, now)
		if i == 0 {
			s.initial = including(s.initial, now)
		} else if s.add(move{before, now, trace.Actions[i-1].Name}); i == len(trace.Actions) {
			s.add(move{before, now, action})
		}
		before = now
	}
	return nil
}

func (s *refinement) add(m move) {
	if !value.Equal(m.from, m.to) && !slices.ContainsFunc(s.moves, func(known move) bool { return compareMoves(known, m) == 0 }) {
		s.moves = append(s.moves, m)
	}
}
