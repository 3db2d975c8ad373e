package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// DidSave starts a check in place of any that still runs.
func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	path, w := pathOf(params.TextDocument.URI), s.snapshot()
	d, open := w.documents[path]
	if !open {
		return nil
	}
	d.spec = w.specOf(path, d.text)
	ctx, cancel := context.WithCancel(s.session)
	s.update(func() {
		s.cancelCheck()
		s.state.documents[path], s.cancelCheck = d, cancel
		if isConfig(path) {
			s.state.lastConfig[d.spec] = path
		}
	})
	if request := s.snapshot().request(path); !s.options.NoCheck && request.Spec != "" {
		go s.check(ctx, request)
	}
	return nil
}

func (s *server) check(ctx context.Context, request frontend.Request) {
	r := job.Job{Request: request, Question: job.Check(s.options.Search), Timeout: s.options.Timeout, MaxMemory: s.options.Search.MaxMemory}.Run(ctx)
	found, superseded := findings(request.Spec, r), false
	s.update(func() {
		if superseded = ctx.Err() != nil; !superseded {
			s.state.findings = found
		}
	})
	summary := narrate.Summary(r)
	if superseded {
		summary = "The check was cancelled."
	} else if r.Spec == nil && len(r.Diagnostics) > 0 {
		summary = "Not checked: " + r.Diagnostics[0].Message + "."
	}
	s.log(protocol.MessageTypeInfo, filepath.Base(request.Spec)+": "+summary)
}

// findings leaves out the faults of loading, which are shown as they are typed.
func findings(spec string, r *result.Result) diagnostics {
	all := diagnostics{}
	if r.Spec == nil {
		return all
	}
	for _, fault := range r.Diagnostics {
		all.add(spec, faultRemark(fault))
	}
	for _, warning := range r.Warnings {
		all.add(spec, warningRemark(warning.Warning))
	}
	if r.Verdict() == result.VerdictUnknown {
		all.add(spec, remark{severity: protocol.DiagnosticSeverityInformation, code: "unknown", message: narrate.Summary(r)})
	}
	for _, p := range r.Properties {
		switch {
		case p.Status == result.Violated:
			all.add(spec, violation(r.Spec, p))
		case p.Status == result.Unknown && p.Kind != model.Error && p.Kind != model.Deadlock:
			all.add(spec, remark{severity: protocol.DiagnosticSeverityInformation, span: p.Span, code: "unknown", message: p.Name + " is undecided: " + narrate.Outcome(p)})
		}
	}
	return all
}

// violation stands at the property, and has the steps of the trace as related places.
func violation(spec *model.Spec, p result.Property) remark {
	r := remark{severity: protocol.DiagnosticSeverityError, span: p.Place(), code: string(p.Kind), message: narrate.Headline(p)}
	if p.Trace == nil {
		return r
	}
	home := source.Span{File: spec.Origin.Modules[0]}
	relate := func(span source.Span, message string) {
		for _, place := range []source.Span{span, r.span, home} {
			if fileOf(place) != "" {
				r.related = append(r.related, protocol.DiagnosticRelatedInformation{Location: locationOf(place), Message: message})
				return
			}
		}
	}
	story := narrate.Tell(spec, p)
	for _, step := range story.Steps {
		relate(stepSpan(spec, p.Trace, step.Number), describe(step))
	}
	if story.Loop != nil {
		relate(r.span, story.Loop.Closing)
	}
	if story.Error != nil {
		r.message += ": " + faultRemark(story.Error).message
	}
	for i, reason := range story.Reasons {
		relate(p.Trace.Reasons[i].Span, strings.TrimSuffix("This is false: "+reason.Text+", where "+listed(reason.Bindings), ", where "))
	}
	return r
}

// stepSpan is the action of a step, or for step 0 the definition of the initial states.
func stepSpan(spec *model.Spec, trace *behaviour.Trace, number int) source.Span {
	switch {
	case number > 0:
		return trace.Actions[number-1].Span
	case spec.Init != nil:
		return spec.Init.Span
	case spec.Specification != nil:
		return spec.Specification.Span
	}
	return source.Span{}
}

func describe(step narrate.Step) string {
	var parts []string
	for _, change := range step.Changes {
		switch {
		case change.Before == "":
			parts = append(parts, change.Path+" gains "+change.After)
		case change.After == "":
			parts = append(parts, change.Path+" loses "+change.Before)
		default:
			parts = append(parts, change.Path+" = "+change.After)
		}
	}
	if step.Number == 0 {
		parts = []string{listed(step.State)}
	}
	return strings.TrimSuffix(fmt.Sprintf("%d. %s: %s", step.Number, step.Title, strings.Join(parts, "; ")), ": ")
}

func listed(assignments []narrate.Assignment) string {
	var parts []string
	for _, a := range assignments {
		parts = append(parts, a.Path+" = "+a.Value)
	}
	return strings.Join(parts, "; ")
}
