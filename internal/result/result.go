// Package result is what a command found, as data. Every report is rendered from it.
package result

import (
	"time"

	"github.com/fathom/fathom/internal/model"
	"github.com/fathom/fathom/internal/source"
)

// Result is the outcome of one command on one model.
type Result struct {
	Command     string
	Spec        *model.Spec // nil if it did not load
	Properties  []Property
	Warnings    []Warning
	Diagnostics source.Diagnostics
	// Notes say what the result assumes or leaves out, one sentence each.
	Notes []string
	// Stopped names the limit that ended the run early, if one did.
	Stopped string
	Stats   *Stats
	Elapsed time.Duration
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

// Property is the result for one model.Property, assumption or obligation.
type Property struct {
	Name    string
	Kind    model.Kind
	Span    source.Span
	Status  Status
	Depth   int
	Engine  string
	Elapsed time.Duration
	Trace   *Trace
	// LastAction is the action that the violation had to end with, if one was asked for.
	LastAction string
}

// Warning is a remark, with the behaviour that shows it if there is one.
type Warning struct {
	source.Warning
	Trace *Trace
}

// Stats measures the encoding.
type Stats struct {
	Bits, Gates, Actions, Widenings int
	Load, Encode                    time.Duration
}
