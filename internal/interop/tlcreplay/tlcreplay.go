// Package tlcreplay writes a model with which TLC confirms a counterexample.
//
// The model is the user's own, with constraints that leave only the states and steps of the trace.
// So TLC decides by itself that the steps are steps of Next, that the loop is fair, and that the
// property is violated.
package tlcreplay

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// File is one file of a replay.
type File struct {
	Name, Text string
	// CopyOf is the path of the user's module that the file copies, if it does.
	CopyOf string
}

// Files returns the module to run TLC on, its config, and the modules that it needs beside it.
// The property has a trace.
func Files(ctx context.Context, spec *model.Spec, violated result.Property) []File {
	w := writer{spec: spec, prefix: "Replay", aliases: value.NewNames()}
	for slices.ContainsFunc(spec.Declared, func(name string) bool { return strings.HasPrefix(name, w.prefix) }) {
		w.prefix += "X"
	}
	w.config = slices.Clone(spec.Origin.Behaviour)
	w.constants(ctx)
	w.trace(violated.Trace)
	w.property(violated)
	name := spec.Name + w.prefix
	files := []File{{Name: name + ".tla", Text: w.module(name, violated)}, {Name: name + ".cfg", Text: w.configText()}}
	for _, module := range spec.Origin.Modules {
		files = append(files, File{Name: filepath.Base(module.Path), Text: module.Text, CopyOf: module.Path})
	}
	return files
}

type writer struct {
	spec *model.Spec
	// prefix starts every new name, and none of the spec's.
	prefix string
	// A module cannot name a model value, so each one gets a constant.
	aliases     *value.Names
	modelValues []string

	definitions, assignments, config []string
}

// define adds a definition, and returns its name.
func (w *writer) define(suffix, body string) string {
	w.definitions = append(w.definitions, w.prefix+suffix+" ==\n  "+strings.ReplaceAll(body, "\n", "\n  "))
	return w.prefix + suffix
}

func (w *writer) literal(v value.Value) string {
	return value.Map(v, func(leaf value.Value) value.Value {
		m, ok := leaf.(*value.Model)
		if !ok {
			return leaf
		}
		if !slices.Contains(w.modelValues, m.Name) {
			w.modelValues = append(w.modelValues, m.Name)
		}
		return w.aliases.Model(w.prefix + "_" + m.Name)
	}).String()
}

func (w *writer) constants(ctx context.Context) {
	origin := w.spec.Origin
	for _, a := range origin.Assignments {
		if !slices.ContainsFunc(origin.Overrides, func(o model.Assignment) bool { return o.Name == a.Name }) {
			w.assignments = append(w.assignments, a.Text)
		}
	}
	for _, override := range origin.Overrides {
		text := override.Text
		if i := slices.IndexFunc(w.spec.Constants, func(c model.Named) bool { return c.Name == override.Name }); i >= 0 {
			if v, err := eval.New(ctx, w.spec).Value(w.spec.Constants[i].Expr, nil, nil); err == nil {
				text = w.literal(v)
			}
		}
		w.assignments = append(w.assignments, override.Name+" <- "+w.define("ValueOf"+override.Name, text))
	}
}

func (w *writer) trace(trace *behaviour.Trace) {
	if len(trace.States) == 0 {
		return
	}
	var states, steps []string
	for i, state := range trace.States {
		conjuncts := make([]string, len(state))
		for j, v := range state {
			conjuncts[j] = `/\ ` + w.spec.Variables[j].Name + " = " + w.literal(v)
		}
		states = append(states, w.define(fmt.Sprint("State", i), strings.Join(conjuncts, "\n")))
	}
	for i := range states[1:] {
		steps = append(steps, fmt.Sprintf(`%s /\ %s'`, states[i], states[i+1]))
	}
	if trace.Loop != nil {
		steps = append(steps, fmt.Sprintf(`%s /\ %s'`, states[len(states)-1], states[trace.Loop.To]))
	}
	if len(steps) == 0 {
		steps = []string{"FALSE"}
	}
	w.config = append(w.config, "CONSTRAINT "+w.define("States", `\/ `+strings.Join(states, "\n\\/ ")),
		"ACTION_CONSTRAINT "+w.define("Steps", `\/ `+strings.Join(steps, "\n\\/ ")))
}

var identifier = regexp.MustCompile(`^\w+$`)

// property lists what TLC is to check. An evaluation error can be in anything that the config names.
func (w *writer) property(violated result.Property) {
	list := func(keyword string, all []model.Named) {
		for i, named := range all {
			switch {
			case named.Name != violated.Name && violated.Kind != model.Error:
			case identifier.MatchString(named.Name) && slices.Contains(w.spec.Declared, named.Name):
				w.config = append(w.config, keyword+" "+named.Name)
			default:
				w.config = append(w.config, keyword+" "+w.define(fmt.Sprint("Property", len(w.config)+i), named.Name))
			}
		}
	}
	list("INVARIANT", w.spec.Invariants)
	list("PROPERTY", w.spec.Properties)
	list("CONSTRAINT", w.spec.Constraints)
	list("ACTION_CONSTRAINT", w.spec.ActionConstraints)
	w.config = append(w.config, "CHECK_DEADLOCK "+value.Bool(violated.Kind == model.Deadlock).String())
}

func (w *writer) module(name string, violated result.Property) string {
	body, extended := strings.Join(w.definitions, "\n\n"), []string{w.spec.Name}
	if regexp.MustCompile(`-\d`).MatchString(body) {
		extended = append(extended, "Integers")
	}
	if strings.Contains(body, " :> ") {
		extended = append(extended, "TLC")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "---- MODULE %s ----\n\\* A counterexample that fathom found (%s). Run TLC on this module to confirm it.\n", name, violated.Kind)
	fmt.Fprintf(&text, "EXTENDS %s\n\n", strings.Join(extended, ", "))
	for _, m := range w.modelValues {
		fmt.Fprintf(&text, "CONSTANT %s_%s\n", w.prefix, m)
	}
	return text.String() + "\n" + body + "\n====\n"
}

func (w *writer) configText() string {
	lines := slices.Clone(w.assignments)
	for _, m := range w.modelValues {
		lines = append(lines, fmt.Sprintf("%s_%s = %s", w.prefix, m, m))
	}
	for i, line := range lines {
		lines[i] = "CONSTANT " + line
	}
	return strings.Join(append(lines, w.config...), "\n") + "\n"
}
