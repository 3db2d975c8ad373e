// Package resolve turns parsed modules and a config into a model.Spec.
//
// It works in three phases. First every module gets a table of symbols; an INSTANCE gets a fresh
// table for its module, in which the constants and variables stand for their substitutes. Then the
// config's overrides are noted. Only then are bodies resolved, so that each reference goes straight
// to what the config put in its place. A body of the user's is resolved at least once, for its
// errors; any other only when something refers to it.
package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	maxFaults = 20
	// maxSymbols stops instances of instances, whose number can double with each module.
	maxSymbols = 500_000
)

type resolver struct {
	library *library.Library
	spec    *model.Spec
	root    *table

	// builtin is the scope around a user's module, and native the one around a bundled module.
	builtin, native scope
	// shared has the tables of the modules without constants and variables, which no INSTANCE changes.
	shared        map[*syntax.Module]*table
	parameterised map[*syntax.Module]bool
	symbols       int
	constants     []*symbol
	variables     map[string]*model.Variable
	overrides     map[target]*symbol
	// replacedConstants are the config's entries `C <- Def` for constants without parameters.
	replacedConstants []config.Assignment
	// modelValues has the names of those that the config and --const introduce.
	modelValues map[string]bool

	seen          map[*syntax.Unit]bool
	pending       []*definition
	defs          []*model.Def // those with a body
	checked       []*model.Def // those among them whose levels must be right
	limits        []level.Limit
	mapped        map[*model.Def]bool // those that stand for a variable of an instance
	instanceCalls []instanceCall

	faults source.Diagnostics
	// incomplete says that a fault has left the definitions unfit for working out their levels.
	incomplete bool
	// external holds the texts whose faults are not those of a module.
	external map[*source.File]bool
}

// Check reports the faults of names, arities and levels in the modules, without a config.
func Check(modules *library.Library) source.Diagnostics {
	r := newResolver(modules, value.NewNames())
	r.finish()
	return r.sortedFaults()
}

func newResolver(modules *library.Library, names *value.Names) *resolver {
	root := modules.Root
	r := &resolver{
		library:       modules,
		spec:          &model.Spec{Name: root.Name.Text, Path: root.Name.Span.Path(), Names: names, Data: datafile.NewSet(root.Name.Span.Path())},
		shared:        map[*syntax.Module]*table{},
		parameterised: map[*syntax.Module]bool{},
		variables:     map[string]*model.Variable{},
		overrides:     map[target]*symbol{},
		external:      map[*source.File]bool{},
		modelValues:   map[string]bool{},
		mapped:        map[*model.Def]bool{},
		seen:          map[*syntax.Unit]bool{},
	}
	r.builtin, r.native = builtinScopes()
	r.root = r.elaborate(r.fileModule(root), newInstance(r.declareInRoot))
	return r
}

// finish resolves the pending bodies and then works out their levels.
func (r *resolver) finish() {
	r.listAssumptions()
	r.fillPending()
	if r.incomplete || len(r.faults) == maxFaults {
		return
	}
	analysis := level.Annotate(r.defs, r.mapped)
	for _, fault := range analysis.Check(r.checked, r.limits) {
		r.report(fault)
	}
	r.refuseCapturedActions()
	r.openActionFunctions(analysis.Lets)
	model.MarkEffects(r.defs)
	r.refuseObservableCaches()
}

func (r *resolver) report(fault *source.Diagnostic) {
	if r.external[fault.Span.File] {
		fault.Class = source.BadConfig
	}
	repeated := slices.ContainsFunc(r.faults, func(known *source.Diagnostic) bool { return *known == *fault })
	if !repeated && len(r.faults) < maxFaults {
		r.faults = append(r.faults, fault)
	}
}

// fail reports a fault of a module and returns a placeholder, so that resolving can go on.
func (r *resolver) fail(span source.Span, message, hint string) *model.Expr {
	r.incomplete = true
	r.report(&source.Diagnostic{Class: source.BadModule, Span: span, Message: message, Hint: hint})
	return r.unavailable(span, message)
}

func (r *resolver) unavailable(span source.Span, name string) *model.Expr {
	return &model.Expr{Op: model.Unavailable, Span: span, Value: r.spec.Names.String(name)}
}

// refuse makes e unsupported, once it has its level.
func (r *resolver) refuse(e *model.Expr, construct string) {
	refusal := r.unavailable(e.Span, construct)
	refusal.Level, refusal.Closed = e.Level, e.Closed
	*e = *refusal
}

// sortedFaults puts the faults of modules first, since they decide the exit code.
func (r *resolver) sortedFaults() source.Diagnostics {
	slices.SortStableFunc(r.faults, func(a, b *source.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Span.Path(), b.Span.Path()), a.Span.Start-b.Span.Start)
	})
	return r.faults
}

func arguments(count int) string {
	switch count {
	case 0:
		return "no arguments"
	case 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}
