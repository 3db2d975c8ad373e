package report

import (
	"encoding/json"
	"io"
	"time"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Format is the version of the JSON. Within one version, fields are added but never renamed or removed.
const Format = 1

// Document is a result in the shape that scripts read.
type Document struct {
	Format      int               `json:"format"`
	Verdict     result.Verdict    `json:"verdict"`
	Properties  []jsonProperty    `json:"properties"`
	Warnings    []jsonWarning     `json:"warnings"`
	Diagnostics []jsonDiagnostic  `json:"diagnostics"`
	Notes       []string          `json:"notes,omitempty"`
	Stopped     string            `json:"stopped,omitempty"`
	States      *result.States    `json:"states,omitempty"`
	Listed      *result.Listed    `json:"listed,omitempty"`
	Simulation  *jsonSimulation   `json:"simulation,omitempty"`
	Comparisons []jsonComparison  `json:"comparisons,omitempty"`
	Actions     []jsonFiring      `json:"actions,omitempty"`
	Mutants     []jsonMutant      `json:"mutants,omitempty"`
	Instances   []result.Instance `json:"instances,omitempty"`
	Missing     []string          `json:"missing_conjuncts,omitempty"`
	Log         *jsonLog          `json:"log,omitempty"`
	Stats       *jsonStats        `json:"stats,omitempty"`
	Seconds     float64           `json:"seconds"`
}

type jsonPlace struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

type jsonProperty struct {
	Name       string              `json:"name"`
	Kind       model.Kind          `json:"kind"`
	Status     result.Status       `json:"status"`
	Depth      *int                `json:"depth,omitempty"`
	Engine     string              `json:"engine,omitempty"`
	Seconds    float64             `json:"seconds"`
	Assumes    []string            `json:"assumes,omitempty"`
	LastAction string              `json:"last_action,omitempty"`
	Obligation *result.Obligation  `json:"obligation,omitempty"`
	FirstState result.Reachability `json:"first_state,omitempty"`
	Constants  map[string]string   `json:"constants,omitempty"`
	Trace      *jsonTrace          `json:"trace,omitempty"`
}

type jsonTrace struct {
	Steps    int             `json:"steps"`
	Shortest bool            `json:"shortest"`
	Loop     *int            `json:"loop"`
	Actions  []jsonAction    `json:"actions"`
	Error    *jsonDiagnostic `json:"error,omitempty"`
	Aliases  []string        `json:"aliases,omitempty"`
	ITF      json.RawMessage `json:"itf"`
}

type jsonAction struct {
	Name string   `json:"name"`
	Args []string `json:"args,omitempty"`
	// These place a step in a PlusCal algorithm.
	Label     string `json:"label,omitempty"`
	Process   string `json:"process,omitempty"`
	Procedure string `json:"procedure,omitempty"`
	jsonPlace
}

type jsonWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	jsonPlace
	Trace *jsonTrace `json:"trace,omitempty"`
}

type jsonComparison struct {
	Subject string     `json:"subject"`
	Agrees  bool       `json:"agrees"`
	Detail  string     `json:"detail"`
	Trace   *jsonTrace `json:"trace,omitempty"`
}

type jsonDiagnostic struct {
	Message string `json:"message"`
	jsonPlace
	Hint string `json:"hint,omitempty"`
}

type jsonStats struct {
	Bits          int          `json:"bits"`
	Gates         int          `json:"gates"`
	Actions       int          `json:"actions"`
	Widenings     int          `json:"widenings"`
	LoadSeconds   float64      `json:"load_seconds"`
	EncodeSeconds float64      `json:"encode_seconds"`
	Engines       []jsonEngine `json:"engines,omitempty"`
}

type jsonEngine struct {
	Name        string  `json:"name"`
	CoreSeconds float64 `json:"core_seconds"`
	Depth       int     `json:"depth"`
	States      int64   `json:"states,omitempty"`
}

type jsonSimulation struct {
	Traces int `json:"traces"`
	Depth  int `json:"depth"`
	Seed   int `json:"seed"`
}

