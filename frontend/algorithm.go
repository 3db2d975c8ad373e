package frontend

import (
	"os"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/pluscal"
	"github.com/fathom/fathom/frontend/internal/resolve"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Translate returns the file of a module as it is, and its text with an up-to-date translation of its
// PlusCal algorithm. Unless forced, it refuses to replace a translation that was edited by hand.
func Translate(path string, force bool) (now *source.File, translated string, err error) {
	decoded, fault := new(library.Reader).Read(path, ".tla")
	if fault != nil {
		return nil, "", source.Diagnostics{fault}
	}
	// The bytes themselves, so that a byte-order mark and comments in another encoding stay as they are.
	raw, err := os.ReadFile(decoded.Path)
	if err != nil {
		return nil, "", source.Diagnostics{{Message: err.Error()}}
	}
	now = source.NewFile(decoded.Path, string(raw))
	switch algorithm := pluscal.Find(now); {
	case algorithm != nil:
		translated, fault = algorithm.Rewritten(force)
	case strings.ContainsRune(now.Text, 0):
		fault = &source.Diagnostic{Message: now.Path + " is not in UTF-8", Hint: "Save it as UTF-8, which TLC needs too."}
	default:
		fault = &source.Diagnostic{Message: "there is no PlusCal algorithm in " + now.Path, Hint: "One starts with `(* --algorithm Name`."}
	}
	if fault != nil {
		return nil, "", source.Diagnostics{fault}
	}
	return now, translated, nil
}

// completeForAlgorithms adds what TLC's translator writes into the config: a model value for the
// variables that have no initial one and, if there is no config at all, the property Termination.
func completeForAlgorithms(setup *resolve.Setup, modules *library.Library, names *value.Names) {
	root := modules.Root
	named := func(text string) syntax.Name { return syntax.Name{Text: text, Span: root.Name.Span} }
	needsDefault := false
	for _, m := range modules.Modules {
		needsDefault = needsDefault || m.Algorithm != nil && slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool {
			return u.Kind == syntax.Constant && u.Name.Text == pluscal.DefaultValue
		})
	}
	terminates := root.Algorithm != nil && root.Algorithm.ChecksTermination(root.Module)
	if setup.Config == nil && (needsDefault || terminates) {
		setup.Config = &config.Config{Span: root.Name.Span, Settings: []config.Setting{{Keyword: config.Specification, Name: named("Spec")}}}
		if terminates {
			setup.Config.Settings = append(setup.Config.Settings, config.Setting{Keyword: config.Property, Name: named("Termination")})
		}
	}
	if needsDefault && !slices.ContainsFunc(setup.Config.Assignments, func(a config.Assignment) bool { return a.Target.Text == pluscal.DefaultValue }) {
		setup.Config.Assignments = append(setup.Config.Assignments, config.Assignment{Target: named(pluscal.DefaultValue), Value: names.Model(pluscal.DefaultValue)})
	}
}
