// Package manifest reads and writes fathom.toml, the list of models with their recorded results.
package manifest

import (
	"slices"
	"strings"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/source"
)

// Format is the version of the file that this package reads and writes.
const Format = 1

// Name is what the file is called unless the user says otherwise.
const Name = "fathom.toml"

// Manifest is one file. The paths in its models are relative to its folder.
type Manifest struct {
	File   *source.File
	Models []Model
}

// Model is one [[model]] table.
type Model struct {
	Name, Spec, Config string
	Libs               []string
	Constants          []string // NAME=EXPR or NAME \in SET
	MaxSize            int
	Command            string
	Depth              int
	// TrustConfig merges states by SYMMETRY and VIEW even where that is not shown to be safe.
	TrustConfig bool
	Timeout     time.Duration // 0 if none is set
	Invariants  []string
	Implies     []string
	Properties  []string
	Tags        []string
	Expected    Expectation
	// Warnings lists the codes of the warnings that the run must give.
	Warnings []string

	// Span is the table's header.
	Span     source.Span
	settings []setting
}

// Expectation is a recorded result. Property and LastAction belong to a Violation.
type Expectation struct {
	Outcome              Outcome
	Property, LastAction string
}

// Outcome is a value of the key expect.
type Outcome string

// The outcomes.
const (
	Pass      Outcome = "pass"
	Proof     Outcome = "proof" // of safety, with liveness to the depth
	FullProof Outcome = "full-proof"
	Violation Outcome = "violation"
)

func (e Expectation) String() string {
	switch {
	case e.Outcome != Violation:
		return "a " + strings.ReplaceAll(string(e.Outcome), "-", " ")
	case e.LastAction == "":
		return "a violation of " + e.Property
	}
	return "a violation of " + e.Property + " that ends with " + e.LastAction
}

// HasDepth reports whether the model sets a depth of its own.
func (m Model) HasDepth() bool {
	_, set := find(m.settings, "depth")
	return set || m.Depth != check.DefaultDepth
}

// Expects reports whether the warning is part of the recorded result.
func (m Model) Expects(warningCode string) bool { return slices.Contains(m.Warnings, warningCode) }