// WriteJSON writes one indented JSON value.
func WriteJSON[Document any](out io.Writer, document Document) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// NewDocument converts a result.
func NewDocument(r *result.Result) Document {
	document := Document{
		Format: Format, Verdict: r.Verdict(), Notes: narrate.Notes(r), Stopped: r.Stopped, Listed: r.Listed, Seconds: Seconds(r.Elapsed),
		Properties: convert(r.Properties, func(p result.Property) jsonProperty { return propertyJSON(r.Spec, p) }),
		Instances:  r.Instances, Missing: r.Missing, States: r.States, Log: logJSON(r),
		Diagnostics: convert(r.Diagnostics, diagnosticJSON),
		Warnings: convert(r.Warnings, func(w result.Warning) jsonWarning {
			return jsonWarning{Code: w.Code, Message: w.Message, jsonPlace: placeJSON(w.Span), Trace: traceJSON(r.Spec, w.Trace)}
		}),
		Comparisons: convert(r.Comparisons, func(c result.Comparison) jsonComparison {
			return jsonComparison{Subject: c.Subject, Agrees: !c.Differs, Detail: c.Detail, Trace: traceJSON(r.Spec, c.Trace)}
		}),
	}
	if s := r.Stats; s != nil {
		document.Stats = &jsonStats{s.Bits, s.Gates, s.Actions, s.Widenings, Seconds(s.Load), Seconds(s.Encode), convert(s.Engines, engineJSON)}
	}
	if s := r.Simulation; s != nil {
		document.Simulation = &jsonSimulation{s.Traces, s.Depth, s.Seed}
	}
	document.addAudit(r)
	return document
}

func engineJSON(e result.EngineStats) jsonEngine {
	return jsonEngine{e.Name, Seconds(e.CoreTime), e.Depth, e.States}
}

func propertyJSON(spec *model.Spec, p result.Property) jsonProperty {
	property := jsonProperty{
		Name: p.Name, Kind: p.Kind, Status: p.Status, Engine: p.Engine, Assumes: p.Assumes, Seconds: Seconds(p.Elapsed),
		FirstState: p.FirstState, Constants: constantsJSON(p.Constants),
		LastAction: p.LastAction, Obligation: p.Obligation, Trace: traceJSON(spec, p.Trace),
	}
	if p.Status == result.Bounded || p.Status == result.Unknown {
		property.Depth = &p.Depth
	}
	return property
}

func constantsJSON(constants []behaviour.Binding) map[string]string {
	texts := map[string]string{}
	for _, constant := range constants {
		texts[constant.Name] = constant.Value.String()
	}
	return texts
}

func traceJSON(spec *model.Spec, t *behaviour.Trace) *jsonTrace {
	if t == nil {
		return nil
	}
	trace := &jsonTrace{Steps: len(t.Actions), Shortest: t.Shortest, Actions: convert(t.Actions, actionJSON), ITF: itf.Marshal(spec, t)}
	trace.Aliases = convert(t.Aliases, (*value.Func).String)
	for i, action := range t.Actions {
		step, _ := narrate.AlgorithmStep(spec, t, action)
		trace.Actions[i].Label, trace.Actions[i].Process, trace.Actions[i].Procedure = step.Label, step.Process, step.Procedure
	}
	if t.Loop != nil {
		trace.Loop = &t.Loop.To
	}
	if t.Error != nil {
		trace.Error = new(diagnosticJSON(t.Error))
	}
	return trace
}

func actionJSON(a behaviour.Action) jsonAction {
	return jsonAction{Name: a.Name, Args: convert(a.Args, value.Value.String), jsonPlace: placeJSON(a.Span)}
}

func diagnosticJSON(d *source.Diagnostic) jsonDiagnostic {
	return jsonDiagnostic{Message: d.Message, jsonPlace: placeJSON(d.Span), Hint: d.Hint}
}

func placeJSON(span source.Span) jsonPlace {
	return jsonPlace{File: span.Path(), Line: span.Line(), Column: span.Column()}
}

// Seconds is a duration as the JSON gives it, to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// convert never returns nil, so that an empty list is [] and not null.
func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
