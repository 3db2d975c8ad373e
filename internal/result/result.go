// Package result is what a command found, as data. Every report is rendered from it.
// A type with JSON tags is written as it stands, so its fields are part of the released format.
package result

import (
	"cmp"
	"slices"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Result is the outcome of one command on one model.
type Result struct {
	Command     string      // set by job
	Spec        *model.Spec // nil if it did not load
	Config      string      // the config's path, if the user named one
	Properties  []Property
	Warnings    []Warning
	Diagnostics source.Diagnostics
	// Notes say what the result assumes or leaves out, one sentence each.
	Notes []string
	// Stopped names the limit that ended the run early, if one did.
	Stopped string
	Stats   *Stats
	// Listed is set if an engine listed all reachable states.
	Listed  *Listed
	Elapsed time.Duration

	// Invariant is the text of a TLA+ module that defines the invariant behind a proof, if one was asked for.
	Invariant string
	// InvariantNotes are true of that module only.
	InvariantNotes []string
	// Instances is set where open constants were taken one value at a time.
	Instances []Instance
	// Missing lists conjuncts, in TLA+, with which a candidate of induct meets every obligation.
	Missing []string
	// States and Comparisons are set by crosscheck, whose verdict is about agreement alone.
	States      *States
	Comparisons []Comparison
	// Conformance is set by conform.
	Conformance *Conformance
	// Chart is set by graph, and ChartIsBounded says that it did not rule out further moves beyond its depth.
	Chart          Chart
	ChartIsBounded bool
	// Simulation is set by simulate.
	Simulation *Simulation
	// Audit is set by audit.
	Audit *Audit
}

// Collect returns what the work has put into a result for the spec, with the spec's warnings, the work's error and its time.
func Collect(spec *model.Spec, work func(*Result) error) *Result {
	start, r := time.Now(), &Result{Spec: spec}
	r.Warn(spec.Warnings...)
	if err := work(r); err != nil {
		r.Fail(err)
	}
	r.Elapsed = time.Since(start)
	return r
}

// Failed is the result of work that ended in an error. The spec may be nil.
func Failed(spec *model.Spec, err error) *Result {
	r := &Result{Spec: spec}
	r.Fail(err)
	return r
}

// Has reports whether some property passes the test.
func (r *Result) Has(test func(Property) bool) bool { return slices.ContainsFunc(r.Properties, test) }

// Find returns the first property of that name and kind, or nil.
func (r *Result) Find(name string, kind model.Kind) *Property {
	if i := slices.IndexFunc(r.Properties, func(p Property) bool { return p.Name == name && p.Kind == kind }); i >= 0 {
		return &r.Properties[i]
	}
	return nil
}

// Violations lists the violated properties.
func (r *Result) Violations() []Property {
	return slices.DeleteFunc(slices.Clone(r.Properties), func(p Property) bool { return p.Status != Violated })
}

// Add appends what another run found out about the same model, and takes over its measurements.
func (r *Result) Add(other *Result) {
	r.Properties, r.Warnings = append(r.Properties, other.Properties...), append(r.Warnings, other.Warnings...)
	r.Diagnostics, r.Notes = append(r.Diagnostics, other.Diagnostics...), append(r.Notes, other.Notes...)
	r.Stopped, r.Stats, r.Listed = cmp.Or(r.Stopped, other.Stopped), other.Stats, other.Listed
}

// Status is what is known about one property.
type Status string

// The statuses.
const (
	Violated Status = "violated"
	Proved   Status = "proved"  // at any depth, for these constants
	Bounded  Status = "bounded" // no violation within Depth steps, as was asked
	Unknown  Status = "unknown" // Depth is as far as it got; -1 if not even the initial states
)

// What a result can rest on besides the model.
const (
	AssumesSymmetry          = "symmetry"
	AssumesView              = "view"
	AssumesUnboundedIntegers = "unbounded-integers"
)

// Property is the result for one model.Property, assumption or obligation.
type Property struct {
	Name    string
	Kind    model.Kind
	Span    source.Span
	Status  Status
	Depth   int
	Engine  string
	Elapsed time.Duration
	Trace   *behaviour.Trace
	// Assumes lists what the status rests on besides the model.
	Assumes []string
	// LastAction is the action that the violation had to end with, if one was asked for.
	LastAction string
	// Obligation places a property of kind Induction in the table of conjuncts against actions.
	Obligation *Obligation
	// FirstState is set for a violated Obligation.
	FirstState Reachability
	// Constants are the values that the open constants have in Trace.
	Constants []behaviour.Binding
}

// Violation is the result for a property that the trace violates.
func Violation(p model.Property, trace *behaviour.Trace, by string) Property {
	return Property{Name: p.Name, Kind: p.Kind, Span: p.Span, Status: Violated, Engine: by, Trace: trace}
}

// SafeTo is the result for a property that has no violation within depth steps, where the required number was asked for.
func SafeTo(p model.Property, depth, required int, by string) Property {
	found := Property{Name: p.Name, Kind: p.Kind, Span: p.Span, Status: Unknown, Depth: depth, Engine: by}
	switch {
	case depth == engine.Unlimited:
		found.Status, found.Depth = Proved, 0
	case depth >= required:
		found.Status, found.Depth = Bounded, required
	}
	return found
}

// Passed reports whether the property is proved, or holds to the depth that was asked for.
func (p Property) Passed() bool { return p.Status == Proved || p.Status == Bounded }

// Place is where the property is defined or, for an evaluation error, where that occurs.
func (p Property) Place() source.Span {
	if p.Trace != nil && p.Trace.Error != nil && p.Trace.Error.Span.File != nil {
		return p.Trace.Error.Span
	}
	return p.Span
}

// Obligation is one cell of induct's table.
type Obligation struct {
	Conjunct string `json:"conjunct,omitempty"` // empty for an implication
	Action   string `json:"action,omitempty"`   // empty for the initial states and for an implication
	Implied  string `json:"implied,omitempty"`  // the predicate that the candidate must imply, or empty
}

// Warning is a remark, with the behaviour that shows it if there is one.
type Warning struct {
	source.Warning
	Trace *behaviour.Trace
}
